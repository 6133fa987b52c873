//! Checkers and interactors: what they are given, and what their ending means.

use crate::process::{Ending, Limits, Outcome, Scratch, run_trusted};
use crate::settings::binary_in;
use crate::{CommandLine, Problem, Protocol, Settings, Verdict, command_line, excerpt, one_line};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

/// How interpreters say that a script is missing.
const CANNOT_FIND: [&str; 6] =
    ["no such file", "cannot open", "can't open", "not find", "no module", "unable to access"];

/// Wrong answer, presentation error, trailing output, and early end of output.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;
const NEXT_PASS: &str = "nextpass.in";

/// What a checker or an interactor makes of a solution.
pub struct Decision {
    pub verdict: Verdict,
    /// Whole lines. For an accepted solution, they give a Kattis validator's score, if any.
    pub reason: String,
}

/// The files of one case, for its checker and its interactor.
pub struct Files {
    pub input: PathBuf,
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

    /// If a Kattis validator has written the input of another pass, this makes it the input, and
    /// returns `true`. All its other files stay, as the format promises.
    pub fn start_next_pass(&mut self) -> Result<bool> {
        let written = self.feedback.join(NEXT_PASS);
        if !written.exists() {
            return Ok(false);
        }
        self.input = self.output.with_file_name(NEXT_PASS);
        fs::rename(written, &self.input)?;
        Ok(true)
    }
}

pub struct Helper<'a> {
    /// The role is `checker` or `interactor`.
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

    /// Runs a checker. By the Kattis protocol, it reads the solution's output on its stdin.
    pub fn check(&self) -> Result<Outcome> {
        let stdin = if self.is_kattis() { Some(self.files.output.as_path()) } else { None };
        run_trusted(self.command()?, stdin, Limits::GENEROUS).context("the checker")
    }

    /// Whether the helper ended with acceptance or with points.
    pub fn is_content(&self, run: &Outcome) -> bool {
        if self.is_kattis() {
            return exit_code(run) == Some(KATTIS_ACCEPTED);
        }
        exit_code(run).is_some_and(|code| code == 0 || points(code, &run.stderr).is_some())
    }

    /// What the helper's ending means. An error is its own failure.
    pub fn decision(&self, mut run: Outcome) -> Result<Decision> {
        let (role, code) = (self.role, exit_code(&run));
        if self.is_kattis() && code == Some(KATTIS_ACCEPTED) {
            return Ok(Decision { verdict: Verdict::Accepted, reason: self.score() });
        }
        for file in ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"] {
            run.stderr.extend(fs::read(self.files.feedback.join(file)).unwrap_or_default());
        }
        let said = [run.stderr.as_slice(), &run.stdout].concat();
        let quoted = || excerpt(&format!("the {role} says"), &said);
        if let (false, Some(code)) = (self.is_kattis(), code) {
            if let Some(points) = points(code, &run.stderr) {
                let reason = format!("the {role} gives {points}\n{}", quoted());
                return Ok(Decision { verdict: Verdict::Points, reason });
            } else if code == 0 {
                return Ok(Decision { verdict: Verdict::Accepted, reason: String::new() });
            }
        }
        if let Some(script) = self.missing_script(&said) {
            let folder = self.problem.folder.display();
            bail!("the {role} failed: there is no `{}` in {folder}", one_line(script));
        }
        let rejection = Decision { verdict: Verdict::WrongAnswer, reason: quoted() };
        match (self.is_kattis(), code) {
            (true, Some(KATTIS_REJECTED)) if self.files.feedback.join(NEXT_PASS).exists() => {
                bail!("the {role} failed: it wrote {NEXT_PASS}, but exited with 43, not with 42")
            }
            (true, Some(KATTIS_REJECTED)) => Ok(rejection),
            (false, Some(code)) if TESTLIB_REJECTIONS.contains(&code) => Ok(rejection),
            (false, Some(code @ (KATTIS_ACCEPTED | KATTIS_REJECTED))) => bail!(
                "the {role} exited with {code}, as a Kattis validator does: \
                 add `protocol = \"kattis\"` to problem.toml"
            ),
            (true, Some(0)) => bail!("the {role} failed: it exited with 0, not with 42 or 43"),
            _ => bail!("the {role} failed: {}", run.summary(Limits::GENEROUS)),
        }
    }

    /// The line that tells a Kattis validator's score, or nothing if it gives none.
    fn score(&self) -> String {
        for (file, unit) in [("score.txt", "points"), ("score_multiplier.txt", "of the full score")]
        {
            if let Ok(text) = fs::read_to_string(self.files.feedback.join(file)) {
                let number = text.split_whitespace().next().unwrap_or_default();
                return format!("the {} gives {} {unit}\n", self.role, one_line(number));
            }
        }
        String::new()
    }

    /// The script that the helper's interpreter cannot find, if that is what `said` tells. The exit
    /// code is no help, since it is 1 or 2, as for a wrong answer.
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

/// The points of a testlib helper, in words, if its ending gives any.
///
/// `_pc(N)` exits with N, or with 50 + N, so only the message tells it from the other verdicts:
/// `_pc(0)` exits as `_ok` does. `quitp` has an exit code of its own.
fn points(code: i32, stderr: &[u8]) -> Option<String> {
    let stderr = String::from_utf8_lossy(stderr);
    let number_after = |label: &str, end: char| -> Option<f64> {
        let rest = stderr.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split(end).next()?.parse().ok()
    };
    if let Some(number) = number_after("partially correct (", ')') {
        return Some(format!("{number} points"));
    }
    if code != TESTLIB_POINTS {
        return None;
    }
    Some(number_after("points ", ' ').map_or("points".into(), |number| format!("{number} points")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_told_by_the_message_and_not_by_the_exit_code_alone() {
        for (code, stderr, wanted) in [
            (50, "partially correct (50) half", Some("50 points")),
            (0, "debugging\npartially correct (0) nothing", Some("0 points")),
            (3, "partially correct (3) \n", Some("3 points")),
            (7, "points 12.5 close\n", Some("12.5 points")),
            (7, "points points_info=x", Some("points")),
            (0, "ok partially correct (1)", None),
            (1, "points 3 and 4 are the same", None),
            (50, "", None),
        ] {
            assert_eq!(points(code, stderr.as_bytes()).as_deref(), wanted, "{stderr}");
        }
    }
}
