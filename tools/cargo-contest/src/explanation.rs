//! Running a failed case again with the checks on, to say why it failed.

use judge::{Case, Checked, Panic, Problem, Report, Verdict};
use project::{Profile, Project, Solution};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Once a problem's second runs have taken this long in all, its further failures get none.
const TIME_FOR_A_PROBLEM: Duration = Duration::from_secs(10);

/// Explains the failures of one problem. It builds nothing until there is one.
pub struct Explainer<'a> {
    project: &'a Project,
    solution: Solution<'a>,
    /// The profile of the runs that failed.
    profile: Profile,
    /// The checked program, which is `None` if the solution compiles only in release mode.
    program: OnceCell<Option<PathBuf>>,
    time_spent: Duration,
}

impl<'a> Explainer<'a> {
    pub fn new(project: &'a Project, solution: Solution<'a>, profile: Profile) -> Self {
        let (program, time_spent) = (OnceCell::new(), Duration::ZERO);
        Explainer { project, solution, profile, program, time_spent }
    }

    /// What the checks find in the case of `report`. The verdict stands whatever goes wrong here,
    /// so a fault only means that nothing is found.
    pub fn find(&mut self, problem: &Problem, case: &Case, report: &Report) -> Option<Panic> {
        let can_tell_more = match self.profile {
            Profile::Release => {
                matches!(report.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            }
            Profile::Checked => report.panic().is_some(),
        };
        if !can_tell_more || self.time_spent > TIME_FOR_A_PROBLEM {
            return None;
        }
        let program = self.program.get_or_init(|| self.build()).as_deref()?;
        let checked =
            Checked { program, root: self.project.root(), source: self.solution.source() };
        let started_at = Instant::now();
        let found = problem.find_panic(checked, case).unwrap_or_default();
        self.time_spent += started_at.elapsed();
        found
    }

    fn build(&self) -> Option<PathBuf> {
        let build = self.project.compile(&[self.solution], Profile::Checked).ok()?;
        build.program(self.solution.target).map(Path::to_owned)
    }
}
