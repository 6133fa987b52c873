//! Finding `samples/<problem>/<case>.in` and `.out`.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// An input and its expected output. Either file may be missing, which judging reports.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: PathBuf,
}

impl Case {
    pub fn new(folder: &Path, name: &str) -> Case {
        let file = |extension: &str| folder.join(format!("{name}.{extension}"));
        Case { name: name.to_owned(), input: file("in"), expected: file("out") }
    }
}

/// The cases in `folder`, with `2` before `10`. A missing folder has none.
pub fn find_cases(folder: &Path) -> Result<Vec<Case>> {
    let files = entries(folder)?;
    let mut names: Vec<&str> = files
        .iter()
        .filter_map(|file| file.strip_suffix(".in").or(file.strip_suffix(".out")))
        .collect();
    names.sort_by_key(|name| {
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        (stem, name.len(), *name)
    });
    names.dedup();
    Ok(names.into_iter().map(|name| Case::new(folder, name)).collect())
}

/// The names of the folders in `samples`.
pub fn find_problems(samples: &Path) -> Result<Vec<String>> {
    let mut names = entries(samples)?;
    names.retain(|name| samples.join(name).is_dir());
    names.sort();
    Ok(names)
}

/// The names in `folder`, without the hidden files that editors and file managers leave.
fn entries(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into());
    let names: io::Result<Vec<String>> = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listing => listing.and_then(|listing| listing.map(name).collect()),
    };
    let names = names.with_context(|| format!("cannot list {}", folder.display()))?;
    Ok(names.into_iter().filter(|name| !name.starts_with('.')).collect())
}
