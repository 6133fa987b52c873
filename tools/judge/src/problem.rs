//! Judging one run of a program by a problem's rules.

use crate::dialogue::{self, Dialogue};
use crate::helper::{Files, Helper};
use crate::process::{self, Limits, Outcome, Run, Scratch};
use crate::settings::binary_in;
use crate::{Case, Report, Settings, Verdict, compare, explain, one_line, saved};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// `samples/<name>`, which need not exist.
    pub folder: PathBuf,
    pub settings: Settings,
    package: PathBuf,
    /// The programs of [`Settings::helper_binaries`].
    pub(crate) helpers: BTreeMap<String, PathBuf>,
}

impl Problem {
    /// The problem `name` of the package at the absolute path `package`.
    pub fn load(package: &Path, name: &str) -> Result<Problem> {
        let folder = package.join("samples").join(name);
        Ok(Problem {
            name: name.to_owned(),
            settings: Settings::load(&folder)?,
            folder,
            package: package.to_owned(),
            helpers: BTreeMap::new(),
        })
    }

    /// Makes the problem ready to judge. If it has a checker or an interactor in Rust, `build` gets
    /// their names as binaries, and gives the programs of those that compile.
    pub fn build_helpers(
        &mut self,
        build: impl FnOnce(&[&str]) -> Result<BTreeMap<String, PathBuf>>,
    ) -> Result<()> {
        let names = self.settings.helper_binaries();
        let source = |name: &str| self.package.join(format!("src/bin/{name}.rs"));
        let show = |name: &str| one_line(&source(name).to_string_lossy());
        for name in &names {
            ensure!(source(name).is_file(), "{} is missing: problem.toml names it", show(name));
        }
        if !names.is_empty() {
            self.helpers = build(&names)?;
        }
        for name in names {
            ensure!(self.helpers.contains_key(name), "{} does not compile", show(name));
        }
        Ok(())
    }

    /// [`Problem::build_helpers`] for a test, before which cargo has built every binary.
    pub fn find_helpers_beside(&mut self, solution: &Path) -> Result<()> {
        let program = |name: &&str| {
            let file = format!("{name}{}", env::consts::EXE_SUFFIX);
            (name.to_string(), solution.with_file_name(file))
        };
        self.build_helpers(|names| Ok(names.iter().map(program).collect()))
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        crate::find_cases(&self.folder)
    }

    /// Runs a solution on the file `input`, through the problem's named files if it has any.
    pub fn run(&self, program: Command, input: &Path, limits: Limits) -> Result<Outcome> {
        let Settings { input_file, output_file, .. } = &self.settings;
        let mut run = Run::on_trial(program, limits);
        if input_file.is_none() && output_file.is_none() {
            return run.collect(Some(input));
        }
        let folder = Scratch::new()?;
        if let Some(name) = input_file {
            fs::copy(input, folder.path().join(name))?;
        }
        run.command.current_dir(folder.path());
        run.output_file = output_file.as_ref().map(|name| folder.path().join(name));
        run.collect(input_file.is_none().then_some(input))
    }

    /// Runs `program` on `case`. An error means that no verdict could be reached.
    pub fn judge(&self, program: Command, case: &Case) -> Result<Report> {
        let Case { input, expected, .. } = case;
        ensure!(input.is_file(), "{} is missing: {} needs it", input.display(), expected.display());
        let answer = expected.exists().then(|| saved::read_lines(expected)).transpose()?;
        let mut limits = self.settings.limits();
        limits.output = limits.output.max(2 * answer.as_ref().map_or(0, Vec::len) as u64);

        let scratch = saved::has_byte_order_mark(input)?.then(Scratch::new).transpose()?;
        let decoded = scratch.as_ref().map(|scratch| scratch.path().join("input"));
        if let Some(decoded) = &decoded {
            fs::write(decoded, saved::read_lines(input)?)?;
        }
        let input = decoded.as_ref().unwrap_or(input);

        if self.settings.checker.is_some() || self.settings.interactor.is_some() {
            return self.ask_helpers(program, input, answer, limits);
        }
        Ok(self.compare(self.run(program, input, limits)?, answer, limits))
    }

    fn compare(&self, run: Outcome, answer: Option<Vec<u8>>, limits: Limits) -> Report {
        let mut report = Report::of_ending(run, limits);
        if report.verdict.is_failure() {
            return report;
        }
        let Some(answer) = answer else { return Report { verdict: Verdict::NoAnswer, ..report } };
        let output = &report.run.stdout;
        if let Some(at) = compare::compare(&answer, output, &self.settings) {
            let table = explain::side_by_side(&answer, output, &self.settings);
            report.reject(Some(table + &explain::difference(&at, &answer, output)));
        }
        Report { expected: Some(answer), ..report }
    }

    fn ask_helpers(
        &self,
        program: Command,
        input: &Path,
        answer: Option<Vec<u8>>,
        limits: Limits,
    ) -> Result<Report> {
        let Settings { checker, interactor, .. } = &self.settings;
        let scratch = Scratch::new()?;
        let files = Files::new(input, answer.as_deref().unwrap_or_default(), &scratch)?;
        let mut report = match interactor {
            Some(text) => {
                interact(&program, &Helper::new("interactor", text, self, &files)?, limits)?
            }
            None => {
                let run = self.run(program, input, limits)?;
                fs::write(&files.output, &run.stdout)?;
                Report::of_ending(run, limits)
            }
        };
        let Some(text) = checker.as_ref().filter(|_| !report.verdict.is_failure()) else {
            return Ok(report);
        };
        // A checker from our template expects an empty answer; any other might just compare with it.
        if answer.is_none() && interactor.is_none() && binary_in(text).is_none() {
            return Ok(Report { verdict: Verdict::NoAnswer, ..report });
        }
        let checker = Helper::new("checker", text, self, &files)?;
        let run = process::run_trusted(checker.command()?, checker.stdin());
        match checker.rejection(run.context("the checker")?) {
            Err(_) if answer.is_none() && interactor.is_none() => {
                report.verdict = Verdict::NoAnswer
            }
            rejection => report.reject(rejection?),
        }
        Ok(report)
    }
}

fn interact(program: &Command, helper: &Helper, limits: Limits) -> Result<Report> {
    let Dialogue { solution, interactor, transcript, is_deadlock } =
        dialogue::hold(program, helper, limits)?;
    // When one side fails, the other loses its input and fails too. The first is to blame.
    let is_first = solution.ended_at <= interactor.ended_at;
    let mut report = Report { dialogue: transcript, ..Report::of_ending(solution, limits) };
    if !(is_first && report.verdict.is_failure()) {
        report.reject(helper.rejection(interactor)?);
    } else if is_deadlock {
        report.reason += "each side waits for the other: is a flush or a line end missing? \
                          A BufWriter and #[fastout] hold output back\n";
    }
    Ok(report)
}
