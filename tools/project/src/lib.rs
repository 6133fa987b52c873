//! The project as cargo sees it: which problems exist, and building them.

mod building;
mod cph;
mod files;
mod invocation;
mod lookup;
mod loose;
mod manifest;
mod mentions;
mod opening;
mod other_samples;
mod progress;
mod side_package;
mod solution;
mod stand_in;
mod toolchain;

pub use building::*;
pub use files::{files_in, replace_file};
pub use invocation::{as_typed, is_installed};
pub use lookup::is_path;
pub use loose::{is_program, rust_files_in};
pub use manifest::{key_of, rebase_paths, table_of};
pub use mentions::names_crate;
pub use progress::Progress;
pub use side_package::SidePackage;
pub use solution::{Solution, folder_of};
pub use stand_in::Surroundings;
pub use toolchain::{advice_on_toolchain, old_rust, stable_cargo};

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package};
use judge::process::Scratch;
use solution::Binary;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The folder, and the package, of the finished problems.
pub const ARCHIVE: &str = "archive";
/// Every paste has a line that starts with this.
pub const SIGNATURE: &str = "Made by `cargo paste`";
const TOOLS: &str = "tools";

pub struct Project {
    pub metadata: Metadata,
    root: PathBuf,
    /// If this is set, `metadata` is that of a package that was made for loose files.
    pub stand_in: Option<Surroundings>,
    /// The binaries and examples of [`Project::packages`], in that order, and then any loose files.
    binaries: Vec<Binary>,
    /// The folders of the programs that were built.
    scratches: Mutex<Vec<Scratch>>,
}

impl Project {
    /// The user's top folder. For a stand-in, [`Project::top_manifest`] lies in another folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    fn top_manifest(&self) -> PathBuf {
        self.metadata.workspace_root.join("Cargo.toml").into()
    }

    /// Whether new problems are loose files in the current folder.
    pub fn lacks_package(&self) -> bool {
        self.stand_in.is_some_and(|surroundings| surroundings != Surroundings::Package)
    }

    /// The folder that holds the `samples` of `package`, and its new problems.
    pub fn home_of(&self, package: &Package) -> PathBuf {
        match self.stand_in {
            None => folder_of(package).to_owned(),
            Some(Surroundings::Workspace) => env::current_dir().unwrap_or_default(),
            Some(_) => self.root.clone(),
        }
    }

    /// The file of a new binary of `package`.
    pub fn source_of(&self, package: &Package, name: &str) -> PathBuf {
        let (home, file) = (self.home_of(package), format!("{name}.rs"));
        if self.lacks_package() { home.join(file) } else { home.join("src").join("bin").join(file) }
    }

    pub fn lock_file(&self) -> PathBuf {
        self.metadata.workspace_root.join("Cargo.lock").into()
    }

    /// `path` as messages show it: from the root, and with the system's own separator throughout.
    pub fn relative(&self, path: &Path) -> PathBuf {
        path.strip_prefix(self.root()).unwrap_or(path).components().collect()
    }

    /// Whether `file` lies where builds put what they make.
    pub fn is_generated(&self, file: &Path) -> bool {
        let mut folders =
            self.metadata.build_directory.iter().chain([&self.metadata.target_directory]);
        folders.any(|folder| file.starts_with(folder) && !self.root().starts_with(folder))
    }

    /// Whether this is a fork of the workspace that the tools come in, and not another project.
    pub fn is_fork(&self) -> bool {
        let tools = self.package_in(&self.root().join(TOOLS).join("cargo-contest"));
        self.root_package().is_some()
            && tools.is_some_and(|package| *package.name == "cargo-contest")
    }

    /// The package of the top `Cargo.toml`. A virtual workspace has none.
    pub fn root_package(&self) -> Option<&Package> {
        self.package_in(self.metadata.workspace_root.as_ref())
    }

    pub fn archive(&self) -> Option<&Package> {
        self.package_in(&self.root().join(ARCHIVE)).filter(|_| self.is_fork())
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

    /// The innermost package that holds `path`.
    fn package_around(&self, path: &Path) -> Option<&Package> {
        let path = path.canonicalize().ok()?;
        let mut around = self.unarchived_packages();
        around.retain(|package| {
            folder_of(package).canonicalize().is_ok_and(|it| path.starts_with(it))
        });
        around.into_iter().max_by_key(|package| folder_of(package).components().count())
    }

    /// The package around the current folder, which a new problem goes to.
    pub fn current_package(&self) -> Result<&Package> {
        let stand_in = self.stand_in.and(self.root_package());
        stand_in.or(self.package_around(&env::current_dir()?)).context(
            "the current folder is in no package; go to the package that the problem is for",
        )
    }

    /// The packages that a command without names works on: the current one, or all but the archive
    /// if the current one has no problems.
    pub fn active_packages(&self) -> Vec<&Package> {
        match self.current_package() {
            Ok(package) if self.solutions().any(|it| it.package.id == package.id) => vec![package],
            _ => self.unarchived_packages(),
        }
    }

    /// The problems of every package, with the archived ones last.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<'_>> {
        self.binaries.iter().map(|binary| binary.solution(self))
    }

    /// The problems of [`Project::active_packages`]. Beside binaries, an example with no samples is
    /// only an example.
    pub fn active(&self) -> impl Iterator<Item = Solution<'_>> {
        let packages = self.active_packages();
        self.solutions().filter(move |solution| {
            let has_binaries = || solution.package.targets.iter().any(|target| target.is_bin());
            packages.iter().any(|package| package.id == solution.package.id)
                && (solution.target.is_bin() || !has_binaries() || !solution.is_bare())
        })
    }
}
