//! Building through cargo, with its diagnostics and with progress on stderr.

use crate::{Progress, Workspace};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message};
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// `cargo SUBCOMMAND` in `folder`, by the cargo that runs this tool.
pub fn cargo_in(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).arg(subcommand);
    cargo
}

impl Workspace {
    /// `cargo SUBCOMMAND` at the root, set up for [`artifacts`].
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo_in(self.root(), subcommand);
        cargo.args(["--quiet", "--message-format=json-render-diagnostics"]);
        cargo
    }

    /// Builds the named binaries, and returns the programs of those that compile.
    pub fn build(&self, names: &[&str], profile: &str) -> Result<BTreeMap<String, PathBuf>> {
        let mut cargo = self.cargo("build");
        cargo.args(["--keep-going", "--profile", profile]);
        let mut packages = BTreeSet::new();
        for name in names {
            let binary = self.all_binaries().find(|binary| binary.name == *name);
            let solution = binary.map_or_else(|| self.solution(name), Ok)?;
            packages.insert(format!("--package={}", solution.package.id));
            cargo.arg(format!("--bin={}", solution.name));
        }
        cargo.args(packages);
        let step = match names {
            [] => return Ok(BTreeMap::new()),
            [name] => format!("building {name}"),
            _ => format!("building {} problems", names.len()),
        };
        let programs = run(cargo, &step)?.into_iter();
        Ok(programs
            .filter_map(|built| Some((built.target.name, built.executable?.into())))
            .collect())
    }
}

/// Runs cargo, and returns what it built.
pub fn artifacts(cargo: Command) -> Result<Vec<Artifact>> {
    run(cargo, "building")
}

fn run(mut cargo: Command, step: &str) -> Result<Vec<Artifact>> {
    let (_, lines) = Progress::start(step).cargo(&mut cargo).context("cannot run cargo")?;
    let (mut built, mut has_finished) = (Vec::new(), false);
    for message in Message::parse_stream(lines.join("\n").as_bytes()).flatten() {
        match message {
            Message::CompilerArtifact(artifact) => built.push(artifact),
            Message::BuildFinished(_) => has_finished = true,
            _ => {}
        }
    }
    ensure!(has_finished, "cargo could not start the build");
    Ok(built)
}
