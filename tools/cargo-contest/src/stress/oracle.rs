//! The program whose output counts as right.

use anyhow::Result;
use judge::process::{self, Limits, Outcome};
use judge::{CommandLine, Problem, Program};
use std::fmt;
use std::path::{Path, PathBuf};

pub enum Oracle {
    BruteForce(PathBuf),
    Solution(String, Program),
    Command(String, CommandLine),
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
    pub fn ask(&self, problem: &Problem, input: &Path) -> Result<Outcome> {
        let trusted = |line: &CommandLine| process::run_trusted(line.command(), Some(input));
        match self {
            Oracle::BruteForce(model) => trusted(&CommandLine::new(model, &["brute-force"])),
            Oracle::Command(_, line) => trusted(line),
            Oracle::Solution(_, program) => problem.run(program, input, Limits::GENEROUS),
        }
    }
}
