//! The rules and the cases that the flags of `cargo judge` choose.

use super::Arguments;
use crate::report::few_of;
use anyhow::{Result, ensure};
use judge::{Case, Problem, Settings, TestData, one_line};
use std::path::{self, Path, PathBuf};

impl Arguments {
    /// Returns why some inputs of the test data are not compared with their answers, if that is so.
    pub(super) fn choose_cases(
        &self,
        root: &Path,
        problem: &mut Problem,
    ) -> Result<Option<String>> {
        let mut fault = None;
        if let Some(folder) = &self.dir {
            fault = self.take_test_data(root, folder, problem)?;
        }
        let Some(name) = &self.case else { return Ok(fault) };
        let is_its_input = |case: &&Case| {
            let same = |file: PathBuf| case.input.canonicalize().is_ok_and(|input| input == file);
            case.input.ends_with(name) || Path::new(name).canonicalize().is_ok_and(same)
        };
        let cases = problem.cases()?;
        let named = cases.iter().find(|case| case.name == *name);
        let Some(case) = named.or(cases.iter().find(is_its_input)) else {
            return Err(judge::unknown("case", name, cases.iter().map(|it| it.name.as_str())));
        };
        problem.other_cases = vec![case.clone()];
        // A fault among the other files does not concern a case that has its answer.
        Ok(if case.expected.exists() { None } else { fault })
    }

    fn take_test_data(
        &self,
        root: &Path,
        folder: &Path,
        problem: &mut Problem,
    ) -> Result<Option<String>> {
        let TestData { cases, mut skipped, fault } = TestData::find(folder)?;
        ensure!(!cases.is_empty(), fault.unwrap_or_default());
        (problem.other_cases, problem.remark) = (cases, None);
        let rules = folder.join(Settings::FILE);
        if rules.is_file() {
            problem.settings = Settings::load(folder)?;
            problem.folder = path::absolute(folder)?;
            problem.follow_site(root, None)?;
            skipped.retain(|file| file != Path::new(Settings::FILE));
            eprintln!("judging by {}", rules.display());
        }
        TestData::check_answers(problem)?;
        // Rules that are not in force matter most, so they come first.
        skipped.sort_by_key(|file| !file.ends_with(Settings::FILE));
        if self.verbose {
            for file in skipped {
                eprintln!("skipped: {}", one_line(&file.to_string_lossy()));
            }
        } else if !skipped.is_empty() {
            eprintln!("skipped: {}", few_of(&skipped));
        }
        Ok(fault)
    }
}
