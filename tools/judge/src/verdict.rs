//! How a case ended.

use crate::process::{Ending, Limits, Outcome};
use crate::{explain, panic};
use std::fmt;

/// Rust tells of a full stack within this many lines of the end of stderr.
const LINES_OF_ABORT: usize = 4;
const FULL_STACK: &str = "the stack is full: is there a recursion with no end?\n";
const FULL_THREAD: &str = "the stack of a spawned thread is full; it has only 2 MB, \
    unless you set more, as with `thread::Builder::new().stack_size(256 << 20)`\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    /// The solution ended well, but the case has no answer to compare with.
    NoAnswer,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// A checker or an interactor gave points, and did not say that the output is right.
    Points,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::NoAnswer)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Verdict::Accepted => "AC",
            Verdict::NoAnswer => "RAN",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::Points => "PTS",
        })
    }
}

#[derive(Debug)]
pub struct Report {
    pub verdict: Verdict,
    pub run: Outcome,
    /// Whole lines that say why the case failed. For an accepted case, they are a remark, if any.
    pub reason: String,
    /// The answer, if the output was compared with one, and not given to a checker.
    pub expected: Option<Vec<u8>>,
    /// The first line of the output that differs from that answer, from 0.
    pub(crate) wrong_line: Option<usize>,
    /// What an interactor and the solution said to each other; empty if there was none.
    pub dialogue: Vec<u8>,
}

impl Report {
    /// The reason. Unless the case is accepted, the end of the dialogue and stderr follow it.
    pub fn details(&self) -> String {
        let mut details = self.reason.clone();
        if self.verdict != Verdict::Accepted && !self.dialogue.is_empty() {
            details += &explain::ending("dialogue", &self.dialogue);
        }
        if self.verdict != Verdict::Accepted && !self.run.stderr.is_empty() {
            details += &stderr_in_short(&String::from_utf8_lossy(&self.run.stderr));
        }
        details
    }

    /// Whether the reason shows the whole output beside the whole answer.
    pub fn is_side_by_side(&self) -> bool {
        let is_short = |expected: &Vec<u8>| explain::are_short(expected, &self.run.stdout);
        self.verdict == Verdict::WrongAnswer && self.expected.as_ref().is_some_and(is_short)
    }

    /// The verdict that `run` has earned before anyone looks at its output.
    pub(crate) fn of_ending(run: Outcome, limits: Limits) -> Report {
        let verdict = match run.ending {
            Ending::Exited(status) if status.success() => Verdict::Accepted,
            Ending::Exited(_) => Verdict::RuntimeError,
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            Ending::NoOutputFile => Verdict::WrongAnswer,
        };
        let mut reason = run.ending.complaint(limits).map_or(String::new(), |text| text + "\n");
        if verdict == Verdict::TimeLimit && run.was_idle() && run.was_asleep == Some(true) {
            reason += "it spent most of that time waiting, not computing\n";
        }
        if verdict == Verdict::MemoryLimit && limits.memory < Limits::LEAST_MEMORY {
            reason += "even an empty Rust program may need more; raise `memory_limit_mb`\n";
        }
        let mut last_lines = run.stderr.rsplit(|&byte| byte == b'\n').take(LINES_OF_ABORT);
        let overflow =
            last_lines.find(|line| line.trim_ascii_end().ends_with(b"has overflowed its stack"));
        if run.has_filled_stack {
            reason += "the stack used most of the memory: is there a recursion with no end?\n";
        } else if let Some(line) = overflow.filter(|_| verdict.is_failure()) {
            reason += if line.starts_with(b"thread 'main'") { FULL_STACK } else { FULL_THREAD };
        }
        Report { verdict, run, reason, expected: None, wrong_line: None, dialogue: Vec::new() }
    }
}

/// Both ends of what the solution printed, and then its panic, which no amount of that can hide.
fn stderr_in_short(stderr: &str) -> String {
    let (printed, panic) = stderr.split_at(panic::start_of_panic(stderr).unwrap_or(stderr.len()));
    let mut shown = String::new();
    if !printed.trim().is_empty() {
        shown += &explain::both_ends("stderr", printed.trim_matches(['\r', '\n']).as_bytes());
    }
    if !panic.is_empty() {
        let lines = panic.split_inclusive('\n').filter(|line| !panic::is_advice(line));
        shown += &explain::both_ends("panic", lines.collect::<String>().as_bytes());
    }
    shown
}
