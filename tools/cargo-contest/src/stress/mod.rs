//! `cargo stress`: looking for a generated input on which the solution fails.

mod failure;
mod oracle;
mod rig;
mod setup;
mod tried;

use crate::checks::INCOMPLETE;
use crate::report::{badge, coloured};
use anstyle::AnsiColor;
use anyhow::{Result, ensure};
use failure::Failure;
use judge::process;
use judge::{Draw, Verdict, excerpt};
use project::{Progress, Project, Solution};
use rig::{Generator, Rig};
use std::io::Write;
use std::mem;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::Ordering::Relaxed;
use tried::Tried;

const USUAL_CASES: u64 = 1000;
const FULL_SIZE_CASES: u64 = 5;

/// Try a solution on generated inputs, against its brute force or its checker
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  cargo stress poker --cases 5000
  cargo stress poker --size 200000     full-size input, against the limits
  cargo stress poker --against poker_slow
  cargo stress poker --against ./friends_solution --save
  cargo stress poker --gen 'python3 gen.py'")]
pub struct Arguments {
    /// The problem, by name or by path [default: the solution saved last]
    name: Option<String>,
    /// The first case's seed; each next case takes the next one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many cases to try [default: 1000, or 5 with --size]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Try inputs of exactly this size against the limits; this needs no brute force
    #[arg(long, value_name = "N", conflicts_with = "max_size")]
    size: Option<NonZeroUsize>,
    /// Another solution, or a command, to take the brute force's place
    #[arg(long, value_name = "NAME|CMD")]
    against: Option<String>,
    /// Another generator; it gets a seed and a size as its last arguments
    #[arg(long = "gen", value_name = "CMD")]
    generator: Option<String>,
    /// The largest size to generate [default: the problem's own, or 20 with --gen]
    #[arg(long, value_name = "N")]
    max_size: Option<NonZeroUsize>,
    /// Keep the failing input as a new sample
    #[arg(long)]
    save: bool,
    /// In the round, the request to stop comes from a newer save, and must leave no sample.
    #[arg(skip)]
    is_in_round: bool,
    /// The site of the round's `--judge`.
    #[arg(skip)]
    site: Option<String>,
}

impl Arguments {
    /// What the round's key `t` does.
    pub fn in_round(site: Option<String>) -> Arguments {
        Arguments { site, save: true, is_in_round: true, ..Arguments::default() }
    }

    /// Returns whether all cases passed.
    pub fn run(&self) -> Result<bool> {
        let project = Project::find(self.name.as_slice())?;
        let has_passed = self.stress(project.named_or_saved_last(self.name.as_deref())?)?;
        if process::is_interrupted() {
            drop(project);
            std::process::exit(crate::INTERRUPTED);
        }
        Ok(has_passed)
    }

    pub fn stress(&self, solution: Solution) -> Result<bool> {
        let mut out = anstream::stdout();
        let Some(mut rig) = self.rig(solution)? else {
            writeln!(out, "{} {} does not compile", badge("CE", false), solution.id)?;
            return Ok(false);
        };
        let usual = if self.size.is_some() { FULL_SIZE_CASES } else { USUAL_CASES };
        let (count, size) = (self.cases.map_or(usual, NonZeroU64::get), self.size.map(usize::from));
        if !self.try_cases(solution, &rig, count, size)? {
            return Ok(false);
        } else if self.size.is_some() || self.max_size.is_some() {
            return Ok(true);
        }
        let Some(size) = rig.largest_size else {
            let advice = match rig.generator {
                Generator::Model(_) => "state `pub const LARGEST_SIZE: usize` beside the generator",
                Generator::Command(_) => "add --size N",
            };
            writeln!(out, "no full-size input was tried; for that, {advice}")?;
            return Ok(true);
        };
        // No brute force answers such an input, and a run beside it would spoil its time.
        (rig.oracle, rig.has_empty_answers, rig.workers) = (None, false, 1);
        let result = self.try_cases(solution, &rig, FULL_SIZE_CASES.min(count), Some(size));
        if !matches!(result, Ok(true)) {
            writeln!(
                out,
                "if the statement's bound is under {size}, lower `LARGEST_SIZE` beside the generator"
            )?;
        }
        result
    }

    /// Tries inputs of exactly `size`, or else of all small sizes. Returns whether all passed.
    fn try_cases(
        &self,
        solution: Solution,
        rig: &Rig,
        count: u64,
        size: Option<usize>,
    ) -> Result<bool> {
        let draw = |index: u64| {
            let draw = Draw::nth(self.seed, index, count, rig.max_size);
            Draw { size: size.unwrap_or(draw.size), ..draw }
        };
        let progress = Progress::start(format!("trying {count} cases"));
        let found = rig.search(count, draw)?;
        drop(progress);
        let tried = mem::take(&mut *rig.tried.lock().expect("no panic"));
        let costs = size.map_or(String::new(), |_| tried.costs(rig.problem.settings.limits()));
        if let Some(failure) = found {
            return self.report(solution, rig, failure, &costs).map(|()| false);
        }
        // One input of full size may well be the worst one.
        ensure!(
            count == 1 || size.is_some() || !tried.is_one_input(),
            "the generator gave the same input {count} times; it must use its seed and its size"
        );
        write!(anstream::stdout(), "{} {}\n{costs}", passed(rig, count, &tried), tried.extent())?;
        if tried.has_unchecked_run {
            crate::warn(INCOMPLETE);
        }
        if !rig.solution.holds_output.load(Relaxed) {
            write!(anstream::stdout(), "{}", project::as_typed(judge::WRITES_AT_ONCE))?;
        }
        Ok(true)
    }

    /// Only a failure at full size has `costs`.
    fn report(
        &self,
        solution: Solution,
        rig: &Rig,
        mut failure: Failure,
        costs: &str,
    ) -> Result<()> {
        let (mut out, is_full_size) = (anstream::stdout(), !costs.is_empty());
        let is_repeatable = rig.can_repeat(&failure);
        if !is_full_size {
            if !self.is_in_round {
                process::defer_interrupt();
            }
            let _progress =
                Progress::start("looking for a smaller input (Ctrl-C shows the smallest so far)");
            failure = rig.shrink(failure)?;
        }
        let Failure { draw: Draw { seed, size }, headline, input, details, .. } = &failure;
        writeln!(out, "{headline} on seed {seed} (size {size}, {} bytes of input)", input.len())?;
        write!(out, "{}{details}{costs}", excerpt("input", input))?;
        if !is_repeatable {
            writeln!(
                out,
                "no flags repeat it, because the generator gives different inputs for one seed"
            )?;
        } else if !self.is_in_round {
            let flag = if is_full_size { "--size" } else { "--max-size" };
            writeln!(out, "to repeat it, add: --seed {seed} --cases 1 {flag} {size}")?;
        }
        if self.save {
            let (case, answer) = failure.save(&rig.problem, rig.oracle.as_ref())?;
            writeln!(
                out,
                "saved {} with {answer}",
                solution.project.relative(&case.input).display()
            )?;
        }
        Ok(())
    }
}

/// The start of the line for a search that found nothing.
fn passed(rig: &Rig, count: u64, tried: &Tried) -> String {
    let how = match &rig.oracle {
        _ if tried.has_unanswered_run => {
            let ran = coloured(Verdict::NoAnswer, AnsiColor::Yellow);
            return format!("{ran} {count} cases stay within the limits; nothing was compared");
        }
        _ if rig.problem.settings.interactor.is_some() => "pass the interactor".to_owned(),
        Some(oracle) if rig.problem.settings.checker.is_none() => format!("agree with {oracle}"),
        _ => "pass the checker".to_owned(),
    };
    format!("{} {count} cases {how}", badge(Verdict::Accepted, true))
}
