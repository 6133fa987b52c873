//! `cargo archive`: moving problems between the package at the root and the archive.
//!
//! Whatever could break is refused before anything moves. Then each part moves by one rename, and a
//! solution last. So an interruption loses nothing, and the same command finishes the move.

mod crates;
mod package;
mod plan;
mod sources;

use crate::warn;
use anyhow::{Context, Result, ensure};
use crates::Crates;
use plan::Plan;
use project::{Project, Solution, cargo_in, replace_file};
use sources::Sources;
use std::fs;
use std::io::{self, Write};

/// Move finished problems to archive/, which plain cargo commands do not build
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  cargo archive cf_954_a cf_954_b     with their samples and tests
  cargo archive "cf_954_*"            a whole contest
  cargo archive --restore cf_954_a    bring one back
  cargo archive --test                test all that are archived"#)]
pub struct Arguments {
    /// The problems, by name or by path; `*` and `?` are wildcards
    #[arg(value_name = "NAME", required_unless_present = "test")]
    names: Vec<String>,
    /// Move them back from the archive
    #[arg(long)]
    restore: bool,
    /// Run the samples and tests of every archived problem
    #[arg(long, exclusive = true)]
    test: bool,
}

impl Arguments {
    pub fn run(&self) -> Result<bool> {
        let project = Project::find(&[])?;
        ensure!(
            project.is_fork(),
            "archiving works only in a fork of the tools' own workspace; here, move finished problems \
             to a package of their own"
        );
        if !self.test {
            return self.relocate(&project).map(|()| true);
        }
        let archive = project.archive().context("nothing is archived yet")?;
        let mut cargo = cargo_in(project.root(), "test");
        cargo.args(["--no-fail-fast", "--package", &archive.id.repr]);
        Ok(cargo.status().context("cannot run cargo")?.success())
    }

    fn relocate(&self, project: &Project) -> Result<()> {
        let chosen = self.choose(project)?;
        let plan = Plan::new(project, &chosen, self.restore)?;
        let sources = Sources::survey(&plan)?;
        let crates = Crates::needed_by(&plan, &sources.files)?;

        if !self.restore {
            package::prepare(project)?;
            crates.add_to_archive()?;
        }
        for file in &sources.copies {
            replace_file(&plan.destination(file), fs::read(file)?)?;
            let (from, to) = (plan.shown(file), plan.shown(plan.destination(file)));
            writeln!(io::stdout(), "copied {from} to {to}")?;
        }
        for part in &plan.parts {
            let to = plan.destination(part);
            let cannot_move = || {
                let (from, to) = (plan.shown(part), plan.shown(&to));
                format!("cannot move {from} to {to} (the same command finishes the move)")
            };
            fs::create_dir_all(to.with_file_name("")).with_context(cannot_move)?;
            fs::rename(part, &to).with_context(cannot_move)?;
        }
        let verb = if self.restore { "restored" } else { "archived" };
        for solution in &chosen {
            writeln!(io::stdout(), "{verb} {}", solution.name)?;
        }
        for file in &sources.broken {
            warn(&format!("{} did not compile before the move", plan.shown(file)));
        }
        Ok(())
    }

    /// The named problems that still have to move.
    fn choose<'a>(&self, project: &'a Project) -> Result<Vec<Solution<'a>>> {
        let (mut chosen, mut done) = (Vec::<Solution>::new(), String::new());
        for given in project.expand(&self.names, self.restore)? {
            let solution = project.solution(&given)?;
            let name = solution.name;
            ensure!(
                solution.target.is_bin()
                    && (solution.is_archived || solution.home() == project.root()),
                "`{name}` is no binary of the top package, so it cannot be archived"
            );
            let is_twin = |it: Solution| it.name == name && it.is_archived != solution.is_archived;
            ensure!(
                !project.solutions().any(is_twin),
                "`{name}` is both active and archived; rename one"
            );
            if solution.is_archived != self.restore {
                name.clone_into(&mut done);
            } else if chosen.iter().all(|other| other.id != solution.id) {
                chosen.push(solution);
            }
        }
        let why = if self.restore {
            "not archived"
        } else {
            "archived already; --restore brings it back"
        };
        ensure!(!chosen.is_empty(), "`{done}` is {why}");
        Ok(chosen)
    }
}
