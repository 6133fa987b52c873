//! Generating cases, and judging the solution on them.

use super::failure::Failure;
use anyhow::{Context, Result, bail};
use judge::process::{self, Limits, Outcome, Scratch};
use judge::{Case, CommandLine, Model, Problem, one_line};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fmt, fs, iter, thread};

/// The model writes this many cases in one run, or as many as it can in this time.
const BATCH: u64 = 100;
const BATCH_TIME: Duration = Duration::from_secs(1);
const TRIES_PER_SIZE: u64 = 100;
const SHRINKING_TIME: Duration = Duration::from_secs(15);

pub enum Generator {
    /// The program of [`super::model_program`].
    Model(PathBuf),
    Command(CommandLine),
}

/// A program whose output counts as right.
pub enum Oracle {
    BruteForce(PathBuf),
    Solution(String, PathBuf),
    Command(String, CommandLine),
}

impl fmt::Display for Oracle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Oracle::BruteForce(_) => write!(formatter, "the brute force"),
            Oracle::Solution(name, _) => write!(formatter, "the solution {name}"),
            Oracle::Command(text, _) => write!(formatter, "`{text}`"),
        }
    }
}

/// How a program that is not on trial ended.
pub enum Answer {
    Given(Vec<u8>),
    Failed { summary: String },
}

impl From<Outcome> for Answer {
    fn from(run: Outcome) -> Answer {
        if run.ending.is_success() {
            Answer::Given(run.stdout)
        } else {
            Answer::Failed { summary: run.summary(Limits::GENEROUS) }
        }
    }
}

pub struct Rig {
    pub problem: Problem,
    pub solution: PathBuf,
    pub generator: Generator,
    /// A problem with a checker or an interactor needs no oracle.
    pub oracle: Option<Oracle>,
    pub brute_force: Option<Oracle>,
    pub max_size: usize,
    pub workers: usize,
}

pub fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("RUST_BACKTRACE", "0");
    command
}

impl Rig {
    /// The first failure among `count` seeds, whichever worker comes upon one first.
    pub fn search(&self, first_seed: u64, count: u64) -> Result<Option<Failure>> {
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
        let work = || {
            let starts = iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
            starts.take_while(|&start| start < end.load(Relaxed)).find_map(|start| {
                let indices = start..count.min(start + BATCH);
                let seeds = indices.map(|index| first_seed.wrapping_add(index)).collect();
                let attempts = self.attempts(seeds).take_while(|_| start < end.load(Relaxed));
                let found = attempts.filter_map(Result::transpose).next()?;
                end.fetch_min(start, Relaxed);
                Some((start, found))
            })
        };
        let first = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.workers).map(|_| scope.spawn(work)).collect();
            let found = workers.into_iter().filter_map(|worker| worker.join().expect("no panic"));
            found.min_by_key(|&(start, _)| start)
        });
        first.map(|(_, found)| found).transpose()
    }

    /// Generates afresh at smaller sizes, which keeps the input valid as cutting it would not.
    pub fn shrink(&self, mut smallest: Failure) -> Result<Failure> {
        let failing_size = Model::size_for(smallest.seed, self.max_size);
        let sizes = iter::successors(Some(1), |size| Some(size + size / 3 + 1))
            .take_while(|&size| size < failing_size);
        let deadline = Instant::now() + SHRINKING_TIME;
        for size in sizes.chain([failing_size]).take_while(|_| Instant::now() < deadline) {
            let mut is_failing = false;
            let seeds = (0..TRIES_PER_SIZE).map(|round| {
                round.wrapping_mul(self.max_size as u64).wrapping_add(size as u64 - 1)
            });
            for attempt in self.attempts(seeds.collect()) {
                if let Some(failure) = attempt? {
                    is_failing = true;
                    if failure.input.len() < smallest.input.len() {
                        smallest = failure;
                    }
                }
                if Instant::now() > deadline {
                    break;
                }
            }
            if is_failing {
                break;
            }
        }
        Ok(smallest)
    }

    /// Tries each seed when the iterator gets to it.
    fn attempts(&self, seeds: Vec<u64>) -> impl Iterator<Item = Result<Option<Failure>>> {
        let folder = self.prepare(&seeds).map_err(|fault| format!("{fault:#}"));
        seeds.into_iter().map(move |seed| {
            let folder = folder.as_ref().map_err(|fault| anyhow::Error::msg(fault.clone()))?;
            let case = Case::new(folder.path(), &seed.to_string());
            let failure = self.attempt(seed, &case)?;
            fs::remove_file(&case.input)?;
            Ok(failure)
        })
    }

    /// A folder with the files that the model can write for these seeds in one run. Starting it
    /// twice a case would take longer than the solution does.
    fn prepare(&self, seeds: &[u64]) -> Result<Scratch> {
        let folder = Scratch::new()?;
        if let Generator::Model(model) = &self.generator {
            let is_own = matches!(self.oracle, Some(Oracle::BruteForce(_)));
            let mut model = command(model);
            model.arg(if is_own { "cases" } else { "inputs" }).arg(folder.path());
            model.arg(self.max_size.to_string()).args(seeds.iter().map(u64::to_string));
            // If the model fails, it does so again on that case alone, and is reported then.
            process::run(model, None, Limits { time: BATCH_TIME, ..Limits::GENEROUS })?;
        }
        Ok(folder)
    }

    fn generate(&self, seed: u64) -> Result<Vec<u8>> {
        let size = Model::size_for(seed, self.max_size);
        let mut generator = match &self.generator {
            Generator::Model(model) => CommandLine::new(model, &["generate"]).command(),
            Generator::Command(line) => line.command(),
        };
        generator.args([seed.to_string(), size.to_string()]);
        let failed = || format!("the generator failed on seed {seed}, size {size}");
        match process::run_trusted(generator, None).with_context(failed)?.into() {
            Answer::Given(input) => Ok(input),
            Answer::Failed { summary } => bail!("{}: {summary}", failed()),
        }
    }

    pub(super) fn ask(&self, oracle: &Oracle, input: &Path) -> Result<Answer> {
        let trusted = |line: &CommandLine| process::run_trusted(line.command(), Some(input));
        Ok(Answer::from(match oracle {
            Oracle::BruteForce(model) => trusted(&CommandLine::new(model, &["brute-force"]))?,
            Oracle::Command(_, line) => trusted(line)?,
            Oracle::Solution(_, program) => {
                self.problem.run(command(program), input, Limits::GENEROUS)?
            }
        }))
    }

    /// Writes the files of `case` that are not there yet, and judges it.
    fn attempt(&self, seed: u64, case: &Case) -> Result<Option<Failure>> {
        if !case.input.exists() {
            fs::write(&case.input, self.generate(seed)?)?;
        }
        if !case.expected.exists() {
            let mut expected = Vec::new();
            if let Some(oracle) = &self.oracle {
                expected = match self.ask(oracle, &case.input)? {
                    Answer::Given(expected) => expected,
                    Answer::Failed { summary } => {
                        return self.oracle_failure(seed, case, oracle, summary).map(Some);
                    }
                };
            }
            fs::write(&case.expected, expected)?;
        }
        let report = self.problem.judge(command(&self.solution), case).with_context(|| {
            let input = fs::read(&case.input).unwrap_or_default();
            let start = String::from_utf8_lossy(&input[..input.len().min(40)]);
            format!("on seed {seed}, whose input starts with `{}`", one_line(&start))
        })?;
        if !report.verdict.is_failure() {
            return Ok(None);
        }
        self.solution_failure(seed, case, report).map(Some)
    }
}
