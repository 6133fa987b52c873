//! Judging one run of a program by a problem's rules.

use crate::process::{Limits, Outcome, Run, Scratch};
use crate::{Case, Report, Settings, Tally, Verdict};
use crate::{command_line, compare, explain, one_line, samples, saved};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A solution that is ready to run.
#[derive(Clone, Debug)]
pub struct Program {
    pub path: PathBuf,
    pub environment: BTreeMap<String, String>,
    /// Where it runs, if not in the current folder. A problem with named files has its own folder.
    pub folder: Option<PathBuf>,
    /// Judging turns this off for good once a case has failed only because of it.
    pub holds_output: Arc<AtomicBool>,
}

impl Program {
    pub fn new(path: &Path) -> Program {
        Program::with_backtrace(path, "0")
    }

    /// `style` is a value of `RUST_BACKTRACE`.
    pub fn with_backtrace(path: &Path, style: &str) -> Program {
        let environment = BTreeMap::from([("RUST_BACKTRACE".to_owned(), style.to_owned())]);
        Program { path: path.to_owned(), environment, folder: None, holds_output: Arc::default() }
    }

    /// This program with the lib's holding of output on or off.
    pub fn holding(&self, is_on: bool) -> Program {
        Program { holds_output: Arc::new(is_on.into()), ..self.clone() }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.envs(&self.environment).env_remove(crate::HOLD_OUTPUT);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        if self.holds_output.load(Ordering::Relaxed) {
            command.env(crate::HOLD_OUTPUT, "1");
        }
        command
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// `samples/<name>`, which need not exist.
    pub folder: PathBuf,
    pub settings: Settings,
    /// If there are any, these take the place of the cases in `folder`.
    pub other_cases: Vec<Case>,
    /// What the user should know of where the cases come from.
    pub remark: Option<String>,
    pub(crate) is_sites_comparison_known: bool,
    pub(crate) package: PathBuf,
    /// The programs of [`Settings::helper_binaries`].
    pub(crate) helpers: BTreeMap<String, PathBuf>,
}

impl Problem {
    /// The file that keeps the example of an imported interactive problem.
    pub const DIALOGUE: &str = "dialogue.txt";

    /// The problem `name` of `package`, an absolute path. [`Problem::follow_site`] completes its rules.
    pub fn load(package: &Path, name: &str) -> Result<Problem> {
        let folder = package.join("samples").join(name);
        let settings = Settings::load(&folder)?;
        Ok(Problem {
            name: name.to_owned(),
            folder,
            settings,
            other_cases: Vec::new(),
            remark: None,
            is_sites_comparison_known: false,
            package: package.to_owned(),
            helpers: BTreeMap::new(),
        })
    }

    /// Makes the problem ready to judge. For a checker or an interactor in Rust, `build` gets the
    /// source file, and gives the program if that compiles.
    pub fn build_helpers(
        &mut self,
        mut build: impl FnMut(&Path) -> Result<Option<PathBuf>>,
    ) -> Result<()> {
        for name in self.settings.helper_binaries() {
            let source = self.package.join("src").join("bin").join(format!("{name}.rs"));
            let shown = one_line(&source.to_string_lossy());
            ensure!(source.is_file(), "{shown} is missing: problem.toml names it");
            let program = build(&source)?.with_context(|| format!("{shown} does not compile"))?;
            self.helpers.insert(name.to_owned(), program);
        }
        Ok(())
    }

    /// The files that the commands of the checker and the interactor name, such as a script.
    pub fn helper_files(&self) -> Vec<PathBuf> {
        let words = self.settings.helpers().into_iter().filter_map(command_line::words).flatten();
        words.map(|word| self.folder.join(word)).filter(|file| file.is_file()).collect()
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        if self.other_cases.is_empty() {
            return crate::find_cases(&self.folder);
        }
        Ok(self.other_cases.clone())
    }

    /// The names of the files among the samples that play no part, such as `1.out.txt`.
    pub fn unused_files(&self) -> Result<Vec<PathBuf>> {
        if !self.other_cases.is_empty() {
            return Ok(Vec::new());
        }
        let mut used = self.helper_files();
        used.extend([Settings::FILE, Problem::DIALOGUE].map(|name| self.folder.join(name)));
        used.extend(self.cases()?.into_iter().flat_map(|case| [case.input, case.expected]));
        let mut files = samples::entries(&self.folder, usize::MAX, false)?;
        files.retain(|file| !used.contains(&self.folder.join(file)));
        Ok(files)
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
    pub fn run(&self, program: &Program, input: &Path, limits: Limits) -> Result<Outcome> {
        let Settings { input_file, output_file, .. } = &self.settings;
        let mut run = Run::on_trial(program.command(), limits);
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

    /// Judges `program` on every case, and hands each report to `show` as soon as it is there.
    pub fn judge_all(
        &self,
        program: &Program,
        mut show: impl FnMut(&Case, &Report) -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        for case in &self.cases()? {
            match self.judge(program, case) {
                Ok(report) => {
                    tally.count(report.verdict);
                    show(case, &report)?;
                }
                Err(fault) => {
                    tally.note(&format!("{}, case {}", self.name, one_line(&case.name)), &fault);
                }
            }
        }
        Ok(tally)
    }

    pub(crate) fn judge_within(
        &self,
        program: &Program,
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

        if !self.settings.helpers().is_empty() {
            return self.ask_helpers(program, input, answer, limits);
        }
        Ok(self.compare(self.run(program, input, limits)?, answer, limits))
    }

    /// Whether two outputs are the same by the problem's way of comparing.
    pub fn matches(&self, expected: &[u8], actual: &[u8]) -> bool {
        compare::compare(expected, actual, &self.settings).is_none()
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
            report.reason = table + &explain::difference(&at, &answer, output);
            report.verdict = Verdict::WrongAnswer;
            report.wrong_line = at.actual.map(|spot| spot.line);
        }
        Report { expected: Some(answer), ..report }
    }
}
