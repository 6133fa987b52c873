//! Running cargo, and reading its messages.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message};
use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

/// `cargo SUBCOMMAND` in `folder`, by the cargo that runs this tool.
pub fn cargo_in(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null()).arg(subcommand);
    cargo
}

/// What one run of cargo reported.
#[derive(Default)]
pub struct Messages {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub from_compiler: Vec<CompilerMessage>,
    pub stderr: String,
    pub is_success: bool,
}

impl Messages {
    /// Runs a command that has one of cargo's JSON message formats. Code that does not compile is
    /// no error here, but a build that cargo cannot start or store is.
    pub fn of(cargo: &mut Command) -> Result<Messages> {
        let output = cargo.output().context("cannot run cargo")?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let mut messages =
            Messages { stderr, is_success: output.status.success(), ..Messages::default() };
        let mut has_finished = messages.is_success;
        for message in Message::parse_stream(output.stdout.as_slice()).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => messages.scripts.push(script),
                Message::CompilerMessage(message) => messages.from_compiler.push(message),
                Message::BuildFinished(_) => has_finished = true,
                _ => {}
            }
        }
        let said = messages.stderr.trim().trim_start_matches("error: ");
        ensure!(has_finished, "cargo could not start the build: {said}");
        Ok(messages)
    }
}
