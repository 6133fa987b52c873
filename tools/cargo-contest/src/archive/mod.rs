//! `cargo archive`: moving problems between the package at the root and the archive.
//!
//! Whatever compiled before a move must compile after it, or the move is undone. Each part moves by
//! one rename, and the solution last. So an interruption loses nothing, and the same command
//! finishes the move.

mod crates;
pub mod flags;
mod journal;
mod mentions;
mod package;
mod plan;
mod survey;

pub(crate) use mentions::crates_named_in;

use crate::announce;
use anstyle::AnsiColor;
use anyhow::{Context, Result, anyhow, bail, ensure};
use crates::Crates;
use journal::Journal;
use plan::Plan;
use project::{Project, Solution, cargo_in};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use survey::{Breakage, Survey};

/// Moves the problems to the archive, or back. If one cannot move, none does.
pub fn relocate(arguments: &[String], is_restoring: bool) -> Result<()> {
    let project = find_fork()?;
    let chosen = choose(&project, arguments, is_restoring)?;
    let plan = Plan::new(&project, &chosen, is_restoring)?;
    let survey = Survey::take(&plan)?;
    let copies = survey.files_to_copy()?;
    let mut crates = Crates::named_in(&plan, &survey.moving_files())?;

    let mut journal = Journal::default();
    if let Err(fault) = carry_out(&plan, &survey, &copies, &mut crates, &mut journal) {
        journal.undo().with_context(|| format!("{fault:#}; and the move could not be undone"))?;
        bail!("{fault:#}; nothing was moved");
    }
    let verb = if is_restoring { "restored" } else { "archived" };
    for solution in &chosen {
        writeln!(io::stdout(), "{verb} {}", solution.name)?;
    }
    for file in copies {
        let (from, to) = (project.relative(&file), project.relative(&plan.destination(&file)));
        writeln!(io::stdout(), "copied {} to {}", from.display(), to.display())?;
    }
    for warning in survey.warnings().iter().chain(&crates.differences()).chain(&crates.notes) {
        announce("warning", AnsiColor::Yellow, warning);
    }
    Ok(())
}

fn carry_out(
    plan: &Plan,
    survey: &Survey,
    copies: &[PathBuf],
    crates: &mut Crates,
    journal: &mut Journal,
) -> Result<()> {
    journal.remember(&plan.project.root().join("Cargo.lock"))?;
    if !plan.is_restoring {
        package::prepare(plan.project, journal)?;
        crates.add_to_archive(journal)?;
    }
    for file in copies {
        journal.copy(file, &plan.destination(file))?;
    }
    for part in &plan.parts {
        journal.rename(part, &plan.destination(part))?;
    }
    let mut breakage = survey.breakage()?;
    // A macro of the lib may use a crate that the problem's own files do not name.
    while let Some(Breakage { errors, .. }) = &breakage
        && crates.include(quoted_in(errors))
        && !plan.is_restoring
    {
        crates.add_to_archive(journal)?;
        breakage = survey.breakage()?;
    }
    let Some(breakage) = breakage else { return Ok(()) };
    let mut reasons = crates.differences();
    reasons.push(breakage.first_error());
    Err(anyhow!("{} would no longer compile: {}", breakage.file.display(), reasons.join("; ")))
}

/// The words that rustc's messages put between backticks.
fn quoted_in(errors: &str) -> BTreeSet<String> {
    errors.lines().flat_map(|line| line.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

/// Whether the samples and tests of every archived problem pass.
pub fn test() -> Result<bool> {
    let project = find_fork()?;
    let archive = project.archive().context("nothing is archived yet")?;
    let mut cargo = cargo_in(project.root(), "test");
    cargo.args(["--no-fail-fast", "--package", &archive.id.repr]);
    Ok(cargo.status().context("cannot run cargo")?.success())
}

fn find_fork() -> Result<Project> {
    let project = Project::find()?;
    ensure!(
        project.is_fork(),
        "archiving works only in a fork of the tools' own workspace; here, move finished problems \
         to a package of their own"
    );
    Ok(project)
}

fn choose<'a>(
    project: &'a Project,
    arguments: &[String],
    is_restoring: bool,
) -> Result<Vec<Solution<'a>>> {
    let mut chosen = Vec::new();
    for given in project.expand(arguments)? {
        let solution = project.solution(&given)?;
        let name = solution.name;
        ensure!(
            solution.is_archived || solution.home() == project.root(),
            "`{name}` is in the package {}; only problems of the top package can be archived",
            solution.package.name
        );
        let is_twin = |it: Solution| it.name == name && it.is_archived != solution.is_archived;
        ensure!(
            !project.solutions().any(is_twin),
            "`{name}` is both active and archived; rename one"
        );
        match (solution.is_archived, is_restoring) {
            (true, false) => bail!("`{name}` is archived already; --restore brings it back"),
            (false, true) => bail!("`{name}` is not archived"),
            _ if chosen.iter().any(|other: &Solution| other.id == solution.id) => {}
            _ => chosen.push(solution),
        }
    }
    Ok(chosen)
}
