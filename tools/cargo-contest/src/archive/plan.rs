//! What moves where, and the refusals that need no compiler.

use anyhow::{Result, bail, ensure};
use project::{ARCHIVE, Project, Solution, files_in, without_dots};
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value};
use walkdir::WalkDir;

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
            plan.check_manifest(solution)?;
            for part in solution.parts() {
                let destination = plan.destination(&part);
                let blocks = |it: &&Path| {
                    it.is_file() || *it == destination && it.symlink_metadata().is_ok()
                };
                if let Some(obstacle) = destination.ancestors().find(blocks) {
                    bail!("{} is in the way; nothing was moved", plan.shown(obstacle));
                }
                // Two problems may share a checker.
                if !plan.parts.contains(&part) {
                    plan.parts.push(part);
                }
            }
        }
        for solution in project.solutions() {
            plan.check_helpers(solution)?;
        }
        plan.check_links()?;
        plan.check_tests_that_run_programs()?;
        Ok(plan)
    }

    pub fn shown(&self, path: impl AsRef<Path>) -> String {
        self.project.relative(path.as_ref()).display().to_string()
    }

    pub fn moves(&self, file: &Path) -> bool {
        self.parts.iter().any(|part| file.starts_with(part))
    }

    /// The place in the other package that matches `path`.
    pub fn destination(&self, path: &Path) -> PathBuf {
        self.to.join(path.strip_prefix(&self.from).unwrap_or(path))
    }

    /// A checker or an interactor must stay on the side of its problem.
    fn check_helpers(&self, solution: Solution) -> Result<()> {
        let moves = self.moves(solution.source());
        let mut files = solution.parts();
        // Settings that cannot be read break nothing by moving.
        if let Ok(problem) = solution.problem() {
            let commands = problem.settings.helpers().join(" ");
            for file in problem.helper_files() {
                // A whole path still leads to its file after the problem has moved.
                let is_whole_path = commands.contains(&*file.to_string_lossy());
                if !(is_whole_path && moves && !self.moves(&file)) {
                    files.push(without_dots(&file));
                }
            }
        }
        if let Some(file) = files.iter().find(|file| self.moves(file) != moves) {
            bail!(
                "`{}` needs {}, and only one of the two would move; move all problems that share it at \
                 once, or give each a copy",
                solution.name,
                self.shown(file)
            );
        }
        Ok(())
    }

    /// A link must lead to the same file after the move.
    fn check_links(&self) -> Result<()> {
        let homes = [&self.from, &self.to];
        let folders =
            homes.into_iter().flat_map(|home| ["src", "samples", "tests"].map(|it| home.join(it)));
        for entry in folders.flat_map(WalkDir::new).flatten() {
            let link = entry.path();
            let Ok(written) = fs::read_link(link) else { continue };
            let target = without_dots(&link.with_file_name(&written));
            let is_kept = if written.is_absolute() {
                !self.moves(&target)
            } else {
                self.moves(link) == self.moves(&target)
            };
            ensure!(
                is_kept || !target.exists(),
                "the link {} would no longer lead to {}; move both at once, or replace the link by a copy",
                self.shown(link),
                self.shown(&target)
            );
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
                    self.shown(path)
                );
            }
        }
        Ok(())
    }

    /// A test that names a program does not compile without it.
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
                    self.shown(file)
                );
            }
        }
        Ok(())
    }
}
