//! Asking cargo, with nothing shown: a failure here may have a remedy.

use crate::refusal::Rejected;
use anyhow::{Error, Result, anyhow, bail};
use cargo_metadata::{Artifact, Message, Package};
use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// The flag for a build whose messages are read. With it, rustc's errors go to stderr as text.
pub const JSON: &str = "--message-format=json-render-diagnostics";

pub fn command(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = project::cargo_in(folder, subcommand);
    cargo.args(["--quiet", "--color=never"]);
    cargo
}

/// How a command line names `package`. Before 1.77, cargo's ids have spaces and it does not take them.
pub fn spec(package: &Package) -> String {
    let Package { id, name, version, .. } = package;
    if id.repr.contains(' ') { format!("{name}:{version}") } else { id.repr.clone() }
}

/// What one run of cargo reported.
pub struct Report {
    pub messages: Vec<Message>,
    /// The errors of cargo and of rustc, if the run failed.
    pub failure: Option<String>,
}

impl Report {
    pub fn of(cargo: Command) -> Result<Report> {
        let output = crate::rustc::output(cargo)?;
        let messages = Message::parse_stream(output.stdout.as_slice()).flatten().collect();
        let mut failure = None;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            project::ensure_disk_has_room(&said)?;
            // Warnings may come first.
            let error = said.lines().skip_while(|line| !line.starts_with("error"));
            let error = error.collect::<Vec<_>>().join("\n");
            failure = Some(error.trim_start_matches("error: ").to_owned());
        }
        Ok(Report { messages, failure })
    }

    /// The report of a run that has to succeed.
    pub fn of_success(cargo: Command) -> Result<Report> {
        let report = Report::of(cargo)?;
        match report.failure {
            Some(failure) => bail!(failure),
            None => Ok(report),
        }
    }

    /// The error for a failed build of the solution's crates. If cargo got as far as building, the
    /// fault is in their code.
    pub fn cannot_build(&self, what: &str) -> Error {
        let message =
            format!("cannot build {what}: {}", self.failure.as_deref().unwrap_or_default());
        let has_built = self.messages.iter().any(|it| matches!(it, Message::BuildFinished(_)));
        if has_built { Rejected(message).into() } else { anyhow!(message) }
    }

    fn libraries(&self) -> impl Iterator<Item = &Artifact> {
        self.messages.iter().filter_map(|message| match message {
            Message::CompilerArtifact(built) if !built.target.is_custom_build() => Some(built),
            _ => None,
        })
    }

    /// The flags that let rustc find the crates that an `--extern` crate depends on.
    pub fn search_flags(&self) -> Vec<OsString> {
        let files = self.libraries().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        folders.into_iter().map(|folder| format!("-Ldependency={folder}").into()).collect()
    }

    /// The flags that give the library for which `is_wanted` holds the name `name`.
    pub fn extern_flags(
        &self,
        name: &str,
        is_wanted: impl Fn(&Artifact) -> bool,
    ) -> Option<Vec<OsString>> {
        // A crate that a procedural macro also uses is built a second time, without optimisation.
        let builds = self.libraries().filter(|&artifact| is_wanted(artifact));
        let artifact = builds.max_by_key(|it| it.profile.opt_level != "0")?;
        let mut flags = Vec::new();
        for file in &artifact.filenames {
            // A newer cargo keeps the metadata out of the rlib, so rustc needs both files.
            if matches!(file.extension(), Some("rlib" | "rmeta" | DLL_EXTENSION)) {
                flags.push(format!("--extern={name}={file}").into());
            }
        }
        Some(flags)
    }
}
