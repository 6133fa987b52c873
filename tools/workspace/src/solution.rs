//! A problem's files, live or archived.

use anyhow::Result;
use cargo_metadata::{Package, Target};
use judge::Problem;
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

    /// Its source, samples and test, as far as they exist.
    pub fn parts(&self) -> Vec<PathBuf> {
        let test = self.test().map(|test| file_or_folder(test).to_owned());
        let parts = [self.source().to_owned(), self.samples()].into_iter().chain(test);
        parts.filter(|part| part.exists()).collect()
    }

    pub(crate) fn saved_at(&self) -> Option<SystemTime> {
        newest_source(self.source())
    }
}

fn file_or_folder(target: &Target) -> &Path {
    let file = target.src_path.as_std_path();
    let is_own = |folder: &&Path| file.ends_with("main.rs") && folder.ends_with(&target.name);
    file.parent().filter(is_own).unwrap_or(file)
}

fn newest_source(path: &Path) -> Option<SystemTime> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().filter_map(|entry| newest_source(&entry.path())).max(),
        Err(_) if path.extension()? == "rs" => path.metadata().ok()?.modified().ok(),
        Err(_) => None,
    }
}
