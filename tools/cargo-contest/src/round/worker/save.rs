//! The way of one save: judge it, paste it, and then see what the checks find.

use super::pasting::Pasting;
use super::send;
use crate::checks::{Checks, INCOMPLETE};
use crate::report;
use crate::round::messages::{Conclusion, Message};
use crate::round::state::State;
use anyhow::Result;
use judge::{Case, Problem, Program, Report, Tally, Verdict};
use project::{Diagnostics, Profile, Solution};

/// More compile errors than this would push the first one off the screen.
const FEW_ERRORS: usize = 2;
/// The key `v` shows at most this many characters of one case.
const LONGEST_DETAILS: usize = 1 << 20;
const NOTHING_COMPARED: &str = " ran, but nothing was compared, since no case has an answer";

pub struct Save<'a> {
    solution: Solution<'a>,
    problem: Problem,
    checks: Checks<'a>,
    is_brief: bool,
}

/// What a step gives if the save may go on, and else the conclusion that ends it.
type Step<T> = Result<Result<T, Conclusion>>;

impl<'a> Save<'a> {
    /// `site` is that of `--judge`.
    pub fn new(solution: Solution<'a>, site: Option<&str>, is_brief: bool) -> Result<Save<'a>> {
        let mut problem = solution.problem_on(site)?;
        report::remark_on(solution, &problem);
        send(Message::Sources(problem.helper_files()))?;
        send(Message::Sources(solution.build_helpers(&mut problem, Profile::Release)?))?;
        let files = problem.cases()?.into_iter().flat_map(|case| [case.input, case.expected]);
        send(Message::Sources(files.collect()))?;
        Ok(Save { solution, problem, checks: Checks::new(solution), is_brief })
    }

    pub fn take_through(&self, pasting: Option<Pasting>) -> Result<Conclusion> {
        let tally = match self.judge()? {
            Ok(tally) => tally,
            Err(conclusion) => return Ok(conclusion),
        };
        match self.paste(pasting)? {
            Ok(words) => self.check(&tally, words),
            Err(conclusion) => Ok(conclusion),
        }
    }

    fn judge(&self) -> Step<Tally> {
        let (problem, build) = (&self.problem, self.solution.compile(Profile::Release)?);
        send(Message::Sources(build.files.into_iter().collect()))?;
        self.show_diagnostics(&build.diagnostics)?;
        let Some(program) = build.program else {
            return Ok(Err(Conclusion::new(State::CompileError, " does not compile")));
        };
        let program = Program::new(&program).holding(true);
        let tally = problem.judge_all(&program, |case, report| {
            self.show_case(case, report)?;
            show(self.checks.explain(problem, &program, case, report))
        })?;
        show(report::unused_files(problem, &tally)?)?;
        tally.ensure_complete()?;
        if tally.is_empty() {
            show(report::no_verdict("--", &problem.no_samples_advice()))?;
            return Ok(Err(Conclusion::new(
                State::Failed,
                " has no samples; press c to paste it anyway",
            )));
        }
        if !self.is_brief {
            show(format!("{tally}\n"))?;
        }
        if tally.failed > 0 {
            return Ok(Err(Conclusion::new(State::Failed, " did not pass its samples")));
        }
        Ok(Ok(tally))
    }

    /// Gives the words that tell of the paste.
    fn paste(&self, pasting: Option<Pasting>) -> Step<String> {
        match pasting.map(Pasting::finish) {
            None => Ok(Ok(String::new())),
            Some(Ok(paste)) => {
                let words = format!(" is pasted as {}", paste.made.summary);
                send(Message::Pasted(Box::new(paste)))?;
                Ok(Ok(words))
            }
            Some(Err(refusal)) => {
                crate::complain(&refusal);
                Ok(Err(Conclusion::new(State::NoPaste, ", for the reason above")))
            }
        }
    }

    fn check(&self, tally: &Tally, words: String) -> Result<Conclusion> {
        let verb = if tally.has_compared_nothing() { "ran" } else { "passed" };
        let only = format!(" {verb} only without the checks");
        if self.checks.program().is_none() {
            let words = only + ": the checked build does not compile";
            return Ok(Conclusion { state: State::DebugError, words });
        }
        let mut is_complete = true;
        for case in self.problem.cases()? {
            let finding = self.checks.find(&self.problem, &case, Verdict::Accepted);
            match finding.panic {
                Some(panic) if panic.is_overflow() => {
                    return Ok(Conclusion::new(
                        State::Overflow,
                        &format!(" {verb} despite {panic}"),
                    ));
                }
                Some(panic) => {
                    return Ok(Conclusion::new(State::DebugError, &format!("{only}: {panic}")));
                }
                None => is_complete &= finding.is_complete,
            }
        }
        if !is_complete {
            crate::warn(INCOMPLETE);
        }
        if tally.has_compared_nothing() {
            return Ok(Conclusion::new(State::NotCompared, NOTHING_COMPARED));
        }
        Ok(Conclusion { state: State::Passed, words })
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

    fn show_case(&self, case: &Case, report: &Report) -> Result<()> {
        send(Message::Result(report::case(&self.problem, case, report, false)?))?;
        if !self.is_brief {
            return Ok(());
        }
        let mut details = report::case(&self.problem, case, report, true)?;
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
