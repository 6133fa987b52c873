//! Judging one run of a program by a problem's rules.

use crate::process::{Limits, Outcome, Run, Scratch};
use crate::{Case, Report, Settings, Verdict, compare, explain, one_line, saved};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// `samples/<name>`, which need not exist.
    pub folder: PathBuf,
    pub settings: Settings,
    pub(crate) package: PathBuf,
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
        let source = |name: &str| self.package.join("src").join("bin").join(format!("{name}.rs"));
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

    pub fn cases(&self) -> Result<Vec<Case>> {
        crate::find_cases(&self.folder)
    }

    /// What to tell the user of a problem that has no cases.
    pub fn no_samples_advice(&self) -> String {
        let folder = self.folder.display();
        if self.settings.interactor.is_some() {
            format!("no samples: put the interactor's input, NAME.in, in {folder}")
        } else if self.settings.is_interactive() {
            let name = &self.name;
            format!("no samples: it is interactive, so run `cargo scaffold {name} --interactor`")
        } else {
            format!("no samples: put NAME.in and NAME.out in {folder}")
        }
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
        run.collect(if input_file.is_none() { Some(input) } else { None })
    }

    /// Runs `program` on `case`. An error means that no verdict could be reached.
    pub fn judge(&self, program: Command, case: &Case) -> Result<Report> {
        self.judge_within(program, case, self.settings.limits())
    }

    pub(crate) fn judge_within(
        &self,
        program: Command,
        case: &Case,
        mut limits: Limits,
    ) -> Result<Report> {
        let Case { input, expected, .. } = case;
        ensure!(input.is_file(), "{} is missing: {} needs it", input.display(), expected.display());
        let answer = expected.exists().then(|| saved::read_lines(expected)).transpose()?;
        limits.output = limits.output.max(2 * answer.as_ref().map_or(0, Vec::len) as u64);

        let scratch = saved::has_byte_order_mark(input)?.then(Scratch::new).transpose()?;
        let decoded = scratch.as_ref().map(|scratch| scratch.path().join("input"));
        if let Some(decoded) = &decoded {
            fs::write(decoded, saved::read_lines(input)?)?;
        }
        let input = decoded.as_ref().unwrap_or(input);

        if self.settings.checker.is_some() || self.settings.interactor.is_some() {
            return self.ask_helpers(&program, input, answer, limits);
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
            report.reject(table + &explain::difference(&at, &answer, output));
        }
        Report { expected: Some(answer), ..report }
    }
}
