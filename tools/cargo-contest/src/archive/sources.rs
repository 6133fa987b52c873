//! Which files the problems are built from, by the compiler's lists, and what a move does to them.

use super::package::is_shared_test_module;
use super::plan::Plan;
use anyhow::{Result, anyhow, bail, ensure};
use cargo_metadata::{Package, Target};
use project::{ARCHIVE, CrateFiles, files_in, folder_of};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Sources {
    /// Every file of the moving targets, with the modules that a `cfg` leaves out.
    pub files: BTreeSet<PathBuf>,
    /// The files that the problems need but do not own, such as a `mod common;`. Other problems may
    /// need them too, so the other package gets copies.
    pub copies: BTreeSet<PathBuf>,
    /// The moving targets that do not compile.
    pub broken: Vec<PathBuf>,
}

impl Sources {
    pub fn survey(plan: &Plan) -> Result<Sources> {
        let project = plan.project;
        let mut sources = Sources::default();
        for package in project.root_package().into_iter().chain(project.archive()) {
            let mut targets: Vec<&Target> = package.targets.iter().collect();
            targets.retain(|target| !target.is_custom_build() && may_be_affected(target, plan));
            for (target, found) in targets.iter().zip(project.crate_files(package, &targets)?) {
                ensure!(
                    found.compiles || !target.is_lib(),
                    "the lib does not compile, so no move can be checked; `cargo check --lib` says why"
                );
                sources.add(plan, package, target.src_path.as_ref(), found)?;
            }
        }
        sources.files.extend(plan.parts.iter().flat_map(|part| files_in(part)));
        Ok(sources)
    }

    fn add(
        &mut self,
        plan: &Plan,
        package: &Package,
        root: &Path,
        found: CrateFiles,
    ) -> Result<()> {
        let moves = plan.moves(root);
        for file in found.files.iter().filter(|file| plan.moves(file) != moves && file.is_file()) {
            let (user, used) = (plan.shown(root), plan.shown(file));
            ensure!(
                moves,
                "{user} is built from {used}, and would not compile without it; move both at once, or \
                 put what they share in the lib"
            );
            let refusal = |why| anyhow!("{user} is built from {used}, {why}");
            if needs_copy(plan, package, file).map_err(refusal)? {
                self.copies.insert(file.clone());
            }
        }
        if moves {
            self.files.extend(found.files);
            if !found.compiles {
                self.broken.push(root.to_owned());
            }
        }
        Ok(())
    }
}

/// Whether a moving target needs a copy of `file`, which stays. The error says why none would do.
fn needs_copy(plan: &Plan, package: &Package, file: &Path) -> Result<bool> {
    let project = plan.project;
    let is_shared =
        |home: &Path| file.strip_prefix(home).is_ok_and(|it| is_shared_test_module(project, it));
    if is_shared(project.root()) || is_shared(folder_of(package)) {
        return Ok(false);
    }
    if !file.starts_with(&plan.from)
        || file.starts_with(project.root().join(ARCHIVE)) != plan.is_restoring
    {
        bail!(
            "which lies outside its package, so the path would no longer lead there; copy that file in"
        );
    }
    // A copy of a target's root, or of a file of a problem that stays, would be taken for one.
    let is_owned = package.targets.iter().any(|target| target.src_path == file)
        || project.solutions().any(|it| it.parts().iter().any(|part| file.starts_with(part)));
    ensure!(!is_owned, "which stays; move both at once, or put what they share in the lib");
    let copy = plan.destination(file);
    if copy.symlink_metadata().is_err() {
        return Ok(true);
    }
    ensure!(
        judge::read_lines(&copy)? == judge::read_lines(file)?,
        "but {} differs from it; make the two the same, or rename one",
        plan.shown(&copy)
    );
    Ok(false)
}

/// Checking hundreds of problems would take minutes. One that stays can be affected only
/// if it names a file, by `mod NAME;`, `#[path]` or an `include`.
fn may_be_affected(target: &Target, plan: &Plan) -> bool {
    let file = target.src_path.as_std_path();
    if plan.moves(file) || file.ends_with("main.rs") {
        return true;
    }
    let text = fs::read_to_string(file).unwrap_or_default();
    let is_module = |line: &str| line.contains("mod ") && line.contains(';');
    text.contains("include") || text.lines().any(is_module)
}
