//! Judging one run of a program by a problem's rules.

use crate::process::{self, Ending, Limits, Outcome, Scratch};
use crate::{Case, CommandLine, Report, Settings, Verdict, compare, excerpt, explain};
use anyhow::{Context, Result, bail};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io, thread};

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// `samples/<name>`, which need not exist.
    pub folder: PathBuf,
    pub settings: Settings,
}

impl Problem {
    /// The problem `name` of the workspace at the absolute path `root`.
    pub fn load(root: &Path, name: &str) -> Result<Problem> {
        let folder = root.join("samples").join(name);
        Ok(Problem { name: name.to_owned(), settings: Settings::load(&folder)?, folder })
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        crate::find_cases(&self.folder)
    }

    /// Runs `program` on `case`. An error means that no verdict could be reached.
    pub fn judge(&self, program: Command, case: &Case) -> Result<Report> {
        let is_interactive = self.settings.interactor.is_some();
        for (file, twin) in [(&case.input, "out"), (&case.expected, "in")] {
            // An interactor often needs no answer file.
            if !(file.is_file() || is_interactive && twin == "in") {
                bail!("{} is missing: {}.{twin} needs it", file.display(), case.name);
            }
        }
        let mut limits = self.settings.limits();
        limits.output =
            limits.output.max(2 * case.expected.metadata().map_or(0, |file| file.len()));

        let scratch = Scratch::new()?;
        let files = Files::new(case, scratch.path())?;
        let (run, mut rejection) = match &self.settings.interactor {
            Some(interactor) => self.interact(program, interactor, &files, limits)?,
            None => (process::run(program, Some(&case.input), limits)?, None),
        };
        let mut verdict = Verdict::from(run.ending);
        if verdict == Verdict::Accepted && rejection.is_none() {
            rejection = self.check(&run.stdout, &files)?;
        }
        let mut reason = run.ending.complaint(limits).map_or(String::new(), |text| text + "\n");
        if let Some(rejection) = rejection {
            (verdict, reason) = (Verdict::WrongAnswer, rejection);
        }
        if verdict != Verdict::Accepted && !run.stderr.is_empty() {
            reason += &excerpt("stderr", run.stderr.trim_ascii());
        }
        Ok(Report { verdict, run, reason })
    }

    /// Why `output` is wrong, if it is.
    fn check(&self, output: &[u8], files: &Files) -> Result<Option<String>> {
        let is_interactive = self.settings.interactor.is_some();
        if let Some(checker) = &self.settings.checker {
            if !is_interactive {
                fs::write(&files.output, output)?;
            }
            let run = process::run(self.helper(checker, files)?, None, Limits::GENEROUS);
            return testlib_rejection("checker", &run.context("the checker")?);
        }
        if is_interactive {
            return Ok(None);
        }
        let expected = fs::read(&files.answer)?;
        let difference = compare::compare(&expected, output, &self.settings);
        Ok(difference.map(|at| explain::difference(&at, &expected, output)))
    }

    fn interact(
        &self,
        mut program: Command,
        interactor: &str,
        files: &Files,
        limits: Limits,
    ) -> Result<(Outcome, Option<String>)> {
        let mut interactor = self.helper(interactor, files)?;
        let ((questions, asking), (answers, answering)) = (io::pipe()?, io::pipe()?);
        program.stdin(answers).stdout(asking);
        interactor.stdin(questions).stdout(answering);
        let patience = Limits { time: limits.time + Limits::GENEROUS.time, ..Limits::GENEROUS };
        let (run, referee) = thread::scope(|scope| {
            let referee = scope.spawn(|| process::run_connected(interactor, patience));
            (process::run_connected(program, limits), referee.join().expect("running cannot panic"))
        });
        let (run, referee) = (run?, referee.context("the interactor")?);
        // When one side fails, the other loses its pipe and fails too. The first is to blame.
        if !run.ending.is_success() && run.ended_at <= referee.ended_at {
            return Ok((run, None));
        }
        let rejection = testlib_rejection("interactor", &referee)?;
        Ok((run, rejection))
    }

    fn helper(&self, text: &str, files: &Files) -> Result<Command> {
        let place = || self.folder.join(Settings::FILE).display().to_string();
        let mut command = CommandLine::parse(text, &self.folder).with_context(place)?.command();
        command.args([&files.input, &files.output, &files.answer]);
        Ok(command)
    }
}

/// The arguments of a testlib checker or interactor.
struct Files {
    input: PathBuf,
    output: PathBuf,
    answer: PathBuf,
}

impl Files {
    fn new(case: &Case, scratch: &Path) -> Result<Files> {
        let mut answer = path::absolute(&case.expected)?;
        if !answer.exists() {
            answer = scratch.join("answer");
            fs::write(&answer, "")?;
        }
        Ok(Files { input: path::absolute(&case.input)?, output: scratch.join("output"), answer })
    }
}

fn testlib_rejection(role: &str, run: &Outcome) -> Result<Option<String>> {
    let said = [run.stderr.as_slice(), &run.stdout].concat();
    let code = if let Ending::Exited(status) = run.ending { status.code() } else { None };
    match code {
        Some(0) => Ok(None),
        // Wrong answer, presentation error, trailing output, partial points, early end of output.
        Some(1 | 2 | 4 | 7 | 8) => Ok(Some(excerpt(&format!("the {role} says"), &said))),
        _ => bail!("the {role} failed: {}", run.summary(Limits::GENEROUS)),
    }
}
