//! The program whose output counts as right, and whether it deserves that.

use anyhow::Result;
use judge::process::{self, Limits, Outcome, Scratch};
use judge::{Case, CommandLine, Problem, Program, read_lines};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, fs};

/// A sample that takes longer is too large for the oracle.
const TIME_FOR_A_SAMPLE: Duration = Duration::from_secs(1);
const TIME_FOR_ALL_SAMPLES: Duration = Duration::from_secs(5);

pub enum Oracle {
    BruteForce(PathBuf),
    Solution(String, Program),
    Command(String, CommandLine),
}

/// How an oracle did on the problem's samples.
#[derive(PartialEq)]
pub enum Trial {
    Passed,
    /// It answered none.
    Untested,
    /// This is the name of the sample.
    WrongOn(String),
}

impl fmt::Display for Oracle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Oracle::BruteForce(_) => write!(formatter, "the brute force"),
            Oracle::Solution(name, _) => write!(formatter, "the solution {name}"),
            Oracle::Command(text, _) => write!(formatter, "`{text}`"),
        }
    }
}

impl Oracle {
    pub fn ask(&self, problem: &Problem, input: &Path, limits: Limits) -> Result<Outcome> {
        let trusted =
            |line: &CommandLine| process::run_trusted(line.command(), Some(input), limits);
        match self {
            Oracle::BruteForce(model) => trusted(&CommandLine::new(model, &["brute-force"])),
            Oracle::Command(_, line) => trusted(line),
            Oracle::Solution(_, program) => problem.run(program, input, limits),
        }
    }

    /// A sample on which the oracle is slow or crashes is skipped, as too large for it.
    pub fn try_on_samples(&self, problem: &Problem) -> Result<Trial> {
        let (scratch, started_at, mut trial) = (Scratch::new()?, Instant::now(), Trial::Untested);
        let Case { input, expected: answer, .. } = Case::new(scratch.path(), "sample");
        let limits = Limits { time: TIME_FOR_A_SAMPLE, ..Limits::GENEROUS };
        for case in problem.cases()? {
            let is_whole =
                case.input.exists() && case.expected.metadata().is_ok_and(|it| it.len() > 0);
            if !is_whole || started_at.elapsed() > TIME_FOR_ALL_SAMPLES {
                continue;
            }
            fs::write(&input, read_lines(&case.input)?)?;
            let run = self.ask(problem, &input, limits)?;
            if run.ending.is_success() {
                fs::write(&answer, run.stdout)?;
                if !problem.accepts_answer_of(&case, &answer)? {
                    return Ok(Trial::WrongOn(judge::one_line(&case.name)));
                }
                trial = Trial::Passed;
            }
        }
        Ok(trial)
    }
}
