//! `cargo stress`: looking for a small input on which the solution and another program disagree.

mod model_program;

use crate::report::badge;
use crate::scaffold::add_sample;
use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use judge::process::{self, Limits, Scratch};
use judge::{Case, CommandLine, Model, Problem, Verdict, excerpt};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, iter};
use workspace::Workspace;

/// For a generator that is not the problem's own, and so does not say.
const DEFAULT_MAX_SIZE: usize = 20;
const TRIES_PER_SIZE: u64 = 100;
const SHRINKING_TIME: Duration = Duration::from_secs(15);

pub struct Options {
    pub name: String,
    pub first_seed: u64,
    pub cases: u64,
    pub against: Option<String>,
    pub generator: Option<String>,
    pub max_size: Option<usize>,
    pub save: bool,
}

/// A program whose output counts as right.
#[derive(Clone)]
struct Oracle {
    title: String,
    command: CommandLine,
}

struct Failure {
    seed: u64,
    input: Vec<u8>,
    /// `None` if the oracle is the one that failed.
    expected: Option<Vec<u8>>,
    actual: Vec<u8>,
    headline: String,
    reason: String,
}

struct Rig {
    problem: Problem,
    solution: PathBuf,
    generator: CommandLine,
    oracle: Oracle,
    brute_force: Option<Oracle>,
    max_size: usize,
    scratch: Scratch,
}

impl Options {
    /// Whether all cases agreed.
    pub fn run(&self) -> Result<bool> {
        let workspace = Workspace::find()?;
        let Some(rig) = self.rig(&workspace)? else {
            writeln!(anstream::stdout(), "{} {} does not compile", badge("CE", false), self.name)?;
            return Ok(false);
        };
        let bar = ProgressBar::new(self.cases)
            .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?);
        let mut seeds = (0..self.cases).map(|index| self.first_seed.wrapping_add(index));
        let found = seeds.find_map(|seed| {
            bar.inc(1);
            rig.attempt(seed).transpose()
        });
        bar.set_message("looking for a smaller input");
        let smallest = found.map(|failure| rig.shrink(failure?));
        bar.finish_and_clear();

        let mut out = anstream::stdout();
        let Some(failure) = smallest.transpose()? else {
            writeln!(
                out,
                "{} {} cases agree with {}",
                badge("AC", true),
                self.cases,
                rig.oracle.title
            )?;
            return Ok(true);
        };
        let Failure { seed, input, headline, reason, .. } = &failure;
        writeln!(out, "{headline} on seed {seed} ({} bytes of input)", input.len())?;
        write!(out, "{}", excerpt("input", input))?;
        if let Some(expected) = &failure.expected {
            write!(out, "{}", excerpt(&format!("output of {}", rig.oracle.title), expected))?;
        }
        write!(out, "{}{reason}", excerpt("output of the solution", &failure.actual))?;
        writeln!(out, "to repeat it, add: --seed {seed} --cases 1")?;
        if self.save {
            let (case, author) = rig.save(&failure)?;
            writeln!(
                out,
                "saved {} with the output of {author}",
                workspace.relative(&case.input).display()
            )?;
        }
        Ok(false)
    }

    /// `None` if the solution does not compile.
    fn rig(&self, workspace: &Workspace) -> Result<Option<Rig>> {
        let problem = workspace.problem(&self.name)?;
        let name = problem.name.as_str();
        let needs_model = self.against.is_none() || self.generator.is_none() || self.save;
        let model = if needs_model { model_program::build(workspace, name)? } else { None };
        let own = |job: &str| model.as_ref().map(|program| CommandLine::new(program, &[job]));
        let users = |text: &String| CommandLine::parse(text, &env::current_dir()?);
        let missing = |part: &str, flag: &str| {
            format!("{name} has no {part}: run `cargo scaffold {name} --stress`, or pass {flag}")
        };

        let brute_force = own("brute-force")
            .map(|command| Oracle { title: "the brute force".to_owned(), command });
        let oracle = match &self.against {
            Some(text) => {
                Oracle { title: format!("`{}`", judge::one_line(text)), command: users(text)? }
            }
            None => brute_force.clone().with_context(|| missing("brute force", "--against"))?,
        };
        let (generator, own_max_size) =
            match (&self.generator, own("generate").zip(own("max-size"))) {
                (Some(text), _) => (users(text)?, DEFAULT_MAX_SIZE),
                (None, Some((generator, query))) => {
                    (generator, String::from_utf8(output_of(query.command())?)?.parse()?)
                }
                (None, None) => bail!(missing("generator", "--gen")),
            };
        let max_size = self.max_size.unwrap_or(own_max_size).max(1);
        // The checked build turns a silent overflow into a crash that this can find.
        let Some(solution) = workspace.build(&[name], "dev")?.remove(name) else { return Ok(None) };
        Ok(Some(Rig {
            problem,
            solution,
            generator,
            oracle,
            brute_force,
            max_size,
            scratch: Scratch::new()?,
        }))
    }
}

/// The output of a program that is not on trial, or how it failed.
fn answer(command: Command, input: Option<&Path>) -> Result<Result<Vec<u8>, String>> {
    let run = process::run(command, input, Limits::GENEROUS)?;
    Ok(if run.ending.is_success() { Ok(run.stdout) } else { Err(run.summary(Limits::GENEROUS)) })
}

fn output_of(command: Command) -> Result<Vec<u8>> {
    answer(command, None)?.map_err(anyhow::Error::msg)
}

impl Rig {
    fn attempt(&self, seed: u64) -> Result<Option<Failure>> {
        let size = Model::size_for(seed, self.max_size);
        let mut generator = self.generator.command();
        generator.args([seed.to_string(), size.to_string()]);
        let input = output_of(generator)
            .with_context(|| format!("the generator failed on seed {seed}, size {size}"))?;

        let case = Case::new(self.scratch.path(), "case");
        fs::write(&case.input, &input)?;
        let expected = answer(self.oracle.command.command(), Some(&case.input))?;
        let mut solution = Command::new(&self.solution);
        solution.env("RUST_BACKTRACE", "0");
        let (headline, reason, actual) = match &expected {
            Ok(expected) => {
                fs::write(&case.expected, expected)?;
                let report = self.problem.judge(solution, &case)?;
                if report.verdict == Verdict::Accepted {
                    return Ok(None);
                }
                (badge(report.verdict, false), report.reason, report.run.stdout)
            }
            Err(fault) => {
                let actual =
                    process::run(solution, Some(&case.input), self.problem.settings.limits())?
                        .stdout;
                (format!("{} failed", self.oracle.title), format!("{fault}\n"), actual)
            }
        };
        Ok(Some(Failure { seed, input, expected: expected.ok(), actual, headline, reason }))
    }

    /// Generates afresh at smaller sizes, which keeps the input valid as cutting it would not.
    fn shrink(&self, mut smallest: Failure) -> Result<Failure> {
        let failing_size = Model::size_for(smallest.seed, self.max_size);
        let sizes = iter::successors(Some(1), |size| Some(size + size / 3 + 1))
            .take_while(|&size| size < failing_size);
        let deadline = Instant::now() + SHRINKING_TIME;
        for size in sizes.chain([failing_size]) {
            let mut is_failing = false;
            let seeds = (0..TRIES_PER_SIZE).map(|round| {
                round.wrapping_mul(self.max_size as u64).wrapping_add(size as u64 - 1)
            });
            for seed in seeds.take_while(|_| Instant::now() < deadline) {
                let Some(failure) = self.attempt(seed)? else { continue };
                is_failing = true;
                if failure.input.len() < smallest.input.len() {
                    smallest = failure;
                }
            }
            if is_failing {
                break;
            }
        }
        Ok(smallest)
    }

    /// Writes a new sample, and says whose output it holds.
    fn save(&self, failure: &Failure) -> Result<(Case, &str)> {
        let add =
            |output: &[u8]| add_sample(&self.problem.folder, "stress_", &failure.input, output);
        if let Some(brute_force) = &self.brute_force {
            let input = self.scratch.path().join("saved.in");
            fs::write(&input, &failure.input)?;
            if let Ok(output) = answer(brute_force.command.command(), Some(&input))? {
                return Ok((add(&output)?, &brute_force.title));
            }
        }
        Ok(match &failure.expected {
            Some(output) => (add(output)?, &self.oracle.title),
            None => (add(&failure.actual)?, "the solution itself, so check it"),
        })
    }
}
