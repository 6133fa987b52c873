//! The rules and the cases that the options of `cargo judge` choose.

use super::Options;
use anyhow::{Result, bail};
use judge::{Case, Problem, Settings, TestData, one_line};
use project::Solution;
use std::path::{self, Path, PathBuf};

/// How many skipped files are named without `--verbose`.
const FEW_FILES: usize = 5;

pub struct Chosen {
    pub problem: Problem,
    pub cases: Vec<Case>,
    /// Why some inputs of the test data are not compared with their answers, if that is so.
    pub fault: Option<String>,
}

impl Options {
    pub(super) fn choose(&self, solution: Solution) -> Result<Chosen> {
        let problem = solution.problem()?;
        let chosen = match &self.folder {
            Some(folder) => self.load_test_data(folder, problem)?,
            None => Chosen { cases: problem.cases()?, problem, fault: None },
        };
        let Some(name) = &self.case else { return Ok(chosen) };
        let is_its_input = |case: &&Case| {
            let same = |file: PathBuf| case.input.canonicalize().is_ok_and(|input| input == file);
            case.input.ends_with(name) || Path::new(name).canonicalize().is_ok_and(same)
        };
        let cases = &chosen.cases;
        let named = cases.iter().find(|case| case.name == *name);
        let Some(case) = named.or(cases.iter().find(is_its_input)) else {
            return Err(project::unknown("case", name, cases.iter().map(|it| it.name.as_str())));
        };
        // A fault among the other files does not concern a case that has its answer.
        let fault = if case.expected.exists() { None } else { chosen.fault };
        Ok(Chosen { problem: chosen.problem, cases: vec![case.clone()], fault })
    }

    fn load_test_data(&self, folder: &Path, mut problem: Problem) -> Result<Chosen> {
        let TestData { cases, mut skipped, fault } = TestData::find(folder)?;
        if let (true, Some(fault)) = (cases.is_empty(), &fault) {
            bail!("{fault}");
        }
        let rules = folder.join(Settings::FILE);
        if rules.is_file() {
            (problem.settings, problem.folder) = (Settings::load(folder)?, path::absolute(folder)?);
            skipped.retain(|file| file != Path::new(Settings::FILE));
            eprintln!("judging by {}", rules.display());
        }
        // Rules that are not in force matter most, so they come first.
        skipped.sort_by_key(|file| !file.ends_with(Settings::FILE));
        let shown = skipped.iter().take(if self.is_verbose { usize::MAX } else { FEW_FILES });
        let shown: Vec<String> = shown.map(|file| one_line(&file.to_string_lossy())).collect();
        match skipped.len() - shown.len() {
            _ if shown.is_empty() => {}
            0 => eprintln!("skipped: {}", shown.join(", ")),
            more => eprintln!("skipped: {}, and {more} more (see --verbose)", shown.join(", ")),
        }
        Ok(Chosen { problem, cases, fault })
    }
}
