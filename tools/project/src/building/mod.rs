//! Building through cargo: the programs, what the compiler said, and the files that went in.

mod cargo;
mod dep_info;
mod diagnostics;
mod features;
mod side_program;
#[cfg(test)]
mod tests;

pub use cargo::{Messages, advice_on_toolchain, cargo_in, ensure_disk_has_room};
pub use dep_info::without_dots;
pub use diagnostics::Diagnostics;
pub use features::{default_features, stand_in_for_rustc};

use crate::manifest::package_name;
use crate::{Progress, Project, Solution, files_in};
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Package, Target};
use judge::process::Scratch;
use judge::{Checked, Problem};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Microsoft's linker reads flags from the variable `LINK`, and lets a project's own flags win.
const WINDOWS_STACK: &str = "/STACK:268435456";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// What a site runs.
    Release,
    /// What `cargo run` builds, but always with overflow checks, debug assertions and line numbers.
    Checked,
}

/// What cargo made of one target.
pub struct Build {
    /// This is `None` if the target does not compile. The file lasts as long as the [`Project`].
    pub program: Option<PathBuf>,
    pub diagnostics: Diagnostics,
    /// The absolute paths of all that the target is built from: its modules and includes, the lib,
    /// path dependencies, the inputs of build scripts, the manifests and the lock file.
    pub files: BTreeSet<PathBuf>,
}

/// The files of one crate: its root, its modules and what those include.
pub struct CrateFiles {
    pub files: BTreeSet<PathBuf>,
    pub compiles: bool,
}

impl Solution<'_> {
    /// Builds the solution as it is on disk, and prints nothing but a line of progress.
    pub fn compile(&self, profile: Profile) -> Result<Build> {
        if self.is_loose {
            return self.compile_aside("loose", self.target.src_path.as_std_path(), profile);
        }
        self.project.compile(self.package, self.target, profile)
    }

    /// The build with the checks on, if that compiles.
    pub fn checked(&self) -> Result<Option<Checked>> {
        let (root, source) = (self.project.root().to_owned(), self.source().to_owned());
        Ok(self.compile(Profile::Checked)?.program.map(|program| Checked { program, root, source }))
    }

    /// Makes `problem` ready to judge, by building its checker and interactor if they are in Rust.
    /// Their compile errors go to stderr. Returns the files that they are built from.
    pub fn build_helpers(&self, problem: &mut Problem, profile: Profile) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        problem.build_helpers(|source| {
            // A `[[bin]]` may give `src/bin/NAME.rs` another name than NAME.
            let is_wanted = |target: &&Target| target.is_bin() && target.src_path == source;
            let Some(target) = self.package.targets.iter().find(is_wanted) else { return Ok(None) };
            let build = self.project.compile(self.package, target, profile)?;
            anstream::eprint!("{}", build.diagnostics.errors.concat());
            files.extend(build.files);
            Ok(build.program)
        })?;
        Ok(files)
    }
}

impl Project {
    /// Builds solutions of one package at the same time, so that [`Solution::compile`] is quick.
    pub fn compile_ahead(&self, solutions: &[Solution], profile: Profile) -> Result<()> {
        let targets: Vec<&Target> =
            solutions.iter().filter(|it| !it.is_loose).map(|it| it.target).collect();
        if targets.len() > 1 {
            let _progress = Progress::start(format!("building {} problems", targets.len()));
            let (package, flags) = (solutions[0].package, targets.into_iter().map(flag_for));
            let mut cargo = self.cargo_for("build", &package.manifest_path, profile);
            features::turn_off(cargo.args(flags), package)?;
            self.run_on_current_files(&mut cargo)?;
        }
        Ok(())
    }

    /// Asks the compiler for the files of each of `targets`, which may be of any kind.
    pub fn crate_files(&self, package: &Package, targets: &[&Target]) -> Result<Vec<CrateFiles>> {
        if targets.is_empty() {
            return Ok(Vec::new());
        }
        let _progress = Progress::start("checking");
        let mut cargo = self.cargo_for("check", &package.manifest_path, Profile::Checked);
        cargo.arg("--keep-going").args(targets.iter().copied().map(flag_for));
        let messages = self.run_on_current_files(&mut cargo)?;
        let files_of = |&target: &&Target| {
            let is_its = |it: &Target| it.src_path == target.src_path && it.name == target.name;
            let artifact = messages.artifacts.iter().find(|artifact| is_its(&artifact.target));
            let files = match artifact {
                Some(artifact) => self.sources_of(artifact),
                None => dep_info::of_broken_crate(self.root(), target),
            };
            CrateFiles { files, compiles: artifact.is_some() }
        };
        Ok(targets.iter().map(files_of).collect())
    }

    fn compile(&self, package: &Package, target: &Target, profile: Profile) -> Result<Build> {
        let mut cargo = self.cargo_for("build", &package.manifest_path, profile);
        features::turn_off(cargo.arg(flag_for(target)), package)?;
        let mut build = self.build(&mut cargo, &target.name)?;
        build.files.insert(package.manifest_path.clone().into());
        Ok(build)
    }

    /// Runs `cargo`, which builds one program.
    fn build(&self, cargo: &mut Command, name: &str) -> Result<Build> {
        let _progress = Progress::start(format!("building {name}"));
        let messages = self.run_on_current_files(cargo)?;
        let mut files = BTreeSet::from(["Cargo.toml", "Cargo.lock"].map(|it| self.root().join(it)));
        for artifact in local_artifacts(&messages) {
            files.insert(artifact.manifest_path.clone().into());
            files.extend(self.sources_of(artifact));
        }
        let mut broken = BTreeSet::new();
        for CompilerMessage { target, message, .. } in &messages.from_compiler {
            if message.level == DiagnosticLevel::Error {
                if broken.insert(&target.src_path) {
                    files.extend(dep_info::of_broken_crate(self.root(), target));
                }
                // After some syntax errors rustc lists nothing, but the error names its file.
                let spans =
                    message.spans.iter().filter(|it| it.is_primary && it.expansion.is_none());
                files.extend(spans.map(|span| without_dots(&self.root().join(&span.file_name))));
            }
        }
        let program = messages.artifacts.iter().rev().find_map(|it| it.executable.clone());
        Ok(Build {
            program: program.map(|it| self.keep(it.as_ref())).transpose()?,
            diagnostics: Diagnostics::of(messages),
            files,
        })
    }

    /// Gives `program` a path of its own. A later build may replace or remove the one that cargo gave.
    fn keep(&self, program: &Path) -> Result<PathBuf> {
        let folder = Scratch::inside(self.metadata.target_directory.as_ref())?;
        let kept = folder.path().join(program.file_name().unwrap_or_default());
        // On Windows, a link to a program that runs would block the next build.
        if cfg!(windows) || fs::hard_link(program, &kept).is_err() {
            fs::copy(program, &kept)
                .with_context(|| format!("cannot copy {}", program.display()))?;
        }
        self.scratches.lock().expect("no panic").push(folder);
        Ok(kept)
    }

    fn cargo_for(&self, subcommand: &str, manifest: impl AsRef<Path>, profile: Profile) -> Command {
        let mut cargo = cargo_in(self.root(), subcommand);
        cargo.args(["--quiet", "--message-format=json-diagnostic-rendered-ansi"]);
        cargo.arg("--manifest-path").arg(manifest.as_ref());
        // A package outside the workspace shares its target folder.
        cargo.env("CARGO_TARGET_DIR", &self.metadata.target_directory);
        // The paths in rustc's lists start at the root. With this, those in cargo's lists do too.
        cargo.env("CARGO_BUILD_DEP_INFO_BASEDIR", self.root());
        if cfg!(windows) && env::var_os("LINK").is_none() {
            cargo.env("LINK", WINDOWS_STACK);
        }
        if profile == Profile::Release {
            cargo.arg("--release");
        } else {
            // Where `dev` has these already, they change nothing, and `cargo run` shares the build.
            cargo.env("CARGO_PROFILE_DEV_OVERFLOW_CHECKS", "true");
            cargo.env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "true");
            // Another project may pin a cargo before 1.71, which refuses "line-tables-only".
            let debug = if self.is_fork() { "line-tables-only" } else { "2" };
            cargo.env("CARGO_PROFILE_DEV_DEBUG", debug);
        }
        cargo
    }

    /// Runs `cargo`, and runs it again if it overlooked a file that was replaced by an older one.
    fn run_on_current_files(&self, cargo: &mut Command) -> Result<Messages> {
        let messages = Messages::of(cargo)?;
        if !self.has_outdated(&messages) {
            return Ok(messages);
        }
        // A new time on the source would do too, but it would look like a save.
        let names = local_artifacts(&messages).flat_map(|it| package_name(&it.manifest_path));
        let packages: BTreeSet<String> = names.map(|name| format!("--package={name}")).collect();
        // Either profile may be affected, and `cargo run` cannot notice.
        for profile in [&[][..], &["--release"]] {
            let mut clean = cargo_in(self.root(), "clean");
            clean.args(cargo.get_args().skip_while(|it| *it != "--manifest-path").take(2));
            clean.env("CARGO_TARGET_DIR", &self.metadata.target_directory);
            let output = clean.args(profile).args(&packages).output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        }
        let messages = Messages::of(cargo)?;
        // This call only records the files of the new build.
        self.has_outdated(&messages);
        Ok(messages)
    }

    /// This also records the files of each artifact, for the next call.
    fn has_outdated(&self, messages: &Messages) -> bool {
        let mut has_outdated = false;
        for artifact in local_artifacts(messages) {
            if let Some(output) = artifact.filenames.first() {
                let files = self.sources_of(artifact);
                has_outdated |=
                    judge::is_outdated(self.root(), &files, output.as_ref(), !artifact.fresh);
            }
        }
        has_outdated
    }

    /// What the artifact's dependency list names, without the files that the build itself made.
    fn sources_of(&self, artifact: &Artifact) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::from([artifact.target.src_path.clone().into()]);
        for path in dep_info::of_artifact(self.root(), artifact) {
            // A build script may name a whole folder as its input.
            files.extend(files_in(&path));
        }
        files.retain(|file| !self.is_generated(file));
        files
    }
}

/// The crates that compile, without those from a registry or from git.
fn local_artifacts(messages: &Messages) -> impl Iterator<Item = &Artifact> {
    messages.artifacts.iter().filter(|artifact| artifact.package_id.repr.contains("path+file:"))
}

fn flag_for(target: &Target) -> String {
    match target.kind.first() {
        Some(kind) if !target.is_lib() && !target.is_rlib() => format!("--{kind}={}", target.name),
        _ => "--lib".to_owned(),
    }
}
