//! The workspace as cargo sees it: which problems exist, and building them.

mod building;
mod files;
mod invocation;
mod lookup;
mod manifest;
mod progress;
mod sites;
mod solution;

pub use building::*;
pub use files::{files_in, replace_file};
pub use invocation::{as_typed, is_installed};
pub use lookup::{is_path, unknown};
pub use manifest::rebase_paths;
pub use progress::Progress;
pub use sites::{Language, SentLimits, Site, Sites};
pub use solution::{Solution, folder_of};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::{Error, Metadata, MetadataCommand, Package};
use judge::one_line;
use solution::Binary;
use std::env;
use std::path::{Path, PathBuf};

/// The folder, and the package, of the finished problems.
pub const ARCHIVE: &str = "archive";
const TOOLS: &str = "tools";

pub struct Project {
    pub metadata: Metadata,
    /// The binaries of [`Project::packages`], in that order.
    binaries: Vec<Binary>,
}

impl Project {
    /// The workspace around the current folder, without its dependencies.
    pub fn find() -> Result<Project> {
        Project::read(MetadataCommand::new().no_deps())
    }

    pub fn read(command: &MetadataCommand) -> Result<Project> {
        let metadata = command.exec().map_err(|error| match error {
            Error::CargoMetadata { stderr } => {
                anyhow!(one_line(stderr.trim_start_matches("error: ")))
            }
            error => anyhow!(one_line(&error.to_string())),
        })?;
        let mut project = Project { metadata, binaries: Vec::new() };
        project.binaries = Binary::list(&project);
        Ok(project)
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// `path` as messages show it: from the root, and with the system's own separator throughout.
    pub fn relative(&self, path: &Path) -> PathBuf {
        path.strip_prefix(self.root()).unwrap_or(path).components().collect()
    }

    /// The folder of the templates that come with the tools. Only a fork has it.
    pub fn shipped_templates(&self) -> PathBuf {
        self.root().join(TOOLS).join("templates")
    }

    /// Whether this is a fork of the workspace that the tools come in, and not another project.
    pub fn is_fork(&self) -> bool {
        self.root_package().is_some() && self.shipped_templates().is_dir()
    }

    /// The package of the top `Cargo.toml`. A virtual workspace has none.
    pub fn root_package(&self) -> Option<&Package> {
        self.package_in(self.root())
    }

    pub fn archive(&self) -> Option<&Package> {
        let package = self.package_in(&self.root().join(ARCHIVE))?;
        if self.is_fork() { Some(package) } else { None }
    }

    fn package_in(&self, folder: &Path) -> Option<&Package> {
        self.metadata.packages.iter().find(|package| folder_of(package) == folder)
    }

    /// The packages whose binaries are problems: every member but the tools, with the archive last.
    pub fn packages(&self) -> Vec<&Package> {
        let mut packages = self.unarchived_packages();
        packages.extend(self.archive());
        packages
    }

    fn unarchived_packages(&self) -> Vec<&Package> {
        let mut packages = self.metadata.workspace_packages();
        if self.is_fork() {
            let (tools, archive) = (self.root().join(TOOLS), self.root().join(ARCHIVE));
            packages.retain(|package| {
                !folder_of(package).starts_with(&tools) && folder_of(package) != archive
            });
        }
        packages.sort_by_key(|package| &package.manifest_path);
        packages
    }

    /// The package that a new problem goes to: the innermost one around the current folder.
    pub fn current_package(&self) -> Result<&Package> {
        let here = env::current_dir()?.canonicalize()?;
        let mut around = self.unarchived_packages();
        around.retain(|package| {
            folder_of(package).canonicalize().is_ok_and(|folder| here.starts_with(folder))
        });
        let depth = |package: &&Package| folder_of(package).components().count();
        around.into_iter().max_by_key(depth).context(
            "the current folder is in no package; go to the package that the problem is for",
        )
    }

    /// The packages that a command without names works on: the current one, or all but the archive
    /// if the current one has no binaries.
    pub fn active_packages(&self) -> Vec<&Package> {
        match self.current_package() {
            Ok(package) if package.targets.iter().any(|target| target.is_bin()) => vec![package],
            _ => self.unarchived_packages(),
        }
    }

    /// The problems of every package, with the archived ones last.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_>> {
        let problems = self.binaries.iter().filter(|binary| !binary.is_helper);
        problems.map(|binary| binary.solution(self))
    }

    /// The problems of [`Project::active_packages`].
    pub fn active(&self) -> impl Iterator<Item = Solution<'_>> {
        let packages = self.active_packages();
        self.solutions().filter(move |solution| {
            packages.iter().any(|package| package.id == solution.package.id)
        })
    }
}
