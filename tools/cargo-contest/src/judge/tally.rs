//! Counting the verdicts of one `cargo judge`.

use crate::report::badge;
use anyhow::{Result, bail, ensure};
use judge::{Verdict, one_line};
use std::io::Write;

#[derive(Default)]
pub struct Tally {
    passed: usize,
    failed: usize,
    unanswered: usize,
    /// What kept a problem or a case from its verdict. That does not stop the others.
    faults: Vec<String>,
}

impl Tally {
    pub fn count(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Accepted => self.passed += 1,
            Verdict::NoAnswer => self.unanswered += 1,
            _ => self.failed += 1,
        }
    }

    /// Keeps a fault for the end. One that several cases share is told once, with the first `place`.
    pub fn note(&mut self, place: &str, fault: &anyhow::Error) {
        let fault = format!("{fault:#}");
        if !self.faults.iter().any(|known| known.ends_with(&fault)) {
            self.faults.push(format!("{place}: {fault}"));
        }
    }

    /// Prints and counts a problem that fails as a whole.
    pub fn fail(&mut self, name: &str, label: &str, why: &str) -> Result<()> {
        self.failed += 1;
        let why = project::as_typed(why);
        Ok(writeln!(anstream::stdout(), "{}\n  {} {why}", one_line(name), badge(label, false))?)
    }

    /// Prints the sums, and returns whether nothing failed. The faults become the error.
    pub fn finish(self) -> Result<bool> {
        let Tally { passed, failed, unanswered, faults } = self;
        let has_run = passed + failed + unanswered > 0;
        if has_run {
            let mut line = format!("{passed} accepted, {failed} not");
            if unanswered > 0 {
                line += &format!(", {unanswered} with no answer");
            }
            writeln!(anstream::stdout(), "{line}")?;
        }
        if !faults.is_empty() {
            bail!(faults.join("\n"));
        }
        ensure!(
            has_run,
            "there is no active problem; name an archived one, or run `cargo scaffold NAME`"
        );
        Ok(failed == 0)
    }
}
