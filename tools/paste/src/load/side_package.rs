//! Building crates for rustc to use beside a paste: a site's crates, or `mini_std`.
//!
//! The crates are the dependencies of an empty package, which is a workspace of its own inside the
//! target folder. So the user's manifest plays no part. Cargo reports where it put each file, and
//! nothing here assumes a layout.

use super::cargo::{self, Libraries};
use crate::rustc;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{MetadataCommand, Package};
use project::{Messages, Project};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

const PROFILE: &str = "paste";

/// All that decides what a side package builds.
#[derive(Hash)]
pub struct Plan<'a> {
    /// The lines of `[dependencies]`.
    pub dependencies: String,
    /// Further files, for a dependency that is not published.
    pub files: &'a [File],
    /// Other text on which the lock file depends. A change of it gives a new package.
    pub pins: &'a [String],
    pub profile: Profile,
}

#[derive(Hash)]
pub struct File {
    pub path: &'static str,
    pub text: &'static str,
}

/// A profile must inherit from `release`, which the user's cargo configuration can change. So
/// every setting that matters is stated.
#[derive(Clone, Copy, Hash)]
pub struct Profile {
    pub opt_level: &'static str,
    pub lto: bool,
    pub panic: &'static str,
}

pub struct SidePackage<'a> {
    /// Cargo runs here, so that the user's registries and vendored crates apply.
    root: &'a Path,
    folder: PathBuf,
}

impl Plan<'_> {
    fn manifest(&self) -> String {
        let Profile { opt_level, lto, panic } = self.profile;
        // Cargo takes a level that is a number only without quotes.
        let is_number = opt_level.parse::<u8>().is_ok();
        let opt_level = if is_number { opt_level.to_owned() } else { format!("'{opt_level}'") };
        format!(
            "[workspace.package]\nedition = '2024'\nrust-version = '{}'\nlicense = 'MIT'\npublish = false\n\
             [package]\nname = 'side'\nedition = '2021'\nresolver = '3'\n[lib]\npath = 'lib.rs'\n\
             [profile.{PROFILE}]\ninherits = 'release'\nopt-level = {opt_level}\nlto = {lto}\n\
             panic = '{panic}'\ndebug = false\nincremental = false\ncodegen-units = 16\n\
             [dependencies]\n{}",
            env!("CARGO_PKG_RUST_VERSION"),
            self.dependencies
        )
    }
}

impl<'a> SidePackage<'a> {
    /// The package for `plan`. If it is new, `lock` gets to choose the versions in its lock file.
    pub fn open(
        project: &'a Project,
        plan: &Plan,
        lock: impl FnOnce(&SidePackage) -> Result<()>,
    ) -> Result<SidePackage<'a>> {
        let mut hasher = DefaultHasher::new();
        (plan, plan.manifest()).hash(&mut hasher);
        let home = project.metadata.target_directory.as_std_path().join("paste-crates");
        let folder = home.join(format!("{:016x}", hasher.finish()));
        let package = SidePackage { root: project.root(), folder };
        if package.folder.exists() {
            return Ok(package);
        }

        // The package gets its name only when it is whole, since another paste may be running.
        let cannot_write = || format!("cannot write in {}", home.display());
        fs::create_dir_all(&home).with_context(cannot_write)?;
        let unfinished = tempfile::tempdir_in(&home).with_context(cannot_write)?;
        let draft = SidePackage { folder: unfinished.path().to_owned(), ..package };
        draft.write_files(plan).with_context(cannot_write)?;
        lock(&draft)?;
        let renamed = fs::rename(&draft.folder, &package.folder);
        if !package.folder.exists() {
            renamed.with_context(cannot_write)?;
        }
        Ok(package)
    }

    fn write_files(&self, plan: &Plan) -> Result<()> {
        fs::write(self.manifest(), plan.manifest())?;
        fs::write(self.folder.join("lib.rs"), "")?;
        for file in plan.files {
            let path = self.folder.join(file.path);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, file.text)?;
        }
        Ok(())
    }

    fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn lock_file(&self) -> PathBuf {
        self.folder.join("Cargo.lock")
    }

    /// `cargo SUBCOMMAND` for this package.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo::command(self.root, subcommand);
        cargo.arg("--manifest-path").arg(self.manifest());
        cargo
    }

    /// Every package that a build for `target` needs.
    pub fn packages(&self, target: &str) -> Result<Vec<Package>> {
        let mut command = MetadataCommand::new();
        command.current_dir(self.root).manifest_path(self.manifest());
        command.other_options(["--filter-platform".to_owned(), target.to_owned()]);
        Ok(command.exec()?.packages)
    }

    /// Builds the crates for `target`, with `compiler` or else the one that cargo uses.
    pub fn build(&self, target: &str, compiler: Option<&Path>) -> Result<Libraries> {
        let mut build = self.cargo("build");
        build.args([cargo::JSON, "--profile", PROFILE, "--target", target]);
        build.arg("--target-dir").arg(self.folder.with_file_name("built"));
        // This replaces the user's own flags, which could ask for a newer processor. It also beats
        // a profile's settings for single packages.
        build.env("CARGO_ENCODED_RUSTFLAGS", "-Cdebug-assertions=off\x1f-Coverflow-checks=off");
        if compiler.is_some() {
            build.env("RUSTC", rustc::compiler(compiler)?.get_program());
        }
        let messages = Messages::of(&mut build)?;
        ensure!(messages.is_success, cargo::errors(&messages));
        Ok(Libraries::of(messages))
    }
}
