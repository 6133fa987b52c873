//! Judging the programs that `cargo test` has built.

use crate::{Case, Checked, Problem, Program, Record, Report};
use anyhow::{Context, Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// From 1.94 on, cargo names each binary of the package in such a variable while a test runs.
const VARIABLE_PREFIX: &str = "CARGO_BIN_EXE_";

type Programs = BTreeMap<String, PathBuf>;

/// A problem of the package whose test is running. Its program has the checks on already.
#[derive(Clone)]
pub struct UnderTest {
    pub problem: Problem,
    program: Program,
    checked: Checked,
}

impl UnderTest {
    pub fn load(name: &str) -> Result<UnderTest> {
        let package = env::current_dir()?;
        // The package is the workspace's root, or else the archive, which lies in the root.
        let has_lock_file = |folder: &&Path| folder.join("Cargo.lock").exists();
        let root = package.ancestors().find(has_lock_file).unwrap_or(&package).to_owned();
        let mut problem = Problem::load(&package, name)?;
        problem.follow_site(&root, None)?;
        let folder = package.join("src").join("bin").join(name);
        let source =
            if folder.is_dir() { folder } else { folder.with_file_name(format!("{name}.rs")) };
        let Some(program) = current_program(&root, &package, name, &source)? else {
            let samples = Path::new("samples").join(name);
            let (samples, source) = (samples.display(), source.strip_prefix(&package)?.display());
            bail!("{samples} has no binary: {source} is missing or does not compile");
        };
        problem.build_helpers(|source| {
            let name = source.file_stem().unwrap_or_default().to_string_lossy();
            current_program(&root, &package, &name, source)
        })?;
        let held = Program::new(&program).holding(true);
        Ok(UnderTest { problem, program: held, checked: Checked { program, root, source } })
    }

    /// After a panic, the report's reason names the solution's own line that led there.
    pub fn judge(&self, case: &Case) -> Result<Report> {
        let mut report = self.problem.judge(&self.program, case)?;
        if report.panic().is_some()
            && let Ok(found) = self.problem.check(&self.checked, case, report.verdict)
        {
            report.reason += &report.finding(&found);
        }
        Ok(report)
    }
}

/// The program of the binary `name`, built again if cargo overlooked a replaced file.
fn current_program(
    root: &Path,
    package: &Path,
    name: &str,
    source: &Path,
) -> Result<Option<PathBuf>> {
    static PROGRAMS: Mutex<Programs> = Mutex::new(Programs::new());
    let mut programs = PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner);
    if programs.is_empty() {
        *programs = programs_in_variables();
    }
    if programs.is_empty() {
        *programs = build_all(package)?;
    }
    let Some(program) = programs.get(name).cloned() else { return Ok(None) };
    let files = likely_sources(package, source);
    if Record::new(root, &files, &program).is_outdated() {
        // `cargo clean` would remove the tests that are still to run. A new time on the lib makes
        // cargo build every binary again, and it is no save of any problem.
        let lib = File::options().append(true).open(root.join("src").join("lib.rs"));
        lib.and_then(|lib| lib.set_modified(SystemTime::now())).with_context(|| {
            format!("a file of {name} was replaced by an older one; run `cargo clean`")
        })?;
        *programs = build_all(package)?;
    }
    Record::new(root, &files, &program).write();
    Ok(programs.get(name).cloned())
}

/// All of `src` but the other binaries. `cargo test` leaves no list of a binary's files.
fn likely_sources(package: &Path, own: &Path) -> BTreeSet<PathBuf> {
    let is_another_binary = |entry: &DirEntry| {
        let path = entry.path();
        path.parent() == own.parent()
            && path != own
            && (!entry.file_type().is_dir() || path.join("main.rs").exists())
    };
    let walk = WalkDir::new(package.join("src")).into_iter();
    let entries = walk.filter_entry(|entry| !is_another_binary(entry)).flatten();
    let is_rust = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "rs");
    entries.map(DirEntry::into_path).filter(is_rust).collect()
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
/// The commands' reader of those messages would add much to the first `cargo test`.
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
