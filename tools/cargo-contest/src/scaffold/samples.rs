//! Adding cases to a problem's samples.

use super::write_new;
use anyhow::{Context, Result, ensure};
use judge::{Case, Problem, Settings};
use std::fs;
use std::path::Path;
use toml::Table;

/// Adds a case named `prefix` and the first free number.
pub fn add_sample(
    problem: &Problem,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Case> {
    keep_other_samples(problem, "")?;
    add_case(&problem.folder, prefix, input, answer)
}

/// A new folder in `samples` takes the place of another tool's cases and rules, so it starts with
/// all of them. They are laid over the text `new_settings`.
pub fn keep_other_samples(problem: &Problem, new_settings: &str) -> Result<()> {
    let rules = Table::try_from(&problem.settings)?;
    if problem.folder.exists() || rules.is_empty() && problem.other_cases.is_empty() {
        return Ok(());
    }
    let mut settings: Table = new_settings.parse()?;
    settings.extend(rules);
    write_new(&problem.folder.join(Settings::FILE), settings.to_string().as_bytes())?;
    for case in &problem.other_cases {
        let answer = fs::read(&case.expected).ok();
        add_case(&problem.folder, "", &fs::read(&case.input)?, answer.as_deref())?;
    }
    Ok(())
}

pub fn add_case(folder: &Path, prefix: &str, input: &[u8], answer: Option<&[u8]>) -> Result<Case> {
    let mut cases = (1..=u32::MAX).map(|number| Case::new(folder, &format!("{prefix}{number}")));
    let is_free =
        |case: &Case| ["in", "out", "ans"].iter().all(|it| !case.input.with_extension(it).exists());
    let case = cases.find(is_free).context("no name is free")?;
    ensure!(write_new(&case.input, input)?, "{} appeared meanwhile", case.input.display());
    if let Some(answer) = answer
        && let Err(fault) = write_new(&case.expected, answer)
    {
        fs::remove_file(&case.input)?;
        return Err(fault);
    }
    Ok(case)
}
