//! `cargo judge`: building problems and running their cases.

use crate::report::{self, badge};
use anyhow::{Result, bail, ensure};
use judge::{Case, Problem, Settings, TestData, Verdict, one_line};
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use workspace::{Solution, Workspace};

/// How many skipped files are named without `--verbose`.
const FEW_FILES: usize = 5;

#[derive(Default)]
pub struct Options {
    /// All live problems if empty.
    pub names: Vec<String>,
    /// Cases to run in place of the samples.
    pub folder: Option<PathBuf>,
    /// The one case to run.
    pub case: Option<String>,
    pub is_debug: bool,
    pub is_verbose: bool,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    unanswered: usize,
    /// What kept a problem or a case from its verdict. That does not stop the others.
    faults: Vec<String>,
}

impl Tally {
    /// A fault that several cases share is told once, after the first one's `place`.
    fn note(&mut self, place: &str, fault: &anyhow::Error) {
        let fault = format!("{fault:#}");
        if !self.faults.iter().any(|known| known.ends_with(&fault)) {
            self.faults.push(format!("{place}: {fault}"));
        }
    }

    /// A problem that fails as a whole.
    fn fail(&mut self, name: &str, label: &str, why: &str) -> Result<()> {
        self.failed += 1;
        Ok(writeln!(anstream::stdout(), "{}\n  {} {why}", one_line(name), badge(label, false))?)
    }
}

impl Options {
    /// Whether nothing failed.
    pub fn run(&self) -> Result<bool> {
        let workspace = Workspace::find()?;
        if let Some(folder) = &self.folder {
            ensure!(self.names.len() == 1, "--dir needs exactly one problem");
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        }
        ensure!(self.case.is_none() || self.names.len() == 1, "--case needs exactly one problem");
        let solutions: Vec<Solution> = if self.names.is_empty() {
            workspace.live().collect()
        } else {
            self.names.iter().map(|name| workspace.solution(name)).collect::<Result<_>>()?
        };
        let profile = if self.is_debug { "dev" } else { "release" };
        let names: Vec<&str> = solutions.iter().map(|solution| solution.name).collect();
        let programs = workspace.build(&names, profile)?;

        let mut tally = Tally::default();
        for solution in solutions {
            let ready = self.load(solution).and_then(|(mut problem, cases)| {
                problem.build_helpers(|names| workspace.build(names, profile))?;
                Ok((problem, cases))
            });
            match (ready, programs.get(solution.name)) {
                (Err(fault), _) => tally.note(solution.name, &fault),
                (Ok(_), None) => tally.fail(solution.name, "CE", "it does not compile")?,
                (Ok((problem, cases)), Some(program)) => {
                    self.judge(&problem, &cases, program, &mut tally)?
                }
            }
        }
        if self.names.is_empty() {
            let folders = judge::find_problems(&workspace.root().join("samples"))?;
            for orphan in folders.iter().filter(|folder| !names.contains(&folder.as_str())) {
                tally.fail(orphan, "--", "its samples have no binary")?;
            }
        }
        let Tally { passed, failed, unanswered, faults } = tally;
        let has_run = passed + failed + unanswered > 0;
        if has_run {
            let rest = if unanswered > 0 {
                format!(", {unanswered} with no answer")
            } else {
                String::new()
            };
            writeln!(anstream::stdout(), "{passed} accepted, {failed} not{rest}")?;
        }
        if !faults.is_empty() {
            bail!(faults.join("\n"));
        }
        ensure!(
            has_run,
            "there is no live problem; name an archived one, or run `cargo scaffold NAME`"
        );
        Ok(failed == 0)
    }

    /// The rules and the cases that the options choose.
    fn load(&self, solution: Solution) -> Result<(Problem, Vec<Case>)> {
        let mut problem = solution.problem()?;
        let cases = match &self.folder {
            Some(folder) => self.load_test_data(folder, &mut problem)?,
            None => problem.cases()?,
        };
        let Some(name) = &self.case else { return Ok((problem, cases)) };
        let is_its_input = |case: &&Case| {
            let same = |file: PathBuf| case.input.canonicalize().is_ok_and(|input| input == file);
            case.input.ends_with(name) || Path::new(name).canonicalize().is_ok_and(same)
        };
        let case = cases.iter().find(|case| case.name == *name).or(cases.iter().find(is_its_input));
        let names = cases.iter().map(|case| case.name.as_str());
        Ok((problem, vec![case.ok_or_else(|| workspace::unknown("case", name, names))?.clone()]))
    }

    fn load_test_data(&self, folder: &Path, problem: &mut Problem) -> Result<Vec<Case>> {
        let TestData { cases, mut skipped } = TestData::find(folder)?;
        let rules = folder.join(Settings::FILE);
        if rules.is_file() {
            (problem.settings, problem.folder) = (Settings::load(folder)?, path::absolute(folder)?);
            skipped.retain(|file| file != Path::new(Settings::FILE));
            eprintln!("judging by {}", rules.display());
        }
        // Rules that are not in force matter most.
        skipped.sort_by_key(|file| !file.ends_with(Settings::FILE));
        let shown = skipped.iter().take(if self.is_verbose { usize::MAX } else { FEW_FILES });
        let shown: Vec<String> = shown.map(|file| one_line(&file.to_string_lossy())).collect();
        match skipped.len() - shown.len() {
            _ if shown.is_empty() => {}
            0 => eprintln!("skipped: {}", shown.join(", ")),
            more => eprintln!("skipped: {}, and {more} more (see --verbose)", shown.join(", ")),
        }
        Ok(cases)
    }

    fn judge(
        &self,
        problem: &Problem,
        cases: &[Case],
        program: &Path,
        tally: &mut Tally,
    ) -> Result<()> {
        if cases.is_empty() {
            let folder = self.folder.as_ref().unwrap_or(&problem.folder).display();
            let advice = match (&problem.settings.interactor, problem.settings.is_interactive()) {
                (Some(_), _) => format!("put the interactor's input, NAME.in, in {folder}"),
                (None, true) => {
                    format!(
                        "it is interactive, so run `cargo scaffold {} --interactor`",
                        problem.name
                    )
                }
                (None, false) => format!("put NAME.in and NAME.out in {folder}"),
            };
            return tally.fail(&problem.name, "--", &format!("no samples: {advice}"));
        }
        let mut out = anstream::stdout();
        writeln!(out, "{}", problem.name)?;
        for case in cases {
            let mut command = Command::new(program);
            command.env("RUST_BACKTRACE", if self.is_debug { "1" } else { "0" });
            let report = match problem.judge(command, case) {
                Ok(report) => report,
                Err(fault) => {
                    tally.note(&format!("{}, case {}", problem.name, one_line(&case.name)), &fault);
                    continue;
                }
            };
            write!(out, "{}", report::case(problem, case, &report, self.is_verbose)?)?;
            *match report.verdict {
                Verdict::Accepted => &mut tally.passed,
                Verdict::NoAnswer => &mut tally.unanswered,
                _ => &mut tally.failed,
            } += 1;
        }
        Ok(())
    }
}
