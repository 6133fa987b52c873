//! Letting the lib hold output back, as it does in most pastes, without a wrong verdict for that.

use crate::{Case, Problem, Program, Report, Verdict};
use anyhow::Result;
use std::sync::atomic::Ordering::Relaxed;

/// The lib's `print!` holds text back if this variable is set. A paste has a fixed answer.
pub const HOLD_OUTPUT: &str = "CARGO_CONTEST_HOLD_OUTPUT";
pub const WRITES_AT_ONCE: &str = "it passes only if it prints at once, which is slower, \
    because other code uses stdin or stdout too; `cargo paste` names the place\n";

impl Problem {
    /// Runs `program` on `case`. An error means that no verdict could be reached.
    pub fn judge(&self, program: &Program, case: &Case) -> Result<Report> {
        let judge = |program: &Program| self.judge_within(program, case, self.settings.limits());
        let held = program.holding(program.holds_output.load(Relaxed));
        let mut report = judge(&held)?;
        if !held.holds_output.load(Relaxed) || !report.may_come_of_holding() {
            return Ok(report);
        }
        let mut unheld = judge(&program.holding(false))?;
        if unheld.verdict.is_failure() {
            return Ok(report);
        }
        // A solution that fails by chance must not pass for its second try.
        if !judge(&held)?.verdict.is_failure() {
            report.reason += "it passed when it ran again, so its result varies from run to run\n";
            return Ok(report);
        }
        program.holds_output.store(false, Relaxed);
        unheld.reason += WRITES_AT_ONCE;
        Ok(unheld)
    }
}

impl Report {
    /// Held text can come out of order, get lost, or leave a dialogue waiting. It adds no CPU time.
    fn may_come_of_holding(&self) -> bool {
        match self.verdict {
            Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Points => true,
            Verdict::TimeLimit => self.run.cpu_time.is_none() || self.run.was_idle(),
            _ => false,
        }
    }
}
