//! Listing and replacing files.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{fs, process};
use walkdir::{DirEntry, WalkDir};

/// `path` if it is a file, and else all the files under it.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(path).follow_links(true).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
}

/// Writes a file so that an interruption leaves either the old text or the new. A file that has
/// the text already keeps its time, since a new one would make cargo build again.
pub fn replace_file(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_ref()) {
        return Ok(());
    }
    let draft =
        path.with_extension(format!("draft-{}-{}", process::id(), judge::Rng::new().u32(..)));
    let written = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, path));
    if written.is_err() {
        let _ = fs::remove_file(draft);
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}
