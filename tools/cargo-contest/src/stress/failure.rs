//! A case that failed: describing it, explaining it, and keeping it as a sample.

use super::rig::{Answer, Oracle, Rig, command};
use crate::explanation::Explainer;
use crate::report::{self, badge};
use crate::scaffold::add_sample;
use anyhow::Result;
use judge::process::Scratch;
use judge::{Case, Report, excerpt};
use std::fs;

pub struct Failure {
    pub seed: u64,
    pub input: Vec<u8>,
    culprit: Culprit,
    pub headline: String,
    /// Whole lines that say what went wrong.
    pub details: String,
}

enum Culprit {
    Solution { expected: Vec<u8>, report: Box<Report> },
    Oracle { output_of_solution: Vec<u8> },
}

impl Rig {
    pub(super) fn solution_failure(
        &self,
        seed: u64,
        case: &Case,
        report: Report,
    ) -> Result<Failure> {
        let (expected, mut details) = (fs::read(&case.expected)?, String::new());
        if self.problem.settings.interactor.is_none() && !report.is_side_by_side() {
            if let Some(oracle) = &self.oracle
                && !expected.is_empty()
            {
                details += &excerpt(&format!("output of {oracle}"), &expected);
            }
            details += &excerpt("output of the solution", &report.run.stdout);
        }
        Ok(Failure {
            seed,
            input: fs::read(&case.input)?,
            headline: badge(report.verdict, false),
            details: details + &report.details() + &report::hint(&self.problem, &report),
            culprit: Culprit::Solution { expected, report: Box::new(report) },
        })
    }

    pub(super) fn oracle_failure(
        &self,
        seed: u64,
        case: &Case,
        oracle: &Oracle,
        fault: String,
    ) -> Result<Failure> {
        let settings = &self.problem.settings;
        let (mut actual, mut details) = (Vec::new(), String::new());
        if settings.interactor.is_none() {
            actual =
                self.problem.run(command(&self.solution), &case.input, settings.limits())?.stdout;
            details += &excerpt("output of the solution", &actual);
        }
        details += &(fault + "\n");
        if matches!(oracle, Oracle::BruteForce(_)) && !settings.helper_binaries().is_empty() {
            details += "hint: if no answer is needed, let `brute_force` return `String::new()`\n";
        }
        let (input, headline) = (fs::read(&case.input)?, format!("{oracle} failed"));
        let culprit = Culprit::Oracle { output_of_solution: actual };
        Ok(Failure { seed, input, culprit, headline, details })
    }

    /// The line that names the solution's own part in its panic, if the panic does not.
    pub fn explain(&self, failure: &Failure, mut explainer: Explainer) -> Result<String> {
        let Culprit::Solution { expected, report } = &failure.culprit else {
            return Ok(String::new());
        };
        let folder = Scratch::new()?;
        let case = Case::new(folder.path(), "failure");
        fs::write(&case.input, &failure.input)?;
        fs::write(&case.expected, expected)?;
        let found = explainer.find(&self.problem, &case, report);
        Ok(found.map(|panic| report.finding(&panic)).unwrap_or_default())
    }

    /// Writes a new sample, and says what its answer is.
    pub fn save(&self, failure: &Failure) -> Result<(Case, String)> {
        let (mut what, mut output) = match (&failure.culprit, &self.oracle) {
            (Culprit::Solution { expected, .. }, Some(oracle)) if !expected.is_empty() => {
                (format!("the output of {oracle}"), expected.clone())
            }
            (Culprit::Solution { .. }, _) => ("an empty answer".to_owned(), Vec::new()),
            (Culprit::Oracle { output_of_solution }, _) => (
                "the output of the solution itself, so check it".to_owned(),
                output_of_solution.clone(),
            ),
        };
        if let Some(brute_force) = &self.brute_force {
            let scratch = Scratch::new()?;
            let input = scratch.path().join("input");
            fs::write(&input, &failure.input)?;
            // A brute force that only stands in for a missing one is no better than another oracle.
            if let Answer::Given(answer) = self.ask(brute_force, &input)?
                && !answer.is_empty()
            {
                (what, output) = (format!("the output of {brute_force}"), answer);
            }
        }
        Ok((add_sample(&self.problem.folder, "stress_", &failure.input, &output)?, what))
    }
}
