//! What the file system says of a set of files, in a form that can be compared.

use project::files_in;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The kinds of file that count inside a folder. A checker may write others there, such as a log.
const EXTENSIONS: [&str; 7] = ["rs", "toml", "in", "out", "ans", "py", "sh"];

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: SystemTime,
    length: u64,
}

/// The time and the length of each file that exists.
#[derive(Clone, Default, PartialEq)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// Each of `places` is a file, or a folder with sources or samples.
    pub fn of(places: &[PathBuf]) -> Stamps {
        let mut stamps = Stamps::default();
        for place in places {
            if !stamps.add(place) {
                for file in files_in(place).iter().filter(|file| counts(file)) {
                    stamps.add(file);
                }
            }
        }
        stamps
    }

    /// Every file under `folder`, whatever its name.
    pub fn of_all_in(folder: &Path) -> Stamps {
        Stamps::of(&files_in(folder))
    }

    /// Returns whether `file` is a file.
    fn add(&mut self, file: &Path) -> bool {
        let Some(metadata) = file.metadata().ok().filter(fs::Metadata::is_file) else {
            return false;
        };
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        self.0.insert(file.to_owned(), Stamp { modified, length: metadata.len() });
        true
    }

    /// The files that were changed, added or removed since `earlier`.
    pub fn changed_since<'a>(&'a self, earlier: &'a Stamps) -> BTreeSet<&'a PathBuf> {
        let files = self.0.keys().chain(earlier.0.keys());
        files.filter(|file| self.0.get(*file) != earlier.0.get(*file)).collect()
    }

    /// Whether a file that `earlier` does not have was written at `time` or later.
    pub fn has_addition_after(&self, earlier: &Stamps, time: SystemTime) -> bool {
        let is_late = |(file, stamp): (&PathBuf, &Stamp)| {
            !earlier.0.contains_key(file) && stamp.modified >= time
        };
        self.0.iter().any(is_late)
    }

    pub fn extend(&mut self, other: Stamps) {
        self.0.extend(other.0);
    }

    /// Forgets the files that are not in any of `places`.
    pub fn keep_only(&mut self, places: &[PathBuf]) {
        self.0.retain(|file, _| places.iter().any(|place| file.starts_with(place)));
    }

    /// Reads the files as they are now.
    pub fn hash_contents(&self, hasher: &mut impl Hasher) {
        for file in self.0.keys() {
            (file.file_name(), fs::read(file).ok()).hash(hasher);
        }
    }
}

/// An editor's swap and lock files do not count.
pub fn counts(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    let extension = file.extension().unwrap_or_default();
    !name.as_encoded_bytes().starts_with(b".")
        && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;
    use judge::process::Scratch;

    #[test]
    fn a_folder_that_is_removed_and_restored_is_still_seen() {
        let scratch = Scratch::new().unwrap();
        let places = [scratch.path().join("samples"), scratch.path().join("table.txt")];
        let sample = places[0].join("1.in");
        let mut seen = Stamps::of(&places);
        let mut changed = || {
            let earlier = std::mem::replace(&mut seen, Stamps::of(&places));
            seen.changed_since(&earlier).into_iter().cloned().collect::<Vec<_>>()
        };
        for _ in 0..2 {
            fs::create_dir(&places[0]).unwrap();
            fs::write(&sample, "1").unwrap();
            assert_eq!(changed(), [sample.as_path()]);
            for other in [".1.in", "1.in~", "checker.log"] {
                fs::write(places[0].join(other), "").unwrap();
            }
            assert!(changed().is_empty());
            fs::write(&sample, "12").unwrap();
            assert_eq!(changed(), [sample.as_path()]);
            fs::remove_dir_all(&places[0]).unwrap();
            assert_eq!(changed(), [sample.as_path()]);
        }
        // A file that is named counts whatever its kind.
        fs::write(&places[1], "").unwrap();
        assert_eq!(changed(), [places[1].as_path()]);
    }
}
