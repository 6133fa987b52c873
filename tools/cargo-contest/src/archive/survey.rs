//! Asking the compiler which files the problems are built from, and whether a move broke any code.

use super::package::is_shared_test_module;
use super::plan::Plan;
use anyhow::{Result, bail, ensure};
use cargo_metadata::{Package, Target};
use project::{ARCHIVE, Project, files_in, folder_of};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The state before the move.
pub struct Survey<'a> {
    plan: &'a Plan<'a>,
    /// The targets that move, and those that the move may affect.
    targets: Vec<Checked<'a>>,
}

struct Checked<'a> {
    package: &'a Package,
    target: &'a Target,
    moves: bool,
    compiles: bool,
    files: BTreeSet<PathBuf>,
}

/// Code that compiled before the move, and no longer does.
pub struct Breakage {
    /// The target's root file before the move, as messages show it.
    pub file: PathBuf,
    /// What the compiler said, without colours.
    pub errors: String,
}

impl Breakage {
    pub fn first_error(&self) -> String {
        let line = self.errors.lines().next().unwrap_or_default();
        line.split_once(": ").map_or(line, |(_level, message)| message).to_owned()
    }
}

impl<'a> Survey<'a> {
    pub fn take(plan: &'a Plan<'a>) -> Result<Survey<'a>> {
        let project = plan.project;
        let mut wanted = Vec::new();
        for package in project.root_package().into_iter().chain(project.archive()) {
            for target in package.targets.iter().filter(|it| !it.is_custom_build()) {
                if folder_of(package) == project.root() || may_be_affected(target, plan) {
                    wanted.push((package, target));
                }
            }
        }
        let build = project.check(&wanted)?;
        let mut targets = Vec::new();
        for (package, target) in wanted {
            let compiles = build.compiles(target);
            ensure!(
                compiles || !target.is_lib(),
                "the lib does not compile, so no move can be checked; `cargo check --lib` says why"
            );
            let moves = plan.moves(target.src_path.as_std_path());
            targets.push(Checked {
                package,
                target,
                moves,
                compiles,
                files: build.built_from(target),
            });
        }
        let survey = Survey { plan, targets };
        survey.check_targets_that_stay()?;
        Ok(survey)
    }

    fn shown(&self, path: impl AsRef<Path>) -> String {
        self.plan.project.relative(path.as_ref()).display().to_string()
    }

    fn moving(&self) -> impl Iterator<Item = &Checked<'a>> {
        self.targets.iter().filter(|checked| checked.moves)
    }

    fn check_targets_that_stay(&self) -> Result<()> {
        for staying in self.targets.iter().filter(|checked| !checked.moves) {
            if let Some(file) = staying.files.iter().find(|file| self.plan.moves(file)) {
                bail!(
                    "{} is built from {}, and would not compile without it; move both at once, or \
                     put what they share in the lib",
                    self.shown(&staying.target.src_path),
                    self.shown(file)
                );
            }
        }
        Ok(())
    }

    /// Every file that a moving target is built from, with the modules that a `cfg` leaves out.
    pub fn moving_files(&self) -> BTreeSet<PathBuf> {
        let mut files: BTreeSet<PathBuf> = self.moving().flat_map(|it| it.files.clone()).collect();
        files.extend(self.plan.parts.iter().flat_map(|part| files_in(part)));
        files
    }

    /// The files that the problems need but do not own, such as a `mod common;`. Other problems may
    /// need them too, so the other package gets copies.
    pub fn files_to_copy(&self) -> Result<Vec<PathBuf>> {
        let plan = self.plan;
        let archive = plan.project.root().join(ARCHIVE);
        let mut copies: BTreeSet<PathBuf> = BTreeSet::new();
        for user in self.moving() {
            for file in user.files.iter().filter(|file| !plan.moves(file)) {
                // Whether a path to a file outside the package still leads there, the check tells.
                let Ok(inside) = file.strip_prefix(&plan.from) else { continue };
                if file.starts_with(&archive) != plan.is_restoring
                    || is_shared_test_module(plan.project, inside)
                    || !file.is_file()
                {
                    continue;
                }
                self.check_that_nobody_owns(file, user)?;
                let copy = plan.destination(file);
                if copy.symlink_metadata().is_err() {
                    copies.insert(file.clone());
                    continue;
                }
                ensure!(
                    judge::read_lines(&copy)? == judge::read_lines(file)?,
                    "{} is built from {}, but {} differs from it; make the two the same, or rename one",
                    self.shown(&user.target.src_path),
                    self.shown(file),
                    self.shown(&copy)
                );
            }
        }
        Ok(copies.into_iter().collect())
    }

    /// A copy of a target's root, or of a file of a problem that stays, would be taken for one.
    fn check_that_nobody_owns(&self, file: &Path, user: &Checked) -> Result<()> {
        let holds = |part: &PathBuf| file.starts_with(part);
        let is_owned = user.package.targets.iter().any(|target| target.src_path == file)
            || self.plan.project.solutions().any(|it| it.parts().iter().any(holds));
        ensure!(
            !is_owned,
            "{} is built from {}, which stays; move both at once, or put what they share in the lib",
            self.shown(&user.target.src_path),
            self.shown(file)
        );
        Ok(())
    }

    /// Checks again, after the move, every target that compiled before it.
    pub fn breakage(&self) -> Result<Option<Breakage>> {
        let project = Project::find()?;
        let mut wanted = Vec::new();
        let sound: Vec<&Checked> = self.targets.iter().filter(|it| it.compiles).collect();
        for before in &sound {
            let mut home = folder_of(before.package);
            let mut file: PathBuf = before.target.src_path.clone().into();
            if before.moves {
                (home, file) = (&self.plan.to, self.plan.destination(&file));
            }
            let package = project.packages().into_iter().find(|it| folder_of(it) == home);
            let mut targets = package.iter().flat_map(|package| &package.targets);
            let target = targets.find(|it| it.src_path == file && it.name == before.target.name);
            let (Some(package), Some(target)) = (package, target) else {
                bail!("cargo would not find {}", self.shown(&file));
            };
            wanted.push((package, target));
        }
        let build = project.check(&wanted)?;
        let broken = wanted.iter().position(|(_, target)| !build.compiles(target));
        Ok(broken.map(|index| Breakage {
            file: project.relative(sound[index].target.src_path.as_std_path()),
            errors: anstream::adapter::strip_str(&build.diagnostics.errors()).to_string(),
        }))
    }

    pub fn warnings(&self) -> Vec<String> {
        let broken = self.moving().filter(|checked| !checked.compiles);
        let warning = |checked: &Checked| {
            format!("{} did not compile before the move", self.shown(&checked.target.src_path))
        };
        broken.map(warning).collect()
    }
}

/// Checking hundreds of archived problems would take minutes. One that stays can be affected only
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
