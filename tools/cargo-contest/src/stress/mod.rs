//! `cargo stress`: looking for a generated input on which the solution fails.

mod failure;
mod oracle;
mod rig;
mod setup;

use crate::report::{badge, coloured};
use anstyle::AnsiColor;
use anyhow::Result;
use judge::process;
use judge::{Draw, Verdict, excerpt};
use project::{Progress, Project, Solution};
use rig::Rig;
use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::Ordering::Relaxed;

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
}

impl Arguments {
    /// What the round's key `t` does.
    pub fn in_round() -> Arguments {
        Arguments { save: true, is_in_round: true, ..Arguments::default() }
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
        let Some(rig) = self.rig(solution)? else {
            writeln!(out, "{} {} does not compile", badge("CE", false), solution.id)?;
            return Ok(false);
        };
        let usual = if self.size.is_some() { FULL_SIZE_CASES } else { USUAL_CASES };
        let count = self.cases.map_or(usual, NonZeroU64::get);
        let draw = |index: u64| {
            let draw = Draw::nth(self.seed, index, count, rig.max_size);
            Draw { size: self.size.map_or(draw.size, NonZeroUsize::get), ..draw }
        };
        let found = {
            let _progress = Progress::start(format!("trying {count} cases"));
            rig.search(count, draw)?
        };
        let Some(mut failure) = found else {
            let least = (0..count).map(|index| draw(index).size).min().unwrap_or_default();
            write!(out, "{}", self.summary(&rig, count, least))?;
            if !rig.solution.holds_output.load(Relaxed) {
                write!(out, "{}", project::as_typed(judge::WRITES_AT_ONCE))?;
            }
            return Ok(true);
        };
        if self.size.is_none() {
            if !self.is_in_round {
                process::defer_interrupt();
            }
            let _progress =
                Progress::start("looking for a smaller input (Ctrl-C shows the smallest so far)");
            failure = rig.shrink(failure)?;
        }

        let Draw { seed, size } = failure.draw;
        let (headline, input) = (&failure.headline, &failure.input);
        writeln!(out, "{headline} on seed {seed} (size {size}, {} bytes of input)", input.len())?;
        write!(out, "{}{}", excerpt("input", input), failure.details)?;
        if self.size.is_some() {
            write!(out, "{}", rig.costs())?;
            writeln!(out, "to repeat it, add: --seed {seed} --cases 1")?;
        } else if !self.is_in_round {
            writeln!(out, "to repeat it, add: --seed {seed} --cases 1 --max-size {size}")?;
        }
        if self.save {
            let (case, answer) = failure.save(&rig.problem, rig.oracle.as_ref())?;
            let file = solution.project.relative(&case.input);
            writeln!(out, "saved {} with {answer}", file.display())?;
        }
        Ok(false)
    }

    /// The lines for a search that found nothing. `least` is the smallest size that it tried.
    fn summary(&self, rig: &Rig, count: u64, least: usize) -> String {
        let settings = &rig.problem.settings;
        let accepted = badge(Verdict::Accepted, true);
        let (mark, how) = match (&settings.interactor, &settings.checker, &rig.oracle) {
            (Some(_), ..) => (accepted, "pass the interactor".to_owned()),
            (None, Some(_), _) => (accepted, "pass the checker".to_owned()),
            (None, None, Some(oracle)) => (accepted, format!("agree with {oracle}")),
            (None, None, None) => {
                let how = "stay within the limits; nothing was compared".to_owned();
                (coloured(Verdict::NoAnswer, AnsiColor::Yellow), how)
            }
        };
        match self.size {
            Some(size) => format!("{mark} {count} cases {how} (size {size})\n{}", rig.costs()),
            None => format!("{mark} {count} cases {how} (sizes {least} to {})\n", rig.max_size),
        }
    }
}
