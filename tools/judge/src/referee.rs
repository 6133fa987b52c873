//! Judging a case whose verdict comes from a checker or an interactor.

use crate::dialogue::{self, Dialogue};
use crate::helper::{Decision, Files, Helper};
use crate::process::{Limits, Scratch};
use crate::settings::{DEFAULT_PASSES, binary_in};
use crate::{Case, Problem, Program, Report, Settings, Verdict, excerpt, read_lines};
use anyhow::{Result, bail};
use std::fs;
use std::path::Path;

impl Problem {
    /// Runs the solution once, and again for as long as a Kattis validator asks for another pass.
    pub(crate) fn ask_helpers(
        &self,
        program: &Program,
        input: &Path,
        answer: Option<Vec<u8>>,
        limits: Limits,
    ) -> Result<Report> {
        let scratch = Scratch::new()?;
        let mut files = Files::new(input, answer.as_deref().unwrap_or_default(), &scratch)?;
        let mut report = self.judge_pass(program, &files, answer.is_some(), limits)?;
        let mut passes = 1;
        while report.verdict == Verdict::Accepted && files.start_next_pass()? {
            if passes == self.settings.validation_passes.unwrap_or(DEFAULT_PASSES) {
                bail!(
                    "the validator asks for more than {passes} passes; \
                     if that is right, set `validation_passes` in problem.toml"
                );
            }
            passes += 1;
            let earlier = report.run;
            report = self.judge_pass(program, &files, answer.is_some(), limits)?;
            // The limits hold for each pass alone, so the costliest pass is the one to show.
            report.run.time = report.run.time.max(earlier.time);
            report.run.cpu_time = report.run.cpu_time.max(earlier.cpu_time);
            report.run.peak_memory = report.run.peak_memory.max(earlier.peak_memory);
        }
        if passes > 1 && report.verdict.is_failure() {
            let heading = format!("this is pass {passes}, for which the validator wrote the input");
            report.reason.insert_str(0, &excerpt(&heading, &fs::read(&files.input)?));
        }
        Ok(report)
    }

    /// Whether a stress test would accept the answer of `case`, if the file `answer` were the right one.
    pub fn accepts_answer_of(&self, case: &Case, answer: &Path) -> Result<bool> {
        let (answer, output) = (read_lines(answer)?, read_lines(&case.expected)?);
        let Some(text) = &self.settings.checker else { return Ok(self.matches(&answer, &output)) };
        let scratch = Scratch::new()?;
        let files = Files::new(&case.input, &answer, &scratch)?;
        fs::write(&files.output, output)?;
        let checker = Helper::new("checker", text, self, &files)?;
        Ok(checker.decision(checker.check()?)?.verdict != Verdict::WrongAnswer)
    }

    fn judge_pass(
        &self,
        program: &Program,
        files: &Files,
        has_answer: bool,
        limits: Limits,
    ) -> Result<Report> {
        let Settings { checker, interactor, .. } = &self.settings;
        let mut report = match interactor {
            Some(text) => {
                interact(program, &Helper::new("interactor", text, self, files)?, limits)?
            }
            None => {
                let run = self.run(program, &files.input, limits)?;
                fs::write(&files.output, &run.stdout)?;
                Report::of_ending(run, limits)
            }
        };
        let Some(text) = checker else { return Ok(report) };
        if report.verdict.is_failure() {
            return Ok(report);
        }
        let lacks_answer = !has_answer && interactor.is_none();
        // A checker from our template expects an empty answer; any other might just compare with it.
        if lacks_answer && binary_in(text).is_none() {
            return Ok(Report { verdict: Verdict::NoAnswer, ..report });
        }
        let checker = Helper::new("checker", text, self, files)?;
        match checker.decision(checker.check()?) {
            Err(_) if lacks_answer => report.verdict = Verdict::NoAnswer,
            decision => apply(decision?, &mut report),
        }
        Ok(report)
    }
}

fn interact(program: &Program, helper: &Helper, limits: Limits) -> Result<Report> {
    let Dialogue { solution, interactor, transcript, deadlock } =
        dialogue::hold(program, helper, limits)?;
    // When one side fails, the other loses its input and fails too. The first is to blame.
    let has_solution_ended_first = solution.ended_at <= interactor.ended_at;
    let mut report = Report { dialogue: transcript, ..Report::of_ending(solution, limits) };
    if !(has_solution_ended_first && report.verdict.is_failure()) {
        apply(helper.decision(interactor)?, &mut report);
    } else {
        report.reason += deadlock;
    }
    Ok(report)
}

fn apply(Decision { verdict, reason }: Decision, report: &mut Report) {
    // A solution that fails after the interactor's last word keeps its own verdict.
    if verdict == Verdict::WrongAnswer || !report.verdict.is_failure() {
        (report.verdict, report.reason) = (verdict, reason);
    }
}
