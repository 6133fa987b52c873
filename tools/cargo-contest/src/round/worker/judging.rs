//! Judging one save.
//!
//! The checked build runs first, because it is the quicker to make and it finds overflows. The
//! release build decides, so it follows any failure. After a pass, the check of a Rust paste stands
//! in for it, since that is a release build too.

use super::{Message, send};
use crate::report;
use crate::round::screen::{self, coloured, fill};
use anstyle::AnsiColor;
use anyhow::Result;
use judge::{Case, Checked, Problem, Report, Verdict, one_line};
use project::{Build, Language, Profile, Project, Solution};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;

/// More compile errors than this would push the first one off the screen.
const FEW_ERRORS: usize = 2;
/// The key `v` shows at most this many bytes of one case.
const LONGEST_DETAILS: usize = 1 << 20;

#[derive(Deserialize, Serialize)]
pub struct Request {
    pub id: String,
    pub site: Option<String>,
    /// Whether a paste of this save is being made and checked too.
    pub is_pasted: bool,
    /// Whether there is a key that shows what is left out.
    pub is_brief: bool,
}

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub enum Judgement {
    DoesNotCompile,
    NoSamples,
    Failed,
    Passed,
    /// The release build passes, and the checked one finds this overflow.
    Overflow(String),
    /// The release build passes, and the checked one has this other fault.
    DebugError(String),
}

impl Judgement {
    pub fn is_pass(&self) -> bool {
        matches!(self, Judgement::Passed | Judgement::Overflow(_) | Judgement::DebugError(_))
    }
}

struct Judging<'a> {
    request: &'a Request,
    project: &'a Project,
    solution: Solution<'a>,
    problem: Problem,
    cases: Vec<Trial>,
}

/// A case, and what is known of it so far.
struct Trial {
    case: Case,
    /// The verdict that the user has seen, if any.
    verdict: Option<Verdict>,
}

impl Request {
    pub fn run(&self, project: &Project) -> Result<Judgement> {
        let solution = project.solution(&self.id)?;
        let checked = project.compile(&[solution], Profile::Checked)?;
        send(Message::Built)?;
        self.show_diagnostics(&checked)?;
        let mut problem = solution.problem()?;
        project.build_helpers(solution, &mut problem, Profile::Release)?;
        let trial = |case: Case| Trial { case, verdict: None };
        let cases: Vec<Trial> = problem.cases()?.into_iter().map(trial).collect();
        let mut judging = Judging { request: self, project, solution, problem, cases };
        let judgement = judging.judge(checked.program(solution.target))?;
        if !self.is_brief {
            judging.show_tally()?;
        }
        Ok(judgement)
    }

    fn show_diagnostics(&self, build: &Build) -> Result<()> {
        let diagnostics = &build.diagnostics;
        if !self.is_brief {
            return send(Message::Remark(diagnostics.in_full()));
        }
        send(Message::Details(diagnostics.in_full()))?;
        let errors = diagnostics.each_error();
        let mut text: String = errors.iter().take(FEW_ERRORS).cloned().collect();
        let mut left_out = Vec::new();
        for (count, kind) in [
            (errors.len().saturating_sub(FEW_ERRORS), "more error"),
            (diagnostics.warning_count(), "warning"),
        ] {
            if count > 0 {
                left_out.push(format!("{count} {kind}{}", if count == 1 { "" } else { "s" }));
            }
        }
        if !left_out.is_empty() {
            text += &format!("  {} (press v)\n", left_out.join(" and "));
        }
        send(Message::Remark(text))
    }
}

impl Judging<'_> {
    /// `checked` is the checked program, if that compiles.
    fn judge(&mut self, checked: Option<&Path>) -> Result<Judgement> {
        let if_release_passes = match checked {
            Some(program) => self.run_checked(program)?,
            None => Judgement::DebugError("the checked build does not compile".to_owned()),
        };
        let has_passed = |trial: &Trial| trial.verdict.is_some_and(|it| !it.is_failure());
        let is_clean = checked.is_some() && self.cases.iter().all(has_passed);
        let mut release = None;
        if !is_clean || !self.cases.is_empty() && !self.is_decided_by_paste() {
            release = self.build_release(checked.is_some())?;
            if release.is_none() {
                return Ok(Judgement::DoesNotCompile);
            }
        }
        if self.cases.is_empty() {
            let advice = project::as_typed(&self.problem.no_samples_advice());
            let mut line = format!("  {} {advice}", report::badge("--", false));
            if self.request.is_brief {
                line = fill(line.split(' '), " ", screen::width());
            }
            self.show(&(line + "\n"))?;
            return Ok(Judgement::NoSamples);
        }
        match release {
            Some(program) if !self.run_release(&program)? => Ok(Judgement::Failed),
            _ => Ok(if_release_passes),
        }
    }

    /// A C paste is not built as the solution is, and runs only on some systems.
    fn is_decided_by_paste(&self) -> bool {
        let site = super::site(self.project, &self.problem, self.request.site.as_deref());
        self.request.is_pasted && site.is_ok_and(|site| site.language == Language::Rust)
    }

    /// Returns what the judgement will be if the release build passes.
    fn run_checked(&mut self, program: &Path) -> Result<Judgement> {
        let checked =
            Checked { program, root: self.project.root(), source: self.solution.source() };
        let (mut overflow, mut other_panic) = (None, None);
        for position in 0..self.cases.len() {
            let case = &self.cases[position].case;
            let report = self.run(program, case)?;
            let mut finding = String::new();
            if let Some(panic) = report.panic() {
                let panic = self.problem.find_panic(checked, case)?.unwrap_or(panic);
                if panic.is_overflow() {
                    // The site has no such check, so the case's verdict is left to the release build.
                    let mark = coloured("!! ", AnsiColor::Yellow);
                    send(Message::Result(format!(
                        "  {mark} case {}: {panic}\n",
                        one_line(&case.name)
                    )))?;
                    self.keep_details(case, &report)?;
                    overflow.get_or_insert(panic.to_string());
                    continue;
                }
                other_panic.get_or_insert(panic.to_string());
                finding = report::finding(&report, &panic);
            }
            self.show_case(case, &report)?;
            self.show(&finding)?;
            self.cases[position].verdict = Some(report.verdict);
        }
        let overflow = overflow.map(Judgement::Overflow);
        Ok(overflow.or(other_panic.map(Judgement::DebugError)).unwrap_or(Judgement::Passed))
    }

    fn build_release(&self, has_checked_compiled: bool) -> Result<Option<PathBuf>> {
        let build = self.project.compile(&[self.solution], Profile::Release)?;
        send(Message::Built)?;
        let program = build.program(self.solution.target);
        if program.is_none() && has_checked_compiled {
            self.request.show_diagnostics(&build)?;
        }
        Ok(program.map(Path::to_owned))
    }

    /// Returns whether every case passes. It shows only the verdicts that are news.
    fn run_release(&mut self, program: &Path) -> Result<bool> {
        // Cases with no verdict come first, then failures. One failure that stays is enough.
        self.cases.sort_by_key(|trial| trial.verdict.map(|it| !it.is_failure()));
        let (mut has_failed, mut has_heading) = (false, false);
        for position in 0..self.cases.len() {
            let Trial { case, verdict: seen } = &self.cases[position];
            if has_failed && seen.is_some() {
                break;
            }
            let report = self.run(program, case)?;
            if *seen != Some(report.verdict) {
                if !has_heading {
                    self.show("  without the checks, as on the site:\n")?;
                    has_heading = true;
                }
                self.show_case(case, &report)?;
            }
            has_failed |= report.verdict.is_failure();
            self.cases[position].verdict = Some(report.verdict);
        }
        Ok(!has_failed)
    }

    fn run(&self, program: &Path, case: &Case) -> Result<Report> {
        let mut command = Command::new(program);
        command.env("RUST_BACKTRACE", "0");
        self.problem.judge(command, case)
    }

    fn show(&self, lines: &str) -> Result<()> {
        send(Message::Result(lines.to_owned()))?;
        send(Message::Details(lines.to_owned()))
    }

    fn show_case(&self, case: &Case, report: &Report) -> Result<()> {
        send(Message::Result(report::case(&self.problem, case, report, false)?))?;
        self.keep_details(case, report)
    }

    fn keep_details(&self, case: &Case, report: &Report) -> Result<()> {
        if !self.request.is_brief {
            return Ok(());
        }
        let mut details = report::case(&self.problem, case, report, true)?;
        if details.len() > LONGEST_DETAILS {
            details.truncate(
                (0..LONGEST_DETAILS).rfind(|&end| details.is_char_boundary(end)).unwrap_or(0),
            );
            let command = format!("`cargo judge {} --verbose`", self.request.id);
            details += &format!("\n      ... {} shows the rest\n", project::as_typed(&command));
        }
        send(Message::Details(details))
    }

    fn show_tally(&self) -> Result<()> {
        let verdicts: Vec<Verdict> = self.cases.iter().filter_map(|it| it.verdict).collect();
        let count = |wanted: Verdict| verdicts.iter().filter(|it| **it == wanted).count();
        let (passed, unanswered) = (count(Verdict::Accepted), count(Verdict::NoAnswer));
        let mut line = format!("{passed} accepted, {} not", verdicts.len() - passed - unanswered);
        if unanswered > 0 {
            line += &format!(", {unanswered} with no answer");
        }
        if verdicts.is_empty() { Ok(()) } else { send(Message::Result(line + "\n")) }
    }
}
