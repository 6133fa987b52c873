//! The workspace as cargo sees it: which problems exist, and building them.

mod archive;
mod building;
mod files;
mod sites;
mod solution;

pub use archive::{ARCHIVE, rebase_paths};
pub use building::*;
pub use files::{files_in, replace_file};
pub use progress::Progress;
pub use sites::{Language, SentLimits, Site, Sites};
pub use solution::Solution;

use anyhow::{Context, Result, anyhow};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use judge::one_line;
use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub struct Workspace {
    pub metadata: Metadata,
    /// The package at the root, whose binaries are the live problems.
    pub package: Package,
    /// For each problem that has any, the binaries that are its checker and interactor.
    helpers: BTreeMap<String, Vec<String>>,
}

impl Workspace {
    /// The workspace around the current folder, without its dependencies.
    pub fn find() -> Result<Workspace> {
        Workspace::read(MetadataCommand::new().no_deps())
    }

    /// This also gives the archive any crate that the user has added since.
    pub fn read(command: &MetadataCommand) -> Result<Workspace> {
        let workspace = Workspace::read_as_it_is(command)?;
        if workspace.archive().is_some() && workspace.update_archive_manifest()? {
            return Workspace::read_as_it_is(command);
        }
        Ok(workspace)
    }

    fn read_as_it_is(command: &MetadataCommand) -> Result<Workspace> {
        let metadata = command.exec().map_err(|error| anyhow!(one_line(&error.to_string())))?;
        let manifest = metadata.workspace_root.join("Cargo.toml");
        let package = metadata.packages.iter().find(|package| package.manifest_path == manifest);
        let package = package.with_context(|| format!("{manifest} has no [package]"))?.clone();
        let mut workspace = Workspace { metadata, package, helpers: BTreeMap::new() };
        let helpers = |it: Solution| Some((it.name.to_owned(), it.named_helpers()?));
        workspace.helpers = workspace.all_binaries().filter_map(helpers).collect();
        Ok(workspace)
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// `path` as the user knows it, from the root.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    pub fn archive(&self) -> Option<&Package> {
        let manifest = self.metadata.workspace_root.join(ARCHIVE).join("Cargo.toml");
        self.metadata.packages.iter().find(|package| package.manifest_path == manifest)
    }

    /// The live problems, then the archived ones.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_>> {
        let is_helper = |name: &str| self.helpers.values().flatten().any(|helper| helper == name);
        self.all_binaries().filter(move |binary| !is_helper(binary.name))
    }

    /// The solutions with their checkers and interactors.
    fn all_binaries(&self) -> impl Iterator<Item = Solution<'_>> {
        let packages = [(&self.package, false)].into_iter();
        packages.chain(self.archive().map(|archive| (archive, true))).flat_map(
            move |(package, is_archived)| {
                let binaries = package.targets.iter().filter(|target| target.is_bin());
                binaries.map(move |target| Solution {
                    name: &target.name,
                    package,
                    target,
                    is_archived,
                    helpers: self.helpers.get(&target.name).map_or(&[], Vec::as_slice),
                })
            },
        )
    }

    pub fn live(&self) -> impl Iterator<Item = Solution<'_>> {
        self.solutions().filter(|solution| !solution.is_archived)
    }

    /// The problem that the user means by a name, or by the path of any of its files.
    pub fn solution(&self, name: &str) -> Result<Solution<'_>> {
        let is_meant = |it: &Solution| it.name == name || it.helpers.iter().any(|it| it == name);
        if let Some(solution) = self.solutions().find(is_meant) {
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
    fn owner(&self, path: &Path) -> Option<Solution<'_>> {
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
}

/// No problem's name has a dot or a slash.
pub fn is_path(name: &str) -> bool {
    name.contains(['.', '/', MAIN_SEPARATOR])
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
