//! Building through cargo: the programs, what the compiler said, and the files that went in.

mod advice;
mod cargo;
mod dep_info;
mod features;
mod side_program;

pub use cargo::{Messages, cargo_in};
pub use dep_info::without_dots;
pub use features::{default_features, stand_in_for_rustc};

use crate::manifest::package_name;
use crate::{Progress, Project, Solution, files_in};
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Package, Target};
use judge::process::Scratch;
use judge::{Checked, Problem, Record};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Microsoft's linker reads flags from the variable `LINK`, and lets a project's own flags win.
const WINDOWS_STACK: &str = "/STACK:268435456";
/// A solution is built without the crates that it does not name, if there are more than this.
const FEW_CRATES: usize = 8;
/// So many solutions are built sooner side by side, even with all crates.
const MANY_SOLUTIONS: usize = 50;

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

pub type Builds = BTreeMap<String, Build>;

/// What the compiler said. The texts have ANSI colours, so print them through `anstream`.
#[derive(Default)]
pub struct Diagnostics {
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
}

impl Diagnostics {
    pub fn in_full(&self) -> String {
        self.warnings.concat() + &self.errors.concat()
    }
}

/// The files of one crate: its root, its modules and what those include.
pub struct CrateFiles {
    pub files: BTreeSet<PathBuf>,
    pub compiles: bool,
}

impl Solution<'_> {
    /// Builds the solution as it is on disk, and prints nothing but a line of progress.
    pub fn compile(&self, profile: Profile) -> Result<Build> {
        let (file, unnamed) = (self.target.src_path.as_std_path(), self.unnamed_crates());
        let as_cargo_does = || match self.is_loose {
            true => self.compile_aside(file, &[], profile),
            false => self.project.compile(self.package, self.target, profile),
        };
        if !self.is_loose && unnamed.len() <= FEW_CRATES {
            let build = as_cargo_does();
            // If cargo has not even come to the solution, the fault may be in a crate that it never uses.
            if unnamed.is_empty() || build.as_ref().is_ok_and(|it| it.files.contains(file)) {
                return build;
            }
        }
        let build = self.compile_aside(file, &unnamed, profile)?;
        // A module or a macro may need a crate that the solution's own text does not name.
        let lacks_crate = build.diagnostics.errors.iter().any(|error| error.contains(" crate"));
        if lacks_crate && !unnamed.is_empty() { as_cargo_does() } else { Ok(build) }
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
    /// Builds solutions of one package in one run of cargo. Gives the builds that have a program,
    /// by their solutions' ids. Any fault shows when the others are built alone.
    pub fn compile_together(&self, solutions: &[Solution], profile: Profile) -> Result<Builds> {
        let is_worth_all = |it: &Solution| {
            solutions.len() > MANY_SOLUTIONS || it.unnamed_crates().len() <= FEW_CRATES
        };
        let solutions =
            Vec::from_iter(solutions.iter().filter(|it| !it.is_loose && is_worth_all(it)));
        let [first, _, ..] = solutions[..] else { return Ok(Builds::new()) };
        let _progress = Progress::start(format!("building {} problems", solutions.len()));
        let messages = self
            .build_targets(first.package, solutions.iter().map(|it| it.target), profile)
            .unwrap_or_default();
        let mut builds = Builds::new();
        for solution in solutions {
            if messages.artifacts.iter().any(|it| it.target.src_path == solution.target.src_path) {
                builds.insert(solution.id.to_owned(), self.build_from(&messages, solution.name)?);
            }
        }
        Ok(builds)
    }

    /// Asks the compiler for the files of each of `targets`, which may be of any kind.
    pub fn crate_files(&self, package: &Package, targets: &[&Target]) -> Result<Vec<CrateFiles>> {
        if targets.is_empty() {
            return Ok(Vec::new());
        }
        let _progress = Progress::start("checking");
        let mut cargo = self.cargo_for("check", &package.manifest_path, Profile::Checked);
        cargo.arg("--keep-going").args(targets.iter().copied().map(flag_for));
        let messages = self.run_on_current_files(package.manifest_path.as_ref(), &mut cargo)?;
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
        let _progress = Progress::start(format!("building {}", target.name));
        let mut build =
            self.build_from(&self.build_targets(package, [target], profile)?, &target.name)?;
        build.files.insert(package.manifest_path.clone().into());
        Ok(build)
    }

    fn build_targets<'a>(
        &self,
        package: &Package,
        targets: impl IntoIterator<Item = &'a Target>,
        profile: Profile,
    ) -> Result<Messages> {
        let mut cargo = self.cargo_for("build", &package.manifest_path, profile);
        features::turn_off(cargo.args(targets.into_iter().map(flag_for)), package)?;
        self.run_on_current_files(package.manifest_path.as_ref(), &mut cargo)
    }

    /// What `messages` say of the program `name` and of the crates that it is built on.
    fn build_from(&self, messages: &Messages, name: &str) -> Result<Build> {
        let is_part = |it: &Target| it.name == name || !it.is_bin() && !it.is_example();
        let mut files = BTreeSet::from([self.root().join("Cargo.toml"), self.lock_file()]);
        let mut program = None;
        for artifact in local_artifacts(messages).filter(|it| is_part(&it.target)) {
            files.insert(artifact.manifest_path.clone().into());
            files.extend(self.sources_of(artifact));
            program = artifact.executable.as_ref().or(program);
        }
        let (mut diagnostics, mut broken) = (Diagnostics::default(), BTreeSet::new());
        for CompilerMessage { target, message, .. } in
            messages.from_compiler.iter().filter(|it| is_part(&it.target))
        {
            let text = message.rendered.clone().unwrap_or(message.message.clone());
            if message.level == DiagnosticLevel::Warning {
                diagnostics.warnings.push(text);
            } else if matches!(message.level, DiagnosticLevel::Error | DiagnosticLevel::Ice) {
                diagnostics.errors.push(advice::amend(text, self.root()));
                let has_place = !message.spans.is_empty() || message.code.is_some();
                if has_place && broken.insert(&target.src_path) {
                    files.extend(dep_info::of_broken_crate(self.root(), target));
                }
                // After some syntax errors rustc lists nothing, but the error names its file.
                let spans =
                    message.spans.iter().filter(|it| it.is_primary && it.expansion.is_none());
                files.extend(spans.map(|span| without_dots(&self.root().join(&span.file_name))));
            }
        }
        // A full disk, a missing linker and a failed build script are no verdict on the code.
        let said = diagnostics.errors.concat() + &messages.stderr;
        ensure!(
            program.is_some() || !broken.is_empty(),
            "{}",
            said.trim().trim_start_matches("error: ")
        );
        let program = program.map(|it| self.keep(it.as_ref())).transpose()?;
        Ok(Build { program, diagnostics, files })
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

    fn cargo_on(&self, subcommand: &str, manifest: &Path) -> Command {
        let mut cargo = cargo_in(self.root(), subcommand);
        // A package outside the workspace shares its target folder.
        cargo.env("CARGO_TARGET_DIR", &self.metadata.target_directory);
        cargo.arg("--manifest-path").arg(manifest);
        cargo
    }

    fn cargo_for(&self, subcommand: &str, manifest: impl AsRef<Path>, profile: Profile) -> Command {
        let mut cargo = self.cargo_on(subcommand, manifest.as_ref());
        cargo.args(["--quiet", "--message-format=json-diagnostic-rendered-ansi"]);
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
    fn run_on_current_files(&self, manifest: &Path, cargo: &mut Command) -> Result<Messages> {
        let mut messages = Messages::of(cargo)?;
        if local_artifacts(&messages).any(|it| it.fresh && self.record_of(it).is_outdated()) {
            // A new time on the source would do too, but it would look like a save.
            let names = local_artifacts(&messages).flat_map(|it| package_name(&it.manifest_path));
            let packages = BTreeSet::from_iter(names.map(|name| format!("--package={name}")));
            // Either profile may be affected, and `cargo run` cannot notice.
            for profile in [&[][..], &["--release"]] {
                let output =
                    self.cargo_on("clean", manifest).args(profile).args(&packages).output()?;
                ensure!(
                    output.status.success(),
                    "{}",
                    String::from_utf8_lossy(&output.stderr).trim()
                );
            }
            messages = Messages::of(cargo)?;
        }
        local_artifacts(&messages).for_each(|artifact| self.record_of(artifact).write());
        Ok(messages)
    }

    fn record_of(&self, artifact: &Artifact) -> Record {
        let output = artifact.filenames.first().cloned().unwrap_or_default();
        Record::new(self.root(), &self.sources_of(artifact), output.as_ref())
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
