//! Counting verdicts.

use crate::Verdict;
use anyhow::{Result, ensure};
use std::fmt;

#[derive(Default)]
pub struct Tally {
    pub accepted: usize,
    pub failed: usize,
    pub unanswered: usize,
    /// What kept a problem or a case from its verdict. That does not stop the others.
    faults: Vec<String>,
}

impl Tally {
    pub fn count(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Accepted => self.accepted += 1,
            Verdict::NoAnswer => self.unanswered += 1,
            _ => self.failed += 1,
        }
    }

    /// Keeps a fault for the end. One that several cases share is told once, with the first `place`.
    pub fn note(&mut self, place: &str, fault: &anyhow::Error) {
        let reason = format!(": {fault:#}");
        if !self.faults.iter().any(|known| known.ends_with(&reason)) {
            self.faults.push(format!("{place}{reason}"));
        }
    }

    pub fn add(&mut self, other: Tally) {
        self.accepted += other.accepted;
        self.failed += other.failed;
        self.unanswered += other.unanswered;
        self.faults.extend(other.faults);
    }

    pub fn is_empty(&self) -> bool {
        self.accepted + self.failed + self.unanswered == 0
    }

    /// Whether cases ran, but none had an answer.
    pub fn has_compared_nothing(&self) -> bool {
        self.accepted + self.failed == 0 && self.unanswered > 0
    }

    /// Fails with the faults, if there are any.
    pub fn ensure_complete(&self) -> Result<()> {
        ensure!(self.faults.is_empty(), self.faults.join("\n"));
        Ok(())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} accepted, {} not", self.accepted, self.failed)?;
        if self.unanswered > 0 {
            write!(formatter, ", {} with no answer", self.unanswered)?;
        }
        if self.has_compared_nothing() {
            write!(formatter, "; nothing was compared")?;
        }
        Ok(())
    }
}
