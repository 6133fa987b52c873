//! The workspace as cargo sees it: which problems exist, and building them.

mod sites;

pub use sites::{Language, Site, Sites};

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package, Target};
use judge::{Problem, one_line};
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Workspace {
    pub metadata: Metadata,
    /// The package at the root, whose binaries are the problems.
    pub package: Package,
}

impl Workspace {
    /// The workspace around the current folder, without its dependencies.
    pub fn find() -> Result<Workspace> {
        Workspace::read(MetadataCommand::new().no_deps())
    }

    pub fn read(command: &MetadataCommand) -> Result<Workspace> {
        let metadata = command.exec().map_err(|error| anyhow!(one_line(&error.to_string())))?;
        let manifest = metadata.workspace_root.join("Cargo.toml");
        let package = metadata.packages.iter().find(|package| package.manifest_path == manifest);
        let package = package.with_context(|| format!("{manifest} has no [package]"))?.clone();
        Ok(Workspace { metadata, package })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// `path` as the user knows it, from the root.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    pub fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.package.targets.iter().filter(|target| target.is_bin())
    }

    pub fn binary(&self, name: &str) -> Result<&Target> {
        let names = self.binaries().map(|target| target.name.as_str());
        self.binaries()
            .find(|target| target.name == name)
            .ok_or_else(|| unknown("problem", name, names))
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        Problem::load(self.root(), &self.binary(name)?.name)
    }

    /// `cargo SUBCOMMAND` at the root, set up for [`messages`].
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.root());
        cargo.args([subcommand, "--quiet", "--message-format=json-render-diagnostics"]);
        cargo
    }

    /// Builds the named problems, and returns the programs of those that compile.
    pub fn build(&self, names: &[&str], profile: &str) -> Result<BTreeMap<String, PathBuf>> {
        let mut cargo = self.cargo("build");
        cargo.args(["--keep-going", "--profile", profile]);
        cargo.args(names.iter().map(|name| format!("--bin={name}")));
        let programs = artifacts(cargo)?.into_iter();
        Ok(programs
            .filter_map(|built| Some((built.target.name, built.executable?.into())))
            .collect())
    }
}

/// Runs cargo, with its diagnostics on stderr, and returns what it reported.
pub fn messages(mut cargo: Command) -> Result<Vec<Message>> {
    let output =
        cargo.stdin(Stdio::null()).stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    let messages: Vec<Message> =
        Message::parse_stream(output.stdout.as_slice()).flatten().collect();
    if !messages.iter().any(|message| matches!(message, Message::BuildFinished(_))) {
        bail!("cargo could not start the build");
    }
    Ok(messages)
}

/// Runs cargo, and returns what it built.
pub fn artifacts(cargo: Command) -> Result<Vec<Artifact>> {
    let artifact = |message: Message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    };
    Ok(messages(cargo)?.into_iter().filter_map(artifact).collect())
}

/// The error for a mistyped name, with the nearest known one or else all of them.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    let known: Vec<&str> = known.collect();
    let likeness = |other: &&str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest.filter(|nearest| likeness(nearest) > 0.75) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("there are: {}", known.join(", ")),
    };
    anyhow!("no {kind} named `{}`; {hint}", one_line(name))
}
