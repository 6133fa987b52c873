//! Building through cargo: the programs, what the compiler said, and the files that went in.

mod built_from;
mod cargo;
mod dep_info;
mod diagnostics;
#[cfg(test)]
mod tests;

pub use cargo::cargo_in;
pub use diagnostics::Diagnostics;

use crate::{Project, Solution};
use anyhow::Result;
use cargo::Messages;
use cargo_metadata::{Package, PackageId, Target};
use judge::Problem;
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Microsoft's linker reads flags from the variable `LINK`, and lets a project's own flags win.
const WINDOWS_STACK: &str = "/STACK:268435456";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// What a site runs.
    Release,
    /// What `cargo run` builds, but always with overflow checks, debug assertions and line numbers.
    Checked,
}

/// What cargo made of some targets.
#[derive(Default)]
pub struct Build {
    pub diagnostics: Diagnostics,
    outcomes: Vec<Outcome>,
}

struct Outcome {
    target: Target,
    compiles: bool,
    program: Option<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Build {
    pub fn compiles(&self, target: &Target) -> bool {
        self.outcome(target).is_some_and(|outcome| outcome.compiles)
    }

    /// The program of `target`, or `None` if the target does not compile.
    pub fn program(&self, target: &Target) -> Option<&Path> {
        self.outcome(target)?.program.as_deref()
    }

    /// The absolute paths of the files that `target` is built from. If the target does not compile,
    /// these are all that can be known.
    ///
    /// After [`Project::compile`] they include the lib, path dependencies, the inputs of build
    /// scripts, the manifests and the lock file. After [`Project::check`] they are only the files
    /// of the target's own crate: its root, its modules and what those include.
    pub fn built_from(&self, target: &Target) -> BTreeSet<PathBuf> {
        self.outcome(target).map(|outcome| outcome.files.clone()).unwrap_or_default()
    }

    fn outcome(&self, target: &Target) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| cargo::is_same(&outcome.target, target))
    }
}

impl Project {
    /// Builds `solutions` as they are on disk, and prints nothing but a line of progress.
    ///
    /// Cargo gives binaries of the same name one path, even if they are in two packages. So use the
    /// programs of one package before you compile the next.
    pub fn compile(&self, solutions: &[Solution], profile: Profile) -> Result<Build> {
        let mut by_package: BTreeMap<&PackageId, Vec<&Target>> = BTreeMap::new();
        for solution in solutions {
            by_package.entry(&solution.package.id).or_default().push(solution.target);
        }
        let mut build = Build::default();
        for (package, targets) in by_package {
            self.compile_binaries(&self.metadata[package], &targets, profile, &mut build)?;
        }
        Ok(build)
    }

    /// Makes `problem` ready to judge, by building its checker and interactor if they are in Rust.
    /// Their compile errors go to stderr.
    pub fn build_helpers(
        &self,
        solution: Solution,
        problem: &mut Problem,
        profile: Profile,
    ) -> Result<()> {
        problem.build_helpers(|names| {
            // A `[[bin]]` may give `src/bin/NAME.rs` another name than NAME.
            let mut targets: BTreeMap<&str, &Target> = BTreeMap::new();
            for name in names {
                let file = solution.home().join("src").join("bin").join(format!("{name}.rs"));
                let is_wanted = |target: &&Target| target.is_bin() && target.src_path == file;
                if let Some(target) = solution.package.targets.iter().find(is_wanted) {
                    targets.insert(name, target);
                }
            }
            let mut build = Build::default();
            let wanted: Vec<&Target> = targets.values().copied().collect();
            self.compile_binaries(solution.package, &wanted, profile, &mut build)?;
            anstream::eprint!("{}", build.diagnostics.errors());
            let mut programs: BTreeMap<String, PathBuf> = BTreeMap::new();
            for (name, target) in targets {
                if let Some(program) = build.program(target) {
                    programs.insert(name.to_owned(), program.to_owned());
                }
            }
            Ok(programs)
        })
    }

    /// Type-checks targets of any kind, and prints nothing but a line of progress.
    pub fn check(&self, targets: &[(&Package, &Target)]) -> Result<Build> {
        let mut build = Build::default();
        for package in &self.metadata.packages {
            let own = targets.iter().filter(|(owner, _)| owner.id == package.id);
            let own: Vec<&Target> = own.map(|&(_, target)| target).collect();
            if own.is_empty() {
                continue;
            }
            let mut cargo = self.cargo_for("check", package, &own);
            let messages = self.run_on_current_files(&mut cargo, "checking")?;
            for target in own {
                let built = messages.built(target);
                build.outcomes.push(Outcome {
                    target: target.clone(),
                    compiles: built.is_some(),
                    program: None,
                    files: match built {
                        Some(built) => built.files.clone(),
                        None => dep_info::of_broken_crate(self.root(), target),
                    },
                });
            }
            build.diagnostics.add(messages);
        }
        Ok(build)
    }

    /// Builds the one binary of a package that lies outside the workspace, into the workspace's
    /// target folder. The compiler's errors go to stderr, and then there is no program.
    pub fn compile_outside(&self, manifest: &Path) -> Result<Option<PathBuf>> {
        let mut cargo = self.reporting_cargo("build");
        cargo.arg("--manifest-path").arg(manifest);
        cargo.arg("--target-dir").arg(&self.metadata.target_directory);
        let messages = self.run_on_current_files(&mut cargo, "building")?;
        let program = messages.built.iter().find_map(|built| built.artifact.executable.clone());
        let mut diagnostics = Diagnostics::default();
        diagnostics.add(messages);
        anstream::eprint!("{}", diagnostics.errors());
        Ok(program.map(PathBuf::from))
    }

    fn compile_binaries(
        &self,
        package: &Package,
        targets: &[&Target],
        profile: Profile,
        build: &mut Build,
    ) -> Result<()> {
        let step = match targets {
            [] => return Ok(()),
            [target] => format!("building {}", target.name),
            _ => format!("building {} problems", targets.len()),
        };
        let run = |targets: &[&Target]| -> Result<Messages> {
            let mut cargo = self.cargo_for("build", package, targets);
            choose_profile(&mut cargo, package, profile);
            self.run_on_current_files(&mut cargo, &step)
        };
        let messages = run(targets)?;
        // Cargo lists a binary's files only after a build in which everything compiled.
        let mut sound = targets.to_vec();
        sound.retain(|target| messages.built(target).is_some());
        let needs_second_run = !messages.is_success && !sound.is_empty();
        let second_run = needs_second_run.then(|| run(&sound)).transpose()?;

        for target in targets {
            let built = second_run.as_ref().unwrap_or(&messages).built(target);
            let program = built.and_then(|built| built.artifact.executable.clone());
            build.outcomes.push(Outcome {
                target: (*target).clone(),
                compiles: built.is_some(),
                program: program.map(PathBuf::from),
                files: self.list_and_record(package, target, built, &messages),
            });
        }
        build.diagnostics.add(messages);
        Ok(())
    }

    fn cargo_for(&self, subcommand: &str, package: &Package, targets: &[&Target]) -> Command {
        let mut cargo = self.reporting_cargo(subcommand);
        cargo.arg(format!("--package={}", package.id));
        cargo.args(targets.iter().map(|target| flag_for(target)));
        if cfg!(windows) && env::var_os("LINK").is_none() {
            cargo.env("LINK", WINDOWS_STACK);
        }
        cargo
    }
}

fn flag_for(target: &Target) -> String {
    let kind = if target.is_bin() {
        "bin"
    } else if target.is_test() {
        "test"
    } else if target.is_bench() {
        "bench"
    } else if target.is_example() {
        "example"
    } else {
        return "--lib".to_owned();
    };
    format!("--{kind}={}", target.name)
}

/// Where `dev` has the checks already, these settings change nothing, and `cargo run` shares the
/// build.
fn choose_profile(cargo: &mut Command, package: &Package, profile: Profile) {
    if profile == Profile::Release {
        cargo.arg("--release");
        return;
    }
    let line_numbers = format!("package.\"{}\".debug=\"line-tables-only\"", package.name);
    for setting in ["overflow-checks=true", "debug-assertions=true", &line_numbers] {
        cargo.arg(format!("--config=profile.dev.{setting}"));
    }
}
