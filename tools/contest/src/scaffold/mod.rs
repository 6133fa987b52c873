//! `cargo scaffold`: starting a problem's files. Nothing here ever overwrites a file.

mod companion;
mod listen;
mod names;
mod site;

pub use listen::listen;

use anyhow::{Context, Result, ensure};
use judge::{Case, Settings};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use workspace::Workspace;

const SETTINGS_HINT: &str = "\
# Every key is optional; docs/contest.md lists them all.
# judge = \"codeforces\"
# time_limit_ms = 2000
# memory_limit_mb = 256
# tolerance = 1e-6
";

/// Starts the problem `name`, or adds what it lacks. Returns the files that it made.
pub fn scaffold(name: &str, with_stress: bool) -> Result<Vec<PathBuf>> {
    let workspace = Workspace::find()?;
    if workspace.binary(name).is_err() {
        names::validate(name, &workspace)?;
    }
    let made = create(&workspace, name, "", SETTINGS_HINT, with_stress)?;
    ensure!(!made.is_empty(), "the problem `{name}` already exists; nothing was changed");
    Ok(made)
}

/// `heading` goes above the solution's template.
fn create(
    workspace: &Workspace,
    name: &str,
    heading: &str,
    settings: &str,
    with_stress: bool,
) -> Result<Vec<PathBuf>> {
    let template = |file: &str| -> Result<String> {
        let path = workspace.root().join("tools/templates").join(file);
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(text
            .trim_start_matches('\u{feff}')
            .replace("PROBLEM_NAME", name)
            .replace("PROBLEM_IDENTIFIER", &names::folded(name)))
    };
    let mut files = Vec::new();
    // A solution with modules is a folder, beside which a file of the same name would clash.
    if workspace.binary(name).is_err() {
        files.push((format!("src/bin/{name}.rs"), heading.to_owned() + &template("solution.rs")?));
    }
    files.push((format!("samples/{name}/{}", Settings::FILE), settings.to_owned()));
    if with_stress {
        files.push((format!("tests/{name}.rs"), template("stress.rs")?));
    }
    let mut made = Vec::new();
    for (path, text) in files {
        if write_new(&workspace.root().join(&path), text.as_bytes())? {
            made.push(path.into());
        }
    }
    Ok(made)
}

/// Writes a file unless it exists, and says whether it did.
fn write_new(path: &Path, contents: &[u8]) -> Result<bool> {
    let written =
        fs::create_dir_all(path.with_file_name("")).and_then(|()| match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            file => file?.write_all(contents).map(|()| true),
        });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Adds a case named `prefix` and the first free number.
pub(crate) fn add_sample(folder: &Path, prefix: &str, input: &[u8], output: &[u8]) -> Result<Case> {
    let mut cases = (1..=u32::MAX).map(|number| Case::new(folder, &format!("{prefix}{number}")));
    let case = cases
        .find(|case| !case.input.exists() && !case.expected.exists())
        .context("no free name")?;
    ensure!(
        write_new(&case.input, input)? && write_new(&case.expected, output)?,
        "{} appeared meanwhile",
        case.input.display()
    );
    Ok(case)
}
