//! Building with cargo, and running other tools.

use anyhow::{bail, ensure, Context, Result};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The program that the environment variable names, or else the default one.
pub fn tool(variable: &str, default: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(default.into()))
}

pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?}: {}", complaint.trim());
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the binary `name` in `folder`, and gives the place that cargo reports for it.
pub fn build(folder: &Path, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let mut cargo = tool("CARGO", "cargo");
    cargo.current_dir(folder).args(["build", "--bin", name]).args(flags);
    cargo.args(["--quiet", "--message-format=json-render-diagnostics"]);
    for line in stdout_of(&mut cargo)?.lines() {
        // A procedural macro may print lines of its own among the messages.
        let Ok(message) = serde_json::from_str::<Value>(line) else { continue };
        if let Some(executable) = message["executable"].as_str() {
            return Ok(executable.into());
        }
    }
    bail!("cargo did not say where it built `{name}`")
}
