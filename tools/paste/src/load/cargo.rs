//! Asking cargo, with nothing shown: a failure here may have a remedy.

use anyhow::{Result, bail};
use cargo_metadata::Message;
use std::path::Path;
use std::process::Command;

pub fn command(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = project::cargo_in(folder, subcommand);
    cargo.arg("--color=never");
    cargo
}

/// What cargo reported, or else the first line of its error.
pub fn messages(cargo: Command) -> Result<Vec<Message>> {
    let output = crate::rustc::output(cargo)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let error = said.lines().find_map(|line| line.strip_prefix("error: "));
        bail!(judge::one_line(error.unwrap_or("cargo failed")));
    }
    Ok(Message::parse_stream(output.stdout.as_slice()).flatten().collect())
}
