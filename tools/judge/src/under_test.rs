//! Finding the programs that `cargo test` has built.

use crate::{Case, Checked, Problem, Report, renew_replaced_files};
use anyhow::{Context, Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, PoisonError};
use walkdir::{DirEntry, WalkDir};

/// From 1.94 on, cargo names each binary of the package in such a variable while a test runs.
const VARIABLE_PREFIX: &str = "CARGO_BIN_EXE_";

type Programs = BTreeMap<String, PathBuf>;

impl Problem {
    /// The solution's program, for a test that cargo runs.
    pub fn program_under_test(&self) -> Result<PathBuf> {
        self.current_program(&self.name, None)
    }

    /// [`Problem::build_helpers`] for a test, before which cargo has built every binary. Cargo says
    /// where the helpers are, so the path of the solution is not used.
    pub fn find_helpers_beside(&mut self, _solution: &Path) -> Result<()> {
        let problem = self.clone();
        self.build_helpers(|names| {
            let mut programs = Programs::new();
            for name in names {
                programs.insert((*name).to_owned(), problem.current_program(name, None)?);
            }
            Ok(programs)
        })
    }

    /// The line that names the solution's own part in the panic of `report`, if the panic does not.
    /// A test's programs have the checks on already.
    pub fn finding_under_test(&self, program: &Path, case: &Case, report: &Report) -> String {
        if report.panic().is_none() {
            return String::new();
        }
        let source = self.source_of(&self.name);
        // The package is the workspace's root, or else the archive, which lies in the root.
        let has_lock_file = |folder: &&Path| folder.join("Cargo.lock").exists();
        let root = self.package.ancestors().find(has_lock_file).unwrap_or(&self.package);
        match self.find_panic(Checked { program, root, source: &source }, case) {
            Ok(Some(found)) => report.finding(&found),
            _ => String::new(),
        }
    }

    /// The program of the binary `name`, built again if cargo overlooked a replaced file. `known` is
    /// its path, if the caller has that.
    pub(crate) fn current_program(&self, name: &str, known: Option<&Path>) -> Result<PathBuf> {
        // What cargo said when this process last asked it.
        static BUILT: Mutex<Option<Programs>> = Mutex::new(None);
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let mut from_variables = programs_in_variables();
        from_variables.extend(known.map(|program| (name.to_owned(), program.to_owned())));
        if built.is_none() && from_variables.is_empty() {
            *built = Some(build_all(&self.package)?);
        }
        let Some(program) = built.as_ref().unwrap_or(&from_variables).get(name) else {
            let source = self.source_of(name);
            bail!(
                "{} has no binary: {} is missing or does not compile",
                Path::new("samples").join(name).display(),
                source.strip_prefix(&self.package)?.display()
            );
        };
        let Ok(built_at) = program.metadata().and_then(|file| file.modified()) else {
            return Ok(program.clone());
        };
        let record = program.with_extension("times");
        if !renew_replaced_files(&self.package, &self.likely_sources(name), built_at, &record)? {
            return Ok(program.clone());
        }
        let programs = built.insert(build_all(&self.package)?);
        programs.get(name).cloned().with_context(|| format!("{name} does not compile"))
    }

    fn source_of(&self, name: &str) -> PathBuf {
        let folder = self.package.join("src").join("bin").join(name);
        if folder.is_dir() { folder } else { folder.with_file_name(format!("{name}.rs")) }
    }

    /// All of `src` but the other binaries. `cargo test` leaves no list of a binary's files.
    fn likely_sources(&self, name: &str) -> BTreeSet<PathBuf> {
        let own = self.source_of(name);
        let is_another_binary = |entry: &DirEntry| {
            let path = entry.path();
            path.parent() == own.parent()
                && path != own
                && (!entry.file_type().is_dir() || path.join("main.rs").exists())
        };
        let walk = WalkDir::new(self.package.join("src")).into_iter();
        let entries = walk.filter_entry(|entry| !is_another_binary(entry)).flatten();
        let is_rust = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "rs");
        entries.map(DirEntry::into_path).filter(is_rust).collect()
    }
}

fn programs_in_variables() -> Programs {
    let mut programs = Programs::new();
    for (variable, path) in env::vars_os() {
        if let Some(name) = variable.to_string_lossy().strip_prefix(VARIABLE_PREFIX) {
            programs.insert(name.to_owned(), path.into());
        }
    }
    programs
}

/// Builds the package's binaries as `cargo test` does, and takes their paths from cargo's messages.
fn build_all(package: &Path) -> Result<Programs> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(package).stdin(Stdio::null()).stderr(Stdio::inherit());
    cargo.args(["build", "--quiet", "--keep-going", "--message-format=json-render-diagnostics"]);
    // With `--examples`, crates get the features of the dev-dependencies, so none is built twice.
    cargo.args(["--bins", "--examples"]);
    cargo.arg(if cfg!(debug_assertions) { "--profile=test" } else { "--release" });
    let output = cargo.output().context("cannot run cargo")?;
    let mut programs = Programs::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let message: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
        let target = &message["target"];
        if target["kind"][0] == "bin"
            && let (Some(name), Some(path)) =
                (target["name"].as_str(), message["executable"].as_str())
        {
            programs.insert(name.to_owned(), path.into());
        }
    }
    Ok(programs)
}
