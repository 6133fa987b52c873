//! Adding cases to a problem's samples.

use super::write_new;
use anyhow::{Context, Result, ensure};
use judge::{Case, Problem, Settings};
use std::fs;
use std::path::Path;

/// Adds a case named `prefix` and the first free number.
pub fn add_sample(
    problem: &Problem,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Case> {
    if !problem.folder.exists() && !problem.other_cases.is_empty() {
        // The new folder takes the place of another tool's samples, so it starts with all of them.
        write_new(
            &problem.folder.join(Settings::FILE),
            toml::to_string(&problem.settings)?.as_bytes(),
        )?;
        for case in &problem.other_cases {
            add_case(
                &problem.folder,
                "",
                &fs::read(&case.input)?,
                fs::read(&case.expected).ok().as_deref(),
            )?;
        }
    }
    add_case(&problem.folder, prefix, input, answer)
}

pub(super) fn add_case(
    folder: &Path,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Case> {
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
