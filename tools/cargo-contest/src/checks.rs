//! Running a case again with the checks on. That adds a finding to a verdict, and never changes it.

use judge::{Case, Checked, Finding, Panic, Problem, Report, Verdict};
use project::Solution;
use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

/// Once a problem's second runs have taken this long in all, its further cases get none.
const TIME_FOR_A_PROBLEM: Duration = Duration::from_secs(10);

/// The checked runs of one solution. Nothing is built until one is needed.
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

    /// The verdict stands whatever goes wrong here, so a fault only means that nothing is found.
    pub fn find(&self, problem: &Problem, case: &Case) -> Option<Panic> {
        if self.time_spent.get() > TIME_FOR_A_PROBLEM {
            return None;
        }
        let checked = self.program()?;
        let started_at = Instant::now();
        let finding = problem.check(checked, case);
        self.time_spent.set(self.time_spent.get() + started_at.elapsed());
        if let Ok(Finding::Panic(panic)) = finding { Some(panic) } else { None }
    }

    /// The line to print under a case that was not accepted. It is empty if the checks add nothing.
    pub fn explain(&self, problem: &Problem, case: &Case, report: &Report) -> String {
        let may_find_more = [Verdict::WrongAnswer, Verdict::RuntimeError, Verdict::NoAnswer];
        if may_find_more.contains(&report.verdict)
            && let Some(panic) = self.find(problem, case)
        {
            return crate::report::indented(&report.finding(&panic));
        }
        String::new()
    }
}
