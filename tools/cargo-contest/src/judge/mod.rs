//! `cargo judge`: building problems and running their cases.

mod cases;
mod watch;

use crate::checks::Checks;
use crate::report;
use anyhow::{Result, anyhow, ensure};
use judge::{Program, Tally, TestData, one_line};
use project::{Build, Profile, Project, Solution};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::PathBuf;

/// Build problems in release mode and run their samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo judge                       every problem
  cargo judge poker --watch         again on each save
  cargo judge poker --case 2 -v     all that one case reads and prints
  cargo judge poker --dir ~/data    a site's test data, as it comes")]
pub struct Arguments {
    /// The problems, by name or by path; all active ones if none is named
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Run the cases in and under this folder in place of the samples
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Run only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Show each case's whole input, output and stderr
    #[arg(short, long)]
    verbose: bool,
    /// Run again on each save
    #[arg(long)]
    watch: bool,
    /// Judge the build that has overflow checks, and show backtraces
    #[arg(long)]
    debug: bool,
}

/// What one run of the command has found so far.
#[derive(Default)]
struct Findings {
    tally: Tally,
    /// For each problem's id, the files that its verdicts rest on.
    sources: BTreeMap<String, Vec<PathBuf>>,
    /// The lib's warnings come again with each problem, and are shown once.
    shown_diagnostics: BTreeSet<String>,
}

impl Arguments {
    /// Returns whether nothing failed.
    pub fn run(&self) -> Result<bool> {
        if self.watch {
            return self.judge_each_save();
        }
        self.judge_once(&Project::find(&self.names)?, &mut Findings::default())
    }

    fn profile(&self) -> Profile {
        if self.debug { Profile::Checked } else { Profile::Release }
    }

    fn solutions<'a>(&self, project: &'a Project) -> Result<Vec<Solution<'a>>> {
        let names = project.expand(&self.names, false)?;
        if let Some(folder) = &self.dir {
            ensure!(names.len() == 1, "--dir needs exactly one problem");
            TestData::check_folder(folder)?;
        }
        ensure!(self.case.is_none() || names.len() == 1, "--case needs exactly one problem");
        if names.is_empty() {
            return Ok(project.active().collect());
        }
        names.iter().map(|name| project.solution_or_ending(name)).collect()
    }

    fn judge_once(&self, project: &Project, findings: &mut Findings) -> Result<bool> {
        let solutions = self.solutions(project)?;
        for group in solutions.chunk_by(|a, b| a.package.id == b.package.id) {
            let mut builds = project.compile_together(group, self.profile())?;
            for &solution in group {
                if let Err(fault) = self.judge(solution, builds.remove(solution.id), findings) {
                    if crate::is_closed_pipe(&fault) {
                        return Err(fault);
                    }
                    findings.tally.note(solution.id, &fault);
                }
            }
        }
        let tally = &mut findings.tally;
        if self.names.is_empty() {
            fail_orphans(project, tally)?;
        }
        if !tally.is_empty() {
            writeln!(anstream::stdout(), "{tally}")?;
        }
        tally.ensure_complete()?;
        ensure!(
            !tally.is_empty(),
            "there is no active problem; name an archived one, or run `cargo scaffold NAME`"
        );
        ensure!(
            self.dir.is_none() || !tally.has_compared_nothing(),
            "no input has an answer; the paths of a pair may differ only in words such as `in` and `out`"
        );
        Ok(tally.failed == 0)
    }

    fn judge(
        &self,
        solution: Solution,
        build: Option<Build>,
        findings: &mut Findings,
    ) -> Result<()> {
        let Findings { tally, sources, shown_diagnostics } = findings;
        let build = build.map_or_else(|| solution.compile(self.profile()), Ok)?;
        let sources = sources.entry(solution.id.to_owned()).or_default();
        sources.extend(build.files);
        for text in build.diagnostics.warnings.into_iter().chain(build.diagnostics.errors) {
            if shown_diagnostics.insert(text.clone()) {
                anstream::eprint!("{text}");
            }
        }
        let mut problem = solution.problem()?;
        if let Some(fault) = self.choose_cases(solution.project.root(), &mut problem)? {
            tally.note(solution.id, &anyhow!(fault));
        }
        report::remark_on(solution, &problem);
        sources.extend(problem.helper_files());
        sources.extend(solution.build_helpers(&mut problem, self.profile())?);

        let mut out = anstream::stdout();
        let Some(program) = build.program else {
            return fail(solution.id, "CE", "it does not compile", tally);
        };
        if problem.cases()?.is_empty() {
            fail(solution.id, "--", &problem.no_samples_advice(), tally)?;
            return Ok(write!(out, "{}", report::unused_files(&problem, &Tally::default())?)?);
        }
        writeln!(out, "{}", solution.id)?;
        let program = Program::with_backtrace(&program, if self.debug { "1" } else { "0" });
        let program = program.holding(!self.debug);
        let checks = Checks::new(solution);
        let own = problem.judge_all(&program, |case, report| {
            // The verdict comes first, since the explanation may have to wait for a build.
            write!(out, "{}", report::case(&problem, case, report, self.verbose)?)?;
            Ok(write!(out, "{}", checks.explain(&problem, &program, case, report))?)
        })?;
        write!(out, "{}", report::unused_files(&problem, &own)?)?;
        tally.add(own);
        Ok(())
    }
}

/// Prints and counts a problem that fails as a whole.
fn fail(name: &str, label: &str, why: &str, tally: &mut Tally) -> Result<()> {
    tally.failed += 1;
    Ok(write!(anstream::stdout(), "{}\n{}", one_line(name), report::no_verdict(label, why))?)
}

/// Fails each folder of samples that belongs to no problem.
fn fail_orphans(project: &Project, tally: &mut Tally) -> Result<()> {
    for package in project.active_packages() {
        let samples = project.home_of(package).join("samples");
        for name in judge::find_problems(&samples)? {
            if !project.solutions().any(|solution| solution.samples() == samples.join(&name)) {
                fail(&name, "--", "its samples have no binary", tally)?;
            }
        }
    }
    Ok(())
}
