//! The contents of a set of files at one moment, in a form that can be compared.

use project::files_in;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

/// The kinds of file that count inside a folder. A checker may write others there, such as a log.
const EXTENSIONS: [&str; 7] = ["rs", "toml", "in", "out", "ans", "py", "sh"];
/// A larger file is known only by its time and length.
const LARGEST_KEPT: u64 = 256 << 10;
/// On a disk that keeps times coarsely, two saves this close may get the same time.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// A file that is moved keeps this.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub struct Stamp {
    pub modified: SystemTime,
    length: u64,
}

#[derive(Clone)]
pub struct Version {
    pub stamp: Stamp,
    pub contents: Option<Rc<[u8]>>,
    /// Whether any later save must change the stamp.
    is_settled: bool,
}

impl Version {
    fn of(file: &Path, earlier: Option<&Version>) -> Option<Version> {
        let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
        let stamp = Stamp { modified: metadata.modified().ok()?, length: metadata.len() };
        if let Some(earlier) = earlier.filter(|it| it.is_settled && it.stamp == stamp) {
            return Some(earlier.clone());
        }
        let age = stamp.modified.elapsed().unwrap_or_else(|ahead| ahead.duration());
        let contents = if stamp.length <= LARGEST_KEPT { fs::read(file).ok() } else { None };
        Some(Version { stamp, contents: contents.map(Rc::from), is_settled: age > COARSEST_CLOCK })
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Version) -> bool {
        match (&self.contents, &other.contents) {
            (Some(own), Some(other)) => Rc::ptr_eq(own, other) || own == other,
            _ => self.stamp == other.stamp,
        }
    }
}

/// Each file that exists. Two snapshots are equal if their files have the same contents.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot(pub BTreeMap<PathBuf, Version>);

impl Snapshot {
    /// `places` as they are now. Each is a file, or a folder with sources or samples. A file is
    /// read only if it may have changed since this snapshot.
    pub fn retake<'a>(&self, places: impl IntoIterator<Item = &'a PathBuf>) -> Snapshot {
        let mut files = BTreeMap::new();
        for place in places {
            let mut inside = vec![place.clone()];
            if place.is_dir() {
                inside = files_in(place).into_iter().filter(|file| counts(file)).collect();
            }
            for file in inside {
                if let Some(version) = Version::of(&file, self.0.get(&file)) {
                    files.insert(file, version);
                }
            }
        }
        Snapshot(files)
    }

    /// The files that were changed, added or removed since `earlier`.
    pub fn changed_since<'a>(&'a self, earlier: &'a Snapshot) -> BTreeSet<&'a PathBuf> {
        let files = self.0.keys().chain(earlier.0.keys());
        files.filter(|file| self.0.get(*file) != earlier.0.get(*file)).collect()
    }
}

/// An editor's swap and lock files do not count.
pub fn counts(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    let extension = file.extension().unwrap_or_default();
    !name.as_encoded_bytes().starts_with(b".")
        && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
