//! The files of `tools/templates`.

use super::names;
use anyhow::{Context, Result, ensure};
use std::fs;
use workspace::{Workspace, unknown};

pub const DEFAULT: &str = "solution";
pub const INTERACTIVE: &str = "interactive";
pub const STRESS: &str = "stress";
const FOLDER: &str = "tools/templates";
/// Each has a flag of its name.
const NOT_SOLUTIONS: [&str; 3] = [STRESS, "checker", "interactor"];

/// Refuses a name that is not one of the templates for a solution.
pub fn check(workspace: &Workspace, template: &str) -> Result<()> {
    ensure!(
        !NOT_SOLUTIONS.contains(&template),
        "`{template}` is no template for a solution; use --{template}"
    );
    let entries = fs::read_dir(workspace.root().join(FOLDER));
    let files = entries.with_context(|| format!("cannot read {FOLDER}"))?.flatten();
    let mut known: Vec<String> = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".rs")?.to_owned()))
        .filter(|name| !NOT_SOLUTIONS.contains(&name.as_str()))
        .collect();
    known.sort();
    ensure!(
        known.iter().any(|name| name == template),
        unknown("template", template, known.iter().map(String::as_str))
    );
    Ok(())
}

/// The text of `template` for the problem `name`.
pub fn fill(workspace: &Workspace, template: &str, name: &str) -> Result<String> {
    let path = workspace.root().join(FOLDER).join(format!("{template}.rs"));
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text
        .trim_start_matches('\u{feff}')
        .replace("PROBLEM_NAME", name)
        .replace("PROBLEM_IDENTIFIER", &names::folded(name)))
}
