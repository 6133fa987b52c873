//! The way of one save: judge it, paste it, and then see what the checks find.

use super::paster::Paster;
use super::{Conclusion, Message, send};
use crate::checks::Checks;
use crate::report;
use crate::round::board::State;
use anyhow::Result;
use judge::{Case, Problem, Program, Report};
use paste::Check;
use project::{Diagnostics, Profile, Solution};

/// More compile errors than this would push the first one off the screen.
const FEW_ERRORS: usize = 2;
/// The key `v` shows at most this many characters of one case.
const LONGEST_DETAILS: usize = 1 << 20;
const NOTHING_COMPARED: &str = " ran, but nothing was compared, since no case has an answer";

pub struct Save<'a> {
    pub solution: Solution<'static>,
    pub paster: &'a Paster,
    /// The site of `--judge`.
    pub site: Option<&'a str>,
    pub is_brief: bool,
}

impl Save<'_> {
    pub fn judge(&self, is_pasted: bool) -> Result<Conclusion> {
        let mut problem = self.solution.problem()?;
        problem.settings.follow_site(self.solution.project.root(), self.site)?;
        report::remark_on(self.solution, &problem);
        send(Message::Sources(problem.helper_files()))?;
        send(Message::Sources(self.solution.build_helpers(&mut problem, Profile::Release)?))?;
        let cases = problem.cases()?;
        let files = cases.iter().flat_map(|case| [case.input.clone(), case.expected.clone()]);
        send(Message::Sources(files.collect()))?;
        // The paste is made meanwhile, so that no time is lost if the samples pass.
        if is_pasted && !cases.is_empty() {
            self.paster.order(self.solution, &problem, Some(Check::Samples));
        }

        let build = self.solution.compile(Profile::Release)?;
        send(Message::Sources(build.files.into_iter().collect()))?;
        self.show_diagnostics(&build.diagnostics)?;
        let Some(program) = build.program else {
            return Ok(Conclusion::new(State::CompileError, " does not compile"));
        };
        let mut checks = Checks::new(self.solution);
        let tally = problem.judge_all(&Program::new(&program).holding(true), |case, report| {
            self.show_case(&problem, case, report)?;
            if report.verdict.is_failure() {
                show(checks.explain(&problem, case, report))?;
            }
            Ok(())
        })?;
        show(report::unused_files(&problem, &tally)?)?;
        tally.ensure_complete()?;
        if tally.is_empty() {
            show(report::no_verdict("--", &problem.no_samples_advice()))?;
            let words = " has no samples; press c to paste it anyway";
            return Ok(Conclusion::new(State::Failed, words));
        }
        if !self.is_brief {
            show(format!("{tally}\n"))?;
        }
        if tally.failed > 0 {
            return Ok(Conclusion::new(State::Failed, " did not pass its samples"));
        }

        let mut words = String::new();
        if is_pasted {
            // The first try may have lost a time limit to the build that ran beside it.
            let paste = self.paster.collect().or_else(|_| {
                self.paster.order(self.solution, &problem, Some(Check::Samples));
                self.paster.collect()
            });
            match paste {
                Ok(paste) => {
                    words = format!(" is pasted as {}", paste.summary);
                    send(Message::Pasted(Box::new(paste)))?;
                }
                Err(refusal) => {
                    crate::complain(&refusal);
                    return Ok(Conclusion::new(State::NoPaste, ", for the reason above"));
                }
            }
        }

        let verb = if tally.has_compared_nothing() { "ran" } else { "passed" };
        let only = format!(" {verb} only without the checks");
        let (state, words) = match cases.iter().find_map(|case| checks.find(&problem, case)) {
            Some(panic) if panic.is_overflow() => {
                (State::Overflow, format!(" {verb} despite {panic}"))
            }
            Some(panic) => (State::DebugError, format!("{only}: {panic}")),
            None if checks.program().is_none() => {
                (State::DebugError, only + ": the checked build does not compile")
            }
            None if tally.has_compared_nothing() => {
                (State::NotCompared, NOTHING_COMPARED.to_owned())
            }
            None => (State::Passed, words),
        };
        Ok(Conclusion { state, words })
    }

    pub fn paste_anyway(&self) -> Result<Conclusion> {
        self.paster.order(self.solution, &self.solution.problem()?, Some(Check::Compilation));
        send(Message::Pasted(Box::new(self.paster.collect()?)))?;
        Ok(Conclusion::new(State::Forced, " is pasted, but did not pass its samples"))
    }

    fn show_diagnostics(&self, diagnostics: &Diagnostics) -> Result<()> {
        if !self.is_brief {
            return send(Message::Remark(diagnostics.in_full()));
        }
        send(Message::Details(diagnostics.in_full()))?;
        let Diagnostics { errors, warnings } = diagnostics;
        let mut text: String = errors.iter().take(FEW_ERRORS).cloned().collect();
        let mut left_out = Vec::new();
        for (count, kind) in
            [(errors.len().saturating_sub(FEW_ERRORS), "more error"), (warnings.len(), "warning")]
        {
            if count > 0 {
                left_out.push(format!("{count} {kind}{}", if count == 1 { "" } else { "s" }));
            }
        }
        if !left_out.is_empty() {
            text += &format!("  {} (press v)\n", left_out.join(" and "));
        }
        send(Message::Remark(text))
    }

    fn show_case(&self, problem: &Problem, case: &Case, report: &Report) -> Result<()> {
        send(Message::Result(report::case(problem, case, report, false)?))?;
        if !self.is_brief {
            return Ok(());
        }
        let mut details = report::case(problem, case, report, true)?;
        if let Some((end, _)) = details.char_indices().nth(LONGEST_DETAILS) {
            details.truncate(end);
            let command =
                project::as_typed(&format!("`cargo judge {} --verbose`", self.solution.id));
            details += &format!("\n      ... {command} shows the rest\n");
        }
        send(Message::Details(details))
    }
}

fn show(lines: String) -> Result<()> {
    send(Message::Result(lines.clone()))?;
    send(Message::Details(lines))
}
