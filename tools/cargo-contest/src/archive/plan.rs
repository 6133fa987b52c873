//! What moves where, and the refusals that need no compiler.

use anyhow::{Result, bail, ensure};
use project::{ARCHIVE, Project, Solution, files_in};
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

pub struct Plan<'a> {
    pub project: &'a Project,
    pub chosen: &'a [Solution<'a>],
    pub is_restoring: bool,
    /// The folder of the package that the problems leave.
    pub from: PathBuf,
    /// The folder of the package that the problems go to.
    pub to: PathBuf,
    /// The files and folders that move, in order.
    pub parts: Vec<PathBuf>,
}

impl<'a> Plan<'a> {
    pub fn new(
        project: &'a Project,
        chosen: &'a [Solution<'a>],
        is_restoring: bool,
    ) -> Result<Plan<'a>> {
        let (top, archive) = (project.root().to_owned(), project.root().join(ARCHIVE));
        let (from, to) = if is_restoring { (archive, top) } else { (top, archive) };
        let mut plan = Plan { project, chosen, is_restoring, from, to, parts: Vec::new() };
        for solution in chosen {
            plan.check_helpers(solution)?;
            plan.check_manifest(solution)?;
            for part in solution.parts() {
                let destination = plan.destination(&part);
                ensure!(
                    destination.symlink_metadata().is_err(),
                    "{} is in the way; nothing was moved",
                    project.relative(&destination).display()
                );
                // Two problems may share a checker.
                if !plan.parts.contains(&part) {
                    plan.parts.push(part);
                }
            }
        }
        plan.check_tests_that_run_programs()?;
        Ok(plan)
    }

    pub fn moves(&self, file: &Path) -> bool {
        self.parts.iter().any(|part| file.starts_with(part))
    }

    /// The place in the other package that matches `path`.
    pub fn destination(&self, path: &Path) -> PathBuf {
        self.to.join(path.strip_prefix(&self.from).unwrap_or(path))
    }

    fn check_helpers(&self, solution: &Solution) -> Result<()> {
        for other in self.project.solutions() {
            let stays = self.chosen.iter().all(|moving| moving.id != other.id);
            if stays
                && other.package.id == solution.package.id
                && let Some(helper) = solution.helpers.iter().find(|it| other.helpers.contains(it))
            {
                bail!(
                    "`{}` shares {helper} with `{}`; move both at once",
                    solution.name,
                    other.name
                );
            }
        }
        Ok(())
    }

    fn check_manifest(&self, solution: &Solution) -> Result<()> {
        let path = solution.package.manifest_path.as_std_path();
        let manifest: Table = judge::read_toml(path)?;
        for kind in ["bin", "test"] {
            for entry in manifest.get(kind).and_then(Value::as_array).into_iter().flatten() {
                let name = entry.get("name").and_then(Value::as_str).unwrap_or_default();
                ensure!(
                    name != solution.name && solution.helpers.iter().all(|helper| helper != name),
                    "{} has a [[{kind}]] for `{name}`, which would be left behind; remove it first",
                    self.project.relative(path).display()
                );
            }
        }
        Ok(())
    }

    /// Cargo does not check a test again when a program that it names has gone, so this reads the
    /// text.
    fn check_tests_that_run_programs(&self) -> Result<()> {
        let files = ["tests", "benches"].map(|folder| files_in(&self.from.join(folder)));
        for file in files.iter().flatten().filter(|file| !self.moves(file)) {
            let text = fs::read_to_string(file).unwrap_or_default();
            for Solution { name, .. } in self.chosen {
                let program = format!("env!(\"CARGO_BIN_EXE_{name}\")");
                let optional = format!("option_{program}");
                ensure!(
                    text.matches(&program).count() == text.matches(&optional).count(),
                    "{} uses `{name}`, and would not compile without it",
                    self.project.relative(file).display()
                );
            }
        }
        Ok(())
    }
}
