//! The workspace as cargo sees it: which problems exist, and building them.

mod sites;
mod solution;

pub use progress::Progress;
pub use sites::{Language, Site, Sites};
pub use solution::Solution;

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package, Target};
use judge::{Problem, one_line};
use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder, and the package, of the finished problems.
pub const ARCHIVE: &str = "archive";

pub struct Workspace {
    pub metadata: Metadata,
    /// The package at the root, whose binaries are the live problems.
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

    pub fn archive(&self) -> Option<&Package> {
        let manifest = self.metadata.workspace_root.join(ARCHIVE).join("Cargo.toml");
        self.metadata.packages.iter().find(|package| package.manifest_path == manifest)
    }

    /// The live problems, then the archived ones.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_>> {
        let packages = [(&self.package, false)].into_iter();
        packages.chain(self.archive().map(|archive| (archive, true))).flat_map(
            |(package, is_archived)| {
                let binaries = package.targets.iter().filter(|target| target.is_bin());
                binaries.map(move |target| Solution {
                    name: &target.name,
                    package,
                    target,
                    is_archived,
                })
            },
        )
    }

    pub fn live(&self) -> impl Iterator<Item = Solution<'_>> {
        self.solutions().filter(|solution| !solution.is_archived)
    }

    /// The problem that the user means by a name, or by the path of any of its files.
    pub fn solution(&self, name: &str) -> Result<Solution<'_>> {
        if let Some(solution) = self.solutions().find(|solution| solution.name == name) {
            return Ok(solution);
        }
        if !is_path(name) {
            return Err(unknown("problem", name, self.solutions().map(|solution| solution.name)));
        }
        // An editor gives a path from the current folder or from the root.
        let places = [PathBuf::from(name), self.root().join(name)];
        let path = places.iter().find(|path| path.exists());
        let path = path.with_context(|| format!("there is no file {}", one_line(name)))?;
        self.owner(path).with_context(|| {
            format!("{} belongs to no problem; solutions are in src/bin", one_line(name))
        })
    }

    /// The problem whose source, samples or test holds `path`, which exists.
    pub fn owner(&self, path: &Path) -> Option<Solution<'_>> {
        let path = path.canonicalize().ok()?;
        let holds = |part: &PathBuf| part.canonicalize().is_ok_and(|part| path.starts_with(part));
        self.solutions().find(|solution| solution.parts().iter().any(holds))
    }

    /// The named problem, or else the one whose source was saved last, which this says on stderr.
    pub fn named_or_saved_last(&self, name: Option<&str>) -> Result<Solution<'_>> {
        if let Some(name) = name {
            return self.solution(name);
        }
        let last = self.solutions().max_by_key(Solution::saved_at);
        let last = last.context("there is no problem yet; start one with `cargo scaffold NAME`")?;
        eprintln!("taking {}, the solution saved last", last.name);
        Ok(last)
    }

    pub fn binary(&self, name: &str) -> Result<&Target> {
        Ok(self.solution(name)?.target)
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        self.solution(name)?.problem()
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
        let mut packages = BTreeSet::new();
        for name in names {
            let solution = self.solution(name)?;
            packages.insert(format!("--package={}", solution.package.id));
            cargo.arg(format!("--bin={}", solution.name));
        }
        cargo.args(packages);
        let step = match names {
            [] => return Ok(BTreeMap::new()),
            [name] => format!("building {name}"),
            _ => format!("building {} problems", names.len()),
        };
        let programs = built(report(cargo, &step)?).into_iter();
        Ok(programs
            .filter_map(|built| Some((built.target.name, built.executable?.into())))
            .collect())
    }
}

/// No problem's name has a dot or a slash.
pub fn is_path(name: &str) -> bool {
    name.contains(['.', '/', std::path::MAIN_SEPARATOR])
}

/// Runs cargo, with its diagnostics and progress on stderr, and returns what it reported.
pub fn messages(cargo: Command) -> Result<Vec<Message>> {
    report(cargo, "building")
}

fn report(mut cargo: Command, step: &str) -> Result<Vec<Message>> {
    let (_, lines) = Progress::start(step).cargo(&mut cargo).context("cannot run cargo")?;
    let messages: Vec<Message> =
        Message::parse_stream(lines.join("\n").as_bytes()).flatten().collect();
    if !messages.iter().any(|message| matches!(message, Message::BuildFinished(_))) {
        bail!("cargo could not start the build");
    }
    Ok(messages)
}

/// Runs cargo, and returns what it built.
pub fn artifacts(cargo: Command) -> Result<Vec<Artifact>> {
    Ok(built(messages(cargo)?))
}

fn built(messages: Vec<Message>) -> Vec<Artifact> {
    let artifact = |message: Message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    };
    messages.into_iter().filter_map(artifact).collect()
}

/// The error for a mistyped name, with the nearest known one or else all of them.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    const LONGEST_LIST: usize = 30;
    let known: Vec<&str> = known.collect();
    let likeness = |other: &&str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest.filter(|nearest| likeness(nearest) > 0.75) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.len() > LONGEST_LIST => {
            format!("there are: {}, and more", known[..LONGEST_LIST].join(", "))
        }
        None => format!("there are: {}", known.join(", ")),
    };
    anyhow!("no {kind} named `{}`; {hint}", one_line(name))
}
