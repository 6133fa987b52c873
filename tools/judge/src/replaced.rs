//! Noticing a source file that was replaced by an older one, as `mv` and `cp -p` do.
//!
//! Cargo builds again only if a file's modification time is later than the last build. So it would
//! keep the program of the file that is gone, and a verdict would be about the wrong code.

use anyhow::{Context, Result};
use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Gives the present time to each of `files` that may have come after `built_at` with an older
/// time, so that cargo sees it. Returns whether there was such a file. No contents change.
///
/// The file `record` keeps a hash of each file, for the next call. It names them from `root`,
/// because cargo takes two copies of a workspace that share a target folder for one.
pub fn renew_replaced_files(
    root: &Path,
    files: &BTreeSet<PathBuf>,
    built_at: SystemTime,
    record: &Path,
) -> Result<bool> {
    let recorded_at = fs::metadata(record).and_then(|it| it.modified()).ok();
    let old_record = fs::read_to_string(record).unwrap_or_default();
    let old_hashes: HashMap<&str, &str> =
        old_record.lines().filter_map(|line| line.rsplit_once('\t')).collect();
    let (mut new_record, mut has_renewed) = (String::new(), false);
    for file in files {
        let Ok(version) = Version::of(file) else { continue };
        let name = file.strip_prefix(root).unwrap_or(file).display().to_string();
        let differs = old_hashes.get(name.as_str()).is_some_and(|old| *old != version.hash);
        let was_swapped = differs && Some(version.modified_at) <= recorded_at;
        // This also covers a build that left no record, such as that of `cargo run`.
        let came_late = version.modified_at <= built_at && version.arrived_at > Some(built_at);
        if was_swapped || came_late {
            renew(file).with_context(|| {
                format!("{name} changed after the last build, but its time cannot be set")
            })?;
            has_renewed = true;
        }
        new_record += &format!("{name}\t{}\n", version.hash);
    }
    // A record that cannot be written is no reason to withhold a verdict.
    let _ =
        fs::create_dir_all(record.with_file_name("")).and_then(|()| fs::write(record, new_record));
    Ok(has_renewed)
}

/// A file as it is now.
struct Version {
    modified_at: SystemTime,
    /// When the file was last moved or changed in any way. Only Unix tells.
    arrived_at: Option<SystemTime>,
    hash: String,
}

impl Version {
    fn of(file: &Path) -> io::Result<Version> {
        let mut hasher = DefaultHasher::new();
        hasher.write(&fs::read(file)?);
        let (contents, link) = (fs::metadata(file)?, fs::symlink_metadata(file)?);
        Ok(Version {
            modified_at: contents.modified()?,
            arrived_at: change_time(&contents).max(change_time(&link)),
            hash: format!("{:016x}", hasher.finish()),
        })
    }
}

#[cfg(unix)]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanoseconds) = (file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + std::time::Duration::new(seconds, nanoseconds))
}

#[cfg(not(unix))]
fn change_time(_file: &Metadata) -> Option<SystemTime> {
    None
}

fn renew(file: &Path) -> io::Result<()> {
    let mut options = File::options();
    options.read(true);
    #[cfg(windows)]
    {
        const FILE_WRITE_ATTRIBUTES: u32 = 0x100;
        std::os::windows::fs::OpenOptionsExt::access_mode(&mut options, FILE_WRITE_ATTRIBUTES);
    }
    options.open(file)?.set_modified(SystemTime::now())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    const HOUR: Duration = Duration::from_secs(3600);

    fn write(file: &Path, text: &str, time: SystemTime) {
        fs::write(file, text).unwrap();
        File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
    }

    #[test]
    fn only_a_file_that_comes_with_an_older_time_is_renewed() {
        let folder = tempfile::tempdir().unwrap();
        let (file, now) = (folder.path().join("a.rs"), SystemTime::now());
        let files = BTreeSet::from([file.clone()]);
        let is_renewed = || {
            renew_replaced_files(folder.path(), &files, now + HOUR, &folder.path().join("record"))
                .unwrap()
        };
        write(&file, "right", now - HOUR);
        assert!(!is_renewed() && !is_renewed());

        write(&file, "wrong", now - 2 * HOUR);
        assert!(is_renewed());
        assert!(file.metadata().unwrap().modified().unwrap() > now - HOUR);
        assert_eq!(fs::read_to_string(&file).unwrap(), "wrong");
        assert!(!is_renewed());

        write(&file, "saved", now + 2 * HOUR);
        assert!(!is_renewed());
    }

    #[cfg(unix)]
    #[test]
    fn a_file_that_came_after_the_build_is_renewed_without_a_record() {
        let folder = tempfile::tempdir().unwrap();
        let (file, now) = (folder.path().join("a.rs"), SystemTime::now());
        write(&file, "wrong", now - 2 * HOUR);
        let record = folder.path().join("record");
        assert!(
            renew_replaced_files(folder.path(), &BTreeSet::from([file]), now - HOUR, &record)
                .unwrap()
        );
    }
}
