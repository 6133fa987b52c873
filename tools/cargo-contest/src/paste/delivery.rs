//! Handing a paste over, without harm to the user's files.

use super::clipboard;
use anyhow::{Context, Result};
use project::Project;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

pub fn deliver(text: &str, file: Option<&Path>, is_copied: bool) -> Result<()> {
    if let Some(file) = file {
        let cannot_write = || format!("cannot write {}", file.display());
        let written = File::create(file).with_context(cannot_write)?.write_all(text.as_bytes());
        // On a full disk, what is left would pass for a paste.
        if written.is_err() && file.is_file() {
            fs::remove_file(file)?;
        }
        written.with_context(cannot_write)?;
    }
    if is_copied { clipboard::copy(text) } else { Ok(()) }
}

/// Whether `file` is missing, empty or an earlier paste. A paste that was moved in among a
/// package's sources has become a source, and is kept.
pub fn is_replaceable(file: &Path, project: &Project) -> bool {
    let Some(file) = file.canonicalize().ok().filter(|file| file.is_file()) else { return true };
    !is_among_sources(&file, project)
        && fs::read_to_string(&file).is_ok_and(|text| text.is_empty() || paste::is_paste(&text))
}

/// `path` must be canonical.
pub fn is_among_sources(path: &Path, project: &Project) -> bool {
    let members = project.metadata.workspace_packages();
    let mut folders = members.iter().flat_map(|package| {
        ["src", "tests", "benches", "examples", "tools", "samples"]
            .map(|folder| package.manifest_path.with_file_name(folder))
    });
    folders.any(|folder| folder.canonicalize().is_ok_and(|folder| path.starts_with(folder)))
}
