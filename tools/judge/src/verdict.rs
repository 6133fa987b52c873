//! How a case ended.

use crate::explain;
use crate::process::{Ending, Limits, Outcome};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    /// It ended well, but the case has no answer to compare with.
    NoAnswer,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::NoAnswer)
    }
}

impl From<Ending> for Verdict {
    fn from(ending: Ending) -> Verdict {
        match ending {
            Ending::Exited(status) if status.success() => Verdict::Accepted,
            Ending::Exited(_) => Verdict::RuntimeError,
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            Ending::NoOutputFile => Verdict::WrongAnswer,
        }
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
        })
    }
}

#[derive(Debug)]
pub struct Report {
    pub verdict: Verdict,
    pub run: Outcome,
    /// Whole lines that say why the case failed; empty if it did not.
    pub reason: String,
    /// The answer, if the output was compared with one, and not given to a checker.
    pub expected: Option<Vec<u8>>,
    /// What an interactor and the solution said to each other; empty if there was none.
    pub dialogue: Vec<u8>,
}

impl Report {
    /// The reason, with the end of the dialogue and the start of stderr. Empty for an AC.
    pub fn details(&self) -> String {
        let mut details = self.reason.clone();
        if self.verdict != Verdict::Accepted && !self.dialogue.is_empty() {
            details += &explain::ending("dialogue", &self.dialogue);
        }
        if self.verdict != Verdict::Accepted && !self.run.stderr.is_empty() {
            details += &explain::excerpt("stderr", self.run.stderr.trim_ascii());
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
        let verdict = Verdict::from(run.ending);
        let mut reason = run.ending.complaint(limits).map_or(String::new(), |text| text + "\n");
        if verdict == Verdict::TimeLimit && run.was_idle() {
            reason += "it spent most of that time waiting, not computing\n";
        }
        if run.has_filled_stack {
            reason += "most of that memory went on the stack: is there a recursion with no end?\n";
        }
        Report { verdict, run, reason, expected: None, dialogue: Vec::new() }
    }

    /// Makes it a wrong answer, if there is a reason.
    pub(crate) fn reject(&mut self, reason: Option<String>) {
        if let Some(reason) = reason {
            (self.verdict, self.reason) = (Verdict::WrongAnswer, reason);
        }
    }
}
