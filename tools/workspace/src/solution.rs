//! A problem's files, live or archived.

use crate::files_in;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use judge::{Problem, Settings};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A binary of the package at the root, or of the archive.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub name: &'a str,
    pub package: &'a Package,
    pub target: &'a Target,
    pub is_archived: bool,
    /// The binaries that are its checker and interactor.
    pub helpers: &'a [String],
}

impl<'a> Solution<'a> {
    /// The folder of its package, which holds `src/bin`, `samples` and `tests`.
    pub fn home(&self) -> &'a Path {
        self.package.manifest_path.as_std_path().parent().expect("a manifest is in a folder")
    }

    /// Its one file, or the folder of its modules.
    pub fn source(&self) -> &'a Path {
        file_or_folder(self.target)
    }

    /// It need not exist.
    pub fn samples(&self) -> PathBuf {
        self.home().join("samples").join(self.name)
    }

    /// The test of the same name, which holds the generator and the brute force.
    pub fn test(&self) -> Option<&'a Target> {
        self.package.targets.iter().find(|target| target.is_test() && target.name == self.name)
    }

    pub fn problem(&self) -> Result<Problem> {
        Problem::load(self.home(), self.name)
    }

    /// Its files and folders, as far as they exist. Each is found through a later one, so they
    /// can be moved in this order.
    pub fn parts(&self) -> Vec<PathBuf> {
        let code = self.helper_sources().chain(self.test().map(file_or_folder));
        let parts = code.map(Path::to_owned).chain([self.samples(), self.source().to_owned()]);
        parts.filter(|part| part.exists()).collect()
    }

    fn helper_sources(&self) -> impl Iterator<Item = &'a Path> {
        let binary = |name: &String| {
            self.package.targets.iter().find(|target| target.is_bin() && target.name == *name)
        };
        self.helpers.iter().filter_map(binary).map(file_or_folder)
    }

    pub(crate) fn saved_at(&self) -> Option<SystemTime> {
        let files = self.helper_sources().chain([self.source()]).flat_map(files_in);
        let code = files.filter(|file| file.extension().is_some_and(|it| it == "rs"));
        code.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
    }

    /// A fault in the settings is reported by whoever judges this problem.
    pub(crate) fn named_helpers(&self) -> Option<Vec<String>> {
        let folder = self.samples();
        // Parsing the settings of hundreds of problems would slow every command.
        let text = fs::read_to_string(folder.join(Settings::FILE)).ok()?;
        let settings = text.contains("src/bin/").then(|| Settings::load(&folder).ok())??;
        let names = settings.helper_binaries().into_iter().filter(|name| *name != self.name);
        Some(names.map(str::to_owned).collect())
    }
}

fn file_or_folder(target: &Target) -> &Path {
    let file = target.src_path.as_std_path();
    let is_own = |folder: &&Path| file.ends_with("main.rs") && folder.ends_with(&target.name);
    file.parent().filter(is_own).unwrap_or(file)
}
