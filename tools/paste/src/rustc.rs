//! Calling the Rust compiler on one file.

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;
use std::path::{self, Path};
use std::process::{Command, Output};
use std::{env, fs};

/// The compiler at `path`, or else the one that cargo uses.
pub fn compiler(path: Option<&Path>) -> Result<Command> {
    Ok(match path {
        Some(path) if path.components().count() > 1 => Command::new(path::absolute(path)?),
        Some(name) => Command::new(name),
        None => Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())),
    })
}

/// Saves `text` in `folder`, and starts the command that compiles it into there.
pub fn command(path: Option<&Path>, text: &str, folder: &Path) -> Result<Command> {
    let file = folder.join("main.rs");
    fs::write(&file, text)?;
    let mut rustc = compiler(path)?;
    rustc.arg(file).arg("--out-dir").arg(folder);
    Ok(rustc)
}

pub fn output(mut command: Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run {}", command.get_program().display()))
}

pub fn diagnostics(mut rustc: Command) -> Result<Vec<Diagnostic>> {
    rustc.arg("--error-format=json");
    let stderr = output(rustc)?.stderr;
    Ok(String::from_utf8_lossy(&stderr)
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect())
}

/// A field of `rustc -vV`, such as `host` or `release`.
pub fn describe(path: Option<&Path>, field: &str) -> Result<String> {
    let mut rustc = compiler(path)?;
    rustc.arg("-vV");
    let text = String::from_utf8_lossy(&output(rustc)?.stdout).into_owned();
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(": "));
    Ok(value.with_context(|| format!("`rustc -vV` names no {field}"))?.to_owned())
}

pub fn host() -> Result<String> {
    describe(None, "host")
}
