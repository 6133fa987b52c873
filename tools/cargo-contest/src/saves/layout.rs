//! Telling when cargo must be asked again which problems exist.

use super::snapshot::{Snapshot, counts};
use project::{Project, is_program, rust_files_in};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The manifests, and the folders in which cargo looks for targets and packages.
pub struct Layout {
    manifests: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
    snapshot: Snapshot,
    entries: BTreeSet<PathBuf>,
}

impl Layout {
    pub fn of(project: &Project) -> Layout {
        let root = project.root();
        let mut manifests = vec![root.join("Cargo.toml"), root.join("Cargo.lock")];
        // A file in the current folder becomes a problem once it has a `main`.
        let here = env::current_dir().unwrap_or_default();
        manifests.extend(rust_files_in(&here).into_iter().filter(|file| !is_program(file)));
        let mut folders = BTreeSet::from([here]);
        for package in project.packages() {
            let home = project.home_of(package);
            manifests.push(home.join("Cargo.toml"));
            for dependency in &package.dependencies {
                if let Some(folder) = &dependency.path {
                    manifests.push(folder.join("Cargo.toml").into());
                }
            }
            folders.extend(["src", "src/bin", "tests", "examples"].map(|folder| home.join(folder)));
            // A pattern among the workspace's members may take in a package beside this one.
            if let Some(parent) = home.parent()
                && parent.starts_with(root)
            {
                folders.insert(parent.to_owned());
            }
        }
        let (snapshot, entries) = (Snapshot::default().retake(&manifests), entries(&folders));
        Layout { manifests, folders, snapshot, entries }
    }

    /// Moves on to the places of `project`, unless that would hide a change in the present ones.
    pub fn move_to(&mut self, project: &Project) {
        let next = Layout::of(project);
        if !self.has_changed() {
            *self = next;
        }
    }

    pub fn has_changed(&self) -> bool {
        self.snapshot.retake(&self.manifests) != self.snapshot
            || entries(&self.folders) != self.entries
    }
}

/// The entries of `folders` that cargo may take for a target or a package.
fn entries(folders: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let is_found = |path: &Path| {
        counts(path) || path.join("main.rs").exists() || path.join("Cargo.toml").exists()
    };
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| is_found(path)).collect()
}
