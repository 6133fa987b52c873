//! Checkers and interactors: what they are given, and what their ending means.

use crate::process::{Ending, Limits, Outcome, Scratch};
use crate::settings::binary_in;
use crate::{CommandLine, Problem, Protocol, Settings, command_line, excerpt, one_line};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

/// How interpreters say that a script is missing.
const CANNOT_FIND: [&str; 6] =
    ["no such file", "cannot open", "can't open", "not find", "no module", "unable to access"];

/// The files of one case, for its checker and its interactor.
pub struct Files {
    input: PathBuf,
    pub output: PathBuf,
    answer: PathBuf,
    feedback: PathBuf,
}

impl Files {
    pub fn new(input: &Path, answer: &[u8], scratch: &Scratch) -> Result<Files> {
        let file = |name: &str| scratch.path().join(name);
        let files = Files {
            input: path::absolute(input)?,
            output: file("output"),
            answer: file("answer"),
            // A Kattis validator may append a file's name without a separator.
            feedback: file("feedback").join(""),
        };
        fs::write(&files.output, "")?;
        fs::write(&files.answer, answer)?;
        fs::create_dir(&files.feedback)?;
        Ok(files)
    }
}

pub struct Helper<'a> {
    /// `checker` or `interactor`.
    role: &'static str,
    line: CommandLine,
    problem: &'a Problem,
    files: &'a Files,
}

impl<'a> Helper<'a> {
    /// `text` is the value of the key `role` in `problem.toml`.
    pub fn new(
        role: &'static str,
        text: &str,
        problem: &'a Problem,
        files: &'a Files,
    ) -> Result<Helper<'a>> {
        let line = match binary_in(text) {
            Some(name) => {
                let program = problem.helpers.get(name);
                CommandLine::new(program.with_context(|| format!("{text} is not built"))?, &[])
            }
            None => CommandLine::parse(text, &problem.folder)
                .with_context(|| problem.folder.join(Settings::FILE).display().to_string())?,
        };
        Ok(Helper { role, line, problem, files })
    }

    fn is_kattis(&self) -> bool {
        self.problem.settings.protocol == Some(Protocol::Kattis)
    }

    pub fn command(&self) -> Result<Command> {
        let Files { input, output, answer, feedback } = self.files;
        let mut command = self.line.command();
        command.current_dir(&self.problem.folder);
        if self.is_kattis() {
            let flags = self.problem.settings.validator_flags.as_deref().unwrap_or_default();
            let flags =
                command_line::words(flags).context("`validator_flags` has an open quote")?;
            command.args([input, answer, feedback]).args(flags);
        } else {
            command.args([input, output, answer]);
        }
        Ok(command)
    }

    /// What a checker reads on its stdin.
    pub fn stdin(&self) -> Option<&Path> {
        self.is_kattis().then_some(&self.files.output)
    }

    pub fn accepts(&self, run: &Outcome) -> bool {
        exit_code(run) == Some(if self.is_kattis() { 42 } else { 0 })
    }

    /// Why the helper rejects the output, if it does. An error is its own failure.
    pub fn rejection(&self, mut run: Outcome) -> Result<Option<String>> {
        if self.accepts(&run) {
            return Ok(None);
        }
        let role = self.role;
        for file in ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"] {
            run.stderr.extend(fs::read(self.files.feedback.join(file)).unwrap_or_default());
        }
        let said = [run.stderr.as_slice(), &run.stdout].concat();
        if let Some(script) = self.missing_script(&said) {
            let folder = self.problem.folder.display();
            bail!("the {role} failed: there is no `{}` in {folder}", one_line(script));
        }
        match (self.is_kattis(), exit_code(&run)) {
            // Wrong answer, presentation error, trailing output, partial points, early end of output.
            (false, Some(1 | 2 | 4 | 7 | 8)) | (true, Some(43)) => {
                Ok(Some(excerpt(&format!("the {role} says"), &said)))
            }
            (false, Some(code @ (42 | 43))) => bail!(
                "the {role} exited with {code}, as a Kattis validator does: \
                 add `protocol = \"kattis\"` to problem.toml"
            ),
            (true, Some(0)) => bail!("the {role} failed: it exited with 0, not with 42 or 43"),
            _ => bail!("the {role} failed: {}", run.summary(Limits::GENEROUS)),
        }
    }

    /// An interpreter that cannot find its script exits with 1 or 2, as for a wrong answer. It does
    /// name the script, though.
    fn missing_script(&self, said: &[u8]) -> Option<&str> {
        let said = String::from_utf8_lossy(said).to_lowercase();
        let mut words = self.line.arguments().iter().map(String::as_str);
        if !CANNOT_FIND.iter().any(|complaint| said.contains(complaint))
            || words.clone().any(|word| self.problem.folder.join(word).is_file())
        {
            return None;
        }
        words.rfind(|word| {
            let name = word.trim_start_matches("./").to_lowercase();
            !name.starts_with('-') && name.contains(char::is_alphabetic) && said.contains(&name)
        })
    }
}

fn exit_code(run: &Outcome) -> Option<i32> {
    if let Ending::Exited(status) = run.ending { status.code() } else { None }
}
