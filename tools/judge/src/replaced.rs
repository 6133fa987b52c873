//! Noticing a source file that was replaced by an older one, as `mv` and `cp -p` do.
//!
//! Cargo builds again only if a file's modification time is later than the last build. So it would
//! keep the program of the file that is gone, and a verdict would be about the wrong code.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Whether `artifact` may be built from other contents than `files` have now, although cargo takes
/// it for current. `is_new` says that cargo has just built it.
///
/// A record beside the artifact keeps a hash of each file. It names them from `root`, because cargo
/// takes two copies of a workspace that share a target folder for one.
pub fn is_outdated(root: &Path, files: &BTreeSet<PathBuf>, artifact: &Path, is_new: bool) -> bool {
    let Some(built_at) = modified_at(artifact) else { return false };
    let record = artifact.with_extension("sources");
    let mut new_record = format!("{built_at:?}\n");
    let old_record = fs::read_to_string(&record).unwrap_or_default();
    // `cargo run` builds too, and leaves no record.
    let is_of_this_build = old_record.starts_with(&new_record);
    let old_hashes: HashMap<_, _> =
        old_record.lines().filter_map(|it| it.rsplit_once('\t')).collect();

    for file in files {
        let (Some(saved_at), Ok(contents)) = (modified_at(file), fs::read(file)) else { continue };
        if saved_at > built_at {
            continue;
        }
        let name = file.strip_prefix(root).unwrap_or(file).display().to_string();
        let mut hasher = DefaultHasher::new();
        hasher.write(&contents);
        let hash = hasher.finish().to_string();
        let is_replaced = match old_hashes.get(name.as_str()) {
            _ if is_new => false,
            Some(old) if is_of_this_build => *old != hash,
            Some(old) if *old != hash && Some(saved_at) <= modified_at(&record) => true,
            _ => arrived_at(root, file) > Some(built_at),
        };
        if is_replaced {
            return true;
        }
        new_record += &format!("{name}\t{hash}\n");
    }
    // A record that cannot be written is no reason to withhold a verdict.
    let _ = fs::write(record, new_record);
    false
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    fn write(file: &Path, text: &str, hours_ago: u64) {
        fs::write(file, text).unwrap();
        let time = SystemTime::now() - Duration::from_secs(3600 * hours_ago);
        fs::File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
    }

    #[test]
    fn only_other_contents_with_an_older_time_outdate_a_recorded_build() {
        let folder = tempfile::tempdir().unwrap();
        let (file, program) = (folder.path().join("a.rs"), folder.path().join("a"));
        let files = BTreeSet::from([file.clone()]);
        let is_outdated = |is_new| is_outdated(folder.path(), &files, &program, is_new);
        write(&program, "", 1);
        write(&file, "right", 2);
        assert_eq!(is_outdated(false), cfg!(unix), "the file came after a build with no record");
        assert!(!is_outdated(true));
        write(&file, "right", 3);
        assert!(!is_outdated(false));
        write(&file, "wrong", 3);
        assert!(is_outdated(false) && is_outdated(false));
        write(&file, "saved", 0);
        assert!(!is_outdated(false));
    }
}
