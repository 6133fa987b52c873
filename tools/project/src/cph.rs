//! The cases that the editor plug-in cph stores for a source file.

use crate::{Solution, files_in, replace_file};
use anyhow::{Context, Result};
use judge::{Case, ImportedLimits, Problem, Sites};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// The length of an MD5 sum in hexadecimal digits.
const HASH_LENGTH: usize = 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    name: String,
    /// A problem that was not imported has its path here.
    url: String,
    #[serde(default)]
    src_path: PathBuf,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
    tests: Vec<Test>,
    #[serde(flatten)]
    limits: ImportedLimits,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

impl Solution<'_> {
    /// Each `.cph/.FILE_HASH.prob`. The hash is that of a path, which may be another machine's.
    pub(crate) fn cph_files(&self) -> Vec<PathBuf> {
        let source = &self.target.src_path;
        let start = format!(".{}_", source.file_name().unwrap_or_default());
        let is_its = |file: &Path| {
            let hash = file.file_name()?.to_str()?.strip_prefix(&start)?.strip_suffix(".prob")?;
            Some(hash.len() == HASH_LENGTH)
        };
        let mut files = files_in(source.with_file_name(".cph").as_ref());
        files.retain(|file| is_its(file) == Some(true));
        files
    }

    /// Returns whether cph has this problem.
    pub(crate) fn take_cph(&self, problem: &mut Problem) -> Result<bool> {
        let mut found: Vec<Stored> = Vec::new();
        for file in self.cph_files() {
            let stored = serde_json::from_str(&judge::read_text(&file)?);
            found.push(stored.with_context(|| self.project.relative(&file).display().to_string())?);
        }
        let is_web = |stored: &Stored| stored.url.starts_with("http");
        found.sort_by_key(|it| (self.target.src_path == it.src_path, is_web(it), it.tests.len()));
        let Some(stored) = found.pop() else { return Ok(false) };
        let is_rival = |other: &Stored| is_web(other) && other.name != stored.name;
        if self.target.src_path != stored.src_path && found.iter().any(is_rival) {
            problem.remark = Some(
                "the cases in .cph are not used, because it has several problems for this file"
                    .into(),
            );
            return Ok(false);
        }

        let mut remark = "the samples are those of .cph".to_owned();
        if is_web(&stored) {
            let sites = Sites::load(self.project.root())?;
            stored.limits.store(&mut problem.settings, sites.of_url(&stored.url), &stored.url);
            (problem.settings.url, problem.settings.title) = (Some(stored.url), Some(stored.name));
        }
        let has_checker = stored.custom_checker_path.is_some_and(|path| !path.trim().is_empty());
        if has_checker {
            remark += crate::other_samples::NO_CHECKER;
        }
        if stored.interactive == Some(true) {
            problem.settings.interactive = Some(true);
            return Ok(true);
        }
        for (index, Test { input, output }) in stored.tests.into_iter().enumerate() {
            let mut case = Case::new(&self.private_folder("samples"), &(index + 1).to_string());
            replace_file(&case.input, &input)?;
            replace_file(&case.expected, &output)?;
            if has_checker || output.trim().is_empty() {
                case.forget_answer();
            }
            // The plug-in starts each new case empty.
            if !(input + &output).trim().is_empty() {
                problem.other_cases.push(case);
            }
        }
        problem.remark = Some(remark);
        Ok(!problem.other_cases.is_empty())
    }
}
