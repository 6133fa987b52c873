//! `cargo judge`: building problems and running their cases.

mod cases;
pub mod flags;
mod tally;
mod watch;

use crate::explanation::Explainer;
use crate::report;
use anyhow::{Result, anyhow, ensure};
use cargo_metadata::Package;
use cases::Chosen;
use judge::{TestData, one_line};
use project::{Profile, Project, Solution, folder_of};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use tally::Tally;

#[derive(Default)]
pub struct Options {
    /// The problems to judge. If there are none, all active ones are judged.
    pub names: Vec<String>,
    /// The folder of the cases to run in place of the samples.
    pub folder: Option<PathBuf>,
    /// The one case to run.
    pub case: Option<String>,
    pub is_debug: bool,
    pub is_verbose: bool,
}

impl Options {
    /// Returns whether nothing failed.
    pub fn run(&self) -> Result<bool> {
        let project = Project::find()?;
        let names = project.expand(&self.names)?;
        if let Some(folder) = &self.folder {
            ensure!(names.len() == 1, "--dir needs exactly one problem");
            TestData::check_folder(folder)?;
        }
        ensure!(self.case.is_none() || names.len() == 1, "--case needs exactly one problem");
        let solutions: Vec<Solution> = if names.is_empty() {
            project.active().collect()
        } else {
            names.iter().map(|name| project.solution(name)).collect::<Result<_>>()?
        };

        let mut tally = Tally::default();
        // The next package's build may replace the programs of this one.
        for group in solutions.chunk_by(|a, b| a.package.id == b.package.id) {
            let build = project.compile(group, self.profile())?;
            anstream::eprint!("{}", build.diagnostics.in_full());
            for &solution in group {
                match (self.prepare(&project, solution), build.program(solution.target)) {
                    (Err(fault), _) => tally.note(solution.id, &fault),
                    (Ok(_), None) => tally.fail(solution.id, "CE", "it does not compile")?,
                    (Ok(chosen), Some(program)) => {
                        self.judge(&project, solution, chosen, program, &mut tally)?
                    }
                }
            }
        }
        if names.is_empty() {
            for package in project.active_packages() {
                report_orphans(package, &solutions, &mut tally)?;
            }
        }
        tally.finish()
    }

    fn profile(&self) -> Profile {
        if self.is_debug { Profile::Checked } else { Profile::Release }
    }

    fn prepare(&self, project: &Project, solution: Solution) -> Result<Chosen> {
        let mut chosen = self.choose(solution)?;
        project.build_helpers(solution, &mut chosen.problem, self.profile())?;
        Ok(chosen)
    }

    fn judge(
        &self,
        project: &Project,
        solution: Solution,
        Chosen { problem, cases, fault }: Chosen,
        program: &Path,
        tally: &mut Tally,
    ) -> Result<()> {
        if cases.is_empty() {
            return tally.fail(solution.id, "--", &problem.no_samples_advice());
        }
        if let Some(fault) = fault {
            tally.note(solution.id, &anyhow!(fault));
        }
        let mut out = anstream::stdout();
        writeln!(out, "{}", solution.id)?;
        let mut explainer = Explainer::new(project, solution, self.profile());
        for case in &cases {
            let mut command = Command::new(program);
            command.env("RUST_BACKTRACE", if self.is_debug { "1" } else { "0" });
            let report = match problem.judge(command, case) {
                Ok(report) => report,
                Err(fault) => {
                    tally.note(&format!("{}, case {}", solution.id, one_line(&case.name)), &fault);
                    continue;
                }
            };
            tally.count(report.verdict);
            // The verdict comes first, since the explanation may have to wait for a build.
            write!(out, "{}", report::case(&problem, case, &report, self.is_verbose)?)?;
            if let Some(panic) = explainer.find(&problem, case, &report) {
                write!(out, "{}", report::finding(&report, &panic))?;
            }
        }
        Ok(())
    }
}

/// Fails each folder of samples in `package` that belongs to none of `solutions`.
fn report_orphans(package: &Package, solutions: &[Solution], tally: &mut Tally) -> Result<()> {
    let samples = folder_of(package).join("samples");
    for name in judge::find_problems(&samples)? {
        if !solutions.iter().any(|solution| solution.samples() == samples.join(&name)) {
            tally.fail(&name, "--", "its samples have no binary")?;
        }
    }
    Ok(())
}
