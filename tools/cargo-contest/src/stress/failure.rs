//! A case that failed: describing it, and keeping it as a sample.

use super::oracle::Oracle;
use crate::report::{self, badge};
use crate::scaffold::add_sample;
use anyhow::Result;
use judge::process::{Limits, Outcome};
use judge::{Case, Draw, Finding, Problem, Report, excerpt};
use std::fs;

pub struct Failure {
    pub draw: Draw,
    pub input: Vec<u8>,
    /// What the output was compared with, if anything.
    answer: Option<Vec<u8>>,
    pub headline: String,
    /// Whole lines that say what went wrong.
    pub details: String,
}

impl Failure {
    pub fn of_solution(
        problem: &Problem,
        oracle: Option<&Oracle>,
        draw: Draw,
        case: &Case,
        report: &Report,
        finding: &Finding,
    ) -> Result<Failure> {
        let (answer, mut details) = (fs::read(&case.expected).ok(), String::new());
        let is_failure = report.verdict.is_failure();
        if is_failure && problem.settings.interactor.is_none() && !report.is_side_by_side() {
            if let (Some(oracle), Some(answer)) = (oracle, &answer)
                && !answer.is_empty()
            {
                details += &excerpt(&format!("output of {oracle}"), answer);
            }
            if !report.run.stdout.is_empty() {
                details += &excerpt("output of the solution", &report.run.stdout);
            }
        }
        details += &(report.details() + &report::hint(problem, report) + &report.finding(finding));
        let mut headline = badge(report.verdict, false);
        if let Some(panic) = finding.panic.as_ref().filter(|_| !is_failure) {
            headline = badge(if panic.is_overflow() { "overflow" } else { "debug error" }, false);
        }
        Ok(Failure { draw, input: fs::read(&case.input)?, answer, headline, details })
    }

    pub fn of_oracle(
        problem: &Problem,
        oracle: &Oracle,
        draw: Draw,
        case: &Case,
        run: &Outcome,
    ) -> Result<Failure> {
        let mut details = run.summary(Limits::GENEROUS) + "\n";
        if matches!(oracle, Oracle::BruteForce(_)) && !problem.settings.helper_binaries().is_empty()
        {
            details += "hint: if no answer is needed, let `brute_force` return `String::new()`\n";
        }
        let (input, headline) = (fs::read(&case.input)?, format!("{oracle} failed"));
        Ok(Failure { draw, input, answer: None, headline, details })
    }

    /// Writes a new sample, and says what its answer is.
    pub fn save(&self, problem: &Problem, oracle: Option<&Oracle>) -> Result<(Case, String)> {
        let what = match (&self.answer, oracle) {
            (Some(answer), Some(oracle)) if !answer.is_empty() => format!("the output of {oracle}"),
            (Some(_), _) => "an empty answer".to_owned(),
            (None, _) => "no answer".to_owned(),
        };
        Ok((add_sample(problem, "stress_", &self.input, self.answer.as_deref())?, what))
    }
}
