//! Listing and replacing files.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{fs, process};

/// `path` if it is a file, and else all the files under it.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| files_in(&entry.path())).collect(),
        Err(_) => path.is_file().then(|| path.to_owned()).into_iter().collect(),
    }
}

/// Writes a file so that an interruption leaves either the old text or the new.
pub fn replace_file(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_extension(format!("draft-{}", process::id()));
    let written = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
