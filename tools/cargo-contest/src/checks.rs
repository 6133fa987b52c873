//! Running a case again, to explain its verdict. That never changes the verdict.

use crate::report::indented;
use judge::{Case, Checked, Finding, Problem, Program, Report, Verdict};
use project::Solution;
use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

/// Once a problem's further runs have taken this long in all, its other cases get none.
const TIME_FOR_A_PROBLEM: Duration = Duration::from_secs(10);
pub const INCOMPLETE: &str =
    "overflows were not fully checked, because a run with the checks on failed or was too slow";

/// The further runs of one solution. Nothing is built until it is needed.
pub struct Checks<'a> {
    solution: Solution<'a>,
    checked: OnceCell<Option<Checked>>,
    time_spent: Cell<Duration>,
}

impl<'a> Checks<'a> {
    pub fn new(solution: Solution<'a>) -> Self {
        Checks { solution, checked: OnceCell::new(), time_spent: Cell::default() }
    }

    /// This is `None` if the solution compiles only in release mode.
    pub fn program(&self) -> Option<&Checked> {
        self.checked.get_or_init(|| self.solution.checked().ok()?).as_ref()
    }

    pub fn find(&self, problem: &Problem, case: &Case, verdict: Verdict) -> Finding {
        let Some(checked) = self.program() else { return Finding::default() };
        self.within_budget(|| problem.check(checked, case, verdict).ok())
    }

    /// The lines to print under a case that was not accepted.
    pub fn explain(
        &self,
        problem: &Problem,
        program: &Program,
        case: &Case,
        report: &Report,
    ) -> String {
        if report.verdict == Verdict::Accepted {
            return String::new();
        }
        let test = self.within_budget(|| problem.isolate(program, case, report));
        indented(&(test + &report.finding(&self.find(problem, case, report.verdict))))
    }

    /// The verdict stands whatever goes wrong in `search`, so a fault only means that nothing is found.
    fn within_budget<T: Default>(&self, search: impl FnOnce() -> Option<T>) -> T {
        if self.time_spent.get() > TIME_FOR_A_PROBLEM {
            return T::default();
        }
        let started_at = Instant::now();
        let found = search();
        self.time_spent.set(self.time_spent.get() + started_at.elapsed());
        found.unwrap_or_default()
    }
}
