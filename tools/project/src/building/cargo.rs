//! Running cargo, and reading its messages.

use super::dep_info;
use crate::{Progress, Project, files_in};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, CompilerMessage, Message, Target};
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// What one run of cargo reported.
#[derive(Default)]
pub struct Messages {
    /// The crates that compile, without those from a registry or from git.
    pub built: Vec<Built>,
    pub from_compiler: Vec<CompilerMessage>,
    pub stderr: String,
    pub is_success: bool,
}

pub struct Built {
    pub artifact: Artifact,
    /// What the artifact's dependency list names, without the files that the build itself made.
    pub files: BTreeSet<PathBuf>,
}

impl Messages {
    pub fn built(&self, target: &Target) -> Option<&Built> {
        self.built.iter().find(|built| is_same(&built.artifact.target, target))
    }
}

pub fn is_same(one: &Target, other: &Target) -> bool {
    one.name == other.name && one.src_path == other.src_path && one.kind == other.kind
}

/// `cargo SUBCOMMAND` in `folder`, by the cargo that runs this tool.
pub fn cargo_in(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).arg(subcommand);
    cargo
}

impl Project {
    /// `cargo SUBCOMMAND` at the root, set up for [`Project::run_on_current_files`].
    pub(super) fn reporting_cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo_in(self.root(), subcommand);
        cargo.args(["--quiet", "--keep-going", "--message-format=json-diagnostic-rendered-ansi"]);
        // The paths in rustc's lists start at the root. With this, those in cargo's lists do too.
        cargo.env("CARGO_BUILD_DEP_INFO_BASEDIR", self.root());
        cargo
    }

    /// Runs `cargo`, and runs it again if it overlooked a file that was replaced by an older one.
    pub(super) fn run_on_current_files(&self, cargo: &mut Command, step: &str) -> Result<Messages> {
        let started_at = SystemTime::now();
        let messages = self.run(cargo, step)?;
        let mut is_stale = false;
        for Built { artifact, files } in &messages.built {
            let Some(output) = artifact.filenames.first() else { continue };
            let built_at = match output.metadata().and_then(|file| file.modified()) {
                Ok(time) if artifact.fresh => time,
                _ => started_at,
            };
            let record = self.record_of_times(artifact);
            is_stale |= judge::renew_replaced_files(self.root(), files, built_at, &record)?;
        }
        if is_stale { self.run(cargo, step) } else { Ok(messages) }
    }

    fn run(&self, cargo: &mut Command, step: &str) -> Result<Messages> {
        let output = Progress::start(step).cargo_output(cargo).context("cannot run cargo")?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let mut messages = Messages { stderr, ..Messages::default() };
        let mut has_finished = false;
        for message in Message::parse_stream(output.stdout.as_slice()).flatten() {
            match message {
                Message::CompilerArtifact(artifact)
                    if artifact.package_id.repr.starts_with("path+") =>
                {
                    let files = self.sources_of(&artifact);
                    messages.built.push(Built { artifact, files });
                }
                Message::CompilerMessage(message) => messages.from_compiler.push(message),
                Message::BuildFinished(end) => {
                    has_finished = true;
                    messages.is_success = end.success;
                }
                _ => {}
            }
        }
        let said = messages.stderr.trim();
        ensure!(
            has_finished,
            "cargo could not start the build: {}",
            said.trim_start_matches("error: ")
        );
        Ok(messages)
    }

    fn sources_of(&self, artifact: &Artifact) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::from([artifact.target.src_path.clone().into()]);
        for path in dep_info::of_artifact(self.root(), artifact) {
            // A build script may name a whole folder as its input.
            files.extend(files_in(&path));
        }
        let metadata = &self.metadata;
        for folder in metadata.build_directory.iter().chain([&metadata.target_directory]) {
            if !self.root().starts_with(folder) {
                files.retain(|file| !file.starts_with(folder));
            }
        }
        files
    }
}
