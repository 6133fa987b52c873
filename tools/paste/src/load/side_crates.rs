//! Building crates for rustc to use beside a paste: a site's crates, or `mini_std`.
//!
//! They are the dependencies of an empty [`SidePackage`], so the user's manifest plays no part.

use super::cargo::{self, Libraries};
use crate::rustc;
use anyhow::{Result, ensure};
use cargo_metadata::{MetadataCommand, Package};
use project::{Messages, Project, SidePackage};
use std::path::Path;
use std::process::Command;
use toml::{Table, toml};

pub struct SideCrates<'a> {
    /// Cargo runs here, so that the user's registries and vendored crates apply.
    project: &'a Project,
    pub package: SidePackage,
}

impl<'a> SideCrates<'a> {
    /// `keys` have the dependencies, and the `opt-level`, `lto` and `panic` of the profile `paste`.
    pub fn new(project: &'a Project, keys: Table, lock: Option<&Path>) -> Result<SideCrates<'a>> {
        let oldest_rust = env!("CARGO_PKG_RUST_VERSION");
        // The user's cargo configuration can change `release`, so every setting that matters is stated.
        let mut manifest = toml! {
            workspace.package = { edition = "2024", rust-version = oldest_rust, license = "MIT", publish = false }
            package.resolver = "3"
            lib.path = "lib.rs"
            profile.paste = { inherits = "release", debug = false, incremental = false, codegen-units = 16 }
        };
        judge::merge_tables(&mut manifest, keys);
        let package =
            SidePackage::write(project.metadata.target_directory.as_ref(), manifest, lock)?;
        Ok(SideCrates { project, package })
    }

    /// `cargo SUBCOMMAND` for these crates.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo::command(self.project.root(), subcommand);
        cargo.arg("--manifest-path").arg(self.package.manifest());
        cargo
    }

    /// Every package that a build for `target` needs.
    pub fn packages(&self, target: &str) -> Result<Vec<Package>> {
        let mut command = MetadataCommand::new();
        command.current_dir(self.project.root()).manifest_path(self.package.manifest());
        command.other_options(["--filter-platform".to_owned(), target.to_owned()]);
        Ok(command.exec()?.packages)
    }

    /// Builds the crates for `target`, with `compiler` or else the one that cargo uses.
    pub fn build(&self, target: &str, compiler: Option<&Path>) -> Result<Libraries> {
        let mut build = self.cargo("build");
        build.args([cargo::JSON, "--profile=paste", "--target", target]);
        build.arg("--target-dir").arg(self.package.folder.with_file_name("built"));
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
