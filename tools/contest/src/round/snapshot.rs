//! Telling what was saved by comparing the files' times. Unlike events, those are the same for
//! every editor, and an import's own files can be left out.

use crate::saves::is_watched_file;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use workspace::{Solution, Workspace, files_in};

/// Each file's time and length, by its path in its package, which archiving does not change.
type Files = BTreeMap<PathBuf, (SystemTime, u64)>;

pub struct Snapshot {
    problems: BTreeMap<String, Files>,
    /// What goes into every paste: the lib, the manifest and the table of sites.
    shared: Files,
}

impl Snapshot {
    pub fn take(workspace: &Workspace) -> Snapshot {
        let root = workspace.root();
        let lib = files_in(&root.join("src")).into_iter();
        let lib = lib.filter(|file| !file.starts_with(root.join("src/bin")));
        let shared = lib.chain(["Cargo.toml", "judges.toml"].map(|file| root.join(file)));
        let problem = |solution: Solution| {
            let files = solution.parts().into_iter().flat_map(|part| files_in(&part));
            (solution.name.to_owned(), describe(files, solution.home()))
        };
        Snapshot {
            problems: workspace.solutions().map(problem).collect(),
            shared: describe(shared, root),
        }
    }

    /// The problems that have changed since `earlier`, with the one saved last at the end.
    pub fn saved_since(&self, earlier: &Snapshot) -> Vec<String> {
        let is_changed =
            |(name, files): &(&String, &Files)| earlier.problems.get(*name) != Some(files);
        let mut changed: Vec<_> = self.problems.iter().filter(is_changed).collect();
        changed.sort_by_key(|(_, files)| files.values().max());
        changed.into_iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn has_shared_change(&self, earlier: &Snapshot) -> bool {
        self.shared != earlier.shared
    }

    pub fn has(&self, name: &str) -> bool {
        self.problems.contains_key(name)
    }

    /// Takes `name` as it is in `later`, so that its change does not count as a save.
    pub fn accept(&mut self, name: &str, mut later: Snapshot) {
        self.problems.extend(later.problems.remove_entry(name));
    }
}

fn describe(files: impl Iterator<Item = PathBuf>, home: &Path) -> Files {
    let entry = |file: PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((file.strip_prefix(home).ok()?.into(), (metadata.modified().ok()?, metadata.len())))
    };
    files.filter(|file| is_watched_file(file)).filter_map(entry).collect()
}
