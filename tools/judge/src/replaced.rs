//! Noticing a source file that was replaced by an older one, as `mv` and `cp -p` do.
//!
//! Cargo builds again only if a file's modification time is later than the last build. So it would
//! keep the program of the file that is gone, and a verdict would be about the wrong code.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The files that an artifact is built from, as they are now.
pub struct Record {
    /// The record of the last build lies here, beside the artifact.
    path: PathBuf,
    built_at: Option<SystemTime>,
    /// Those that cargo takes for unchanged since the build.
    files: Vec<Source>,
}

struct Source {
    /// It starts at the root, because cargo takes two copies of a workspace that share a target
    /// folder for one.
    name: String,
    hash: String,
    saved_at: Option<SystemTime>,
    arrived_at: Option<SystemTime>,
}

impl Record {
    pub fn new(root: &Path, files: &BTreeSet<PathBuf>, artifact: &Path) -> Record {
        let built_at = modified_at(artifact);
        let source = |file: &PathBuf| {
            let mut hasher = DefaultHasher::new();
            hasher.write(&fs::read(file).ok()?);
            let name = file.strip_prefix(root).unwrap_or(file).display().to_string();
            let (saved_at, arrived_at) = (modified_at(file), arrived_at(root, file));
            Some(Source { name, hash: hasher.finish().to_string(), saved_at, arrived_at })
        };
        let files = files.iter().filter_map(source).filter(|it| it.saved_at <= built_at).collect();
        Record { path: artifact.with_extension("sources"), built_at, files }
    }

    /// Whether the artifact may be built from other contents, although cargo takes it for current.
    pub fn is_outdated(&self) -> bool {
        let old = fs::read_to_string(&self.path).unwrap_or_default();
        // `cargo run` builds too, and leaves no record.
        let is_of_this_build = old.starts_with(&format!("{:?}\n", self.built_at));
        let hashes: HashMap<_, _> = old.lines().filter_map(|it| it.rsplit_once('\t')).collect();
        self.files.iter().any(|file| match hashes.get(file.name.as_str()) {
            Some(old) if is_of_this_build => *old != file.hash,
            Some(old) if *old != file.hash && file.saved_at <= modified_at(&self.path) => true,
            _ => file.arrived_at > self.built_at,
        })
    }

    /// Says that the artifact is built from these files.
    pub fn write(&self) {
        let lines =
            String::from_iter(self.files.iter().map(|it| format!("{}\t{}\n", it.name, it.hash)));
        // A record that cannot be written is no reason to withhold a verdict.
        let _ = fs::write(&self.path, format!("{:?}\n{lines}", self.built_at));
    }
}

fn modified_at(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// When `file`, or a folder that holds it, was last moved or changed in any way.
fn arrived_at(root: &Path, file: &Path) -> Option<SystemTime> {
    let mut latest = change_time(&file.metadata().ok()?);
    for path in file.ancestors().take_while(|path| !root.starts_with(path)) {
        let changed_at = change_time(&path.symlink_metadata().ok()?);
        // The folder of all binaries changes with each new one, so there only a move counts.
        if !path.ends_with("bin") || changed_at != modified_at(path) {
            latest = latest.max(changed_at);
        }
    }
    latest
}

#[cfg(unix)]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanoseconds) = (file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + std::time::Duration::new(seconds, nanoseconds))
}

/// Only Unix tells this time.
#[cfg(not(unix))]
fn change_time(_file: &Metadata) -> Option<SystemTime> {
    None
}
