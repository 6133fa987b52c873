//! Generating cases, and judging the solution on them.

use super::failure::Failure;
use super::oracle::Oracle;
use super::tried::Tried;
use anyhow::{Context, Result, bail};
use judge::process::{self, Limits, Scratch};
use judge::{Case, Checked, CommandLine, Draw, Problem, Program, one_line};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, iter, thread};

/// The model writes this many cases in one run, or as many as it can in this time.
const BATCH: u64 = 100;
const BATCH_TIME: Duration = Duration::from_secs(1);
const TRIES_PER_SIZE: u64 = 100;
const SHRINKING_TIME: Duration = Duration::from_secs(15);

pub enum Generator {
    /// The program that serves the `MODEL` of `tests/NAME.rs`.
    Model(PathBuf),
    Command(CommandLine),
}

pub struct Rig {
    pub problem: Problem,
    /// The release build, which gets the verdict.
    pub solution: Program,
    pub checked: Checked,
    pub generator: Generator,
    /// A checker, an interactor and a test of the limits need no oracle.
    pub oracle: Option<Oracle>,
    /// Whether a checker or an interactor gets an empty answer where there is no oracle.
    pub has_empty_answers: bool,
    pub max_size: usize,
    /// The statement's largest size, if the model states it.
    pub largest_size: Option<usize>,
    pub workers: usize,
    pub tried: Mutex<Tried>,
}

impl Rig {
    /// The first failure among `count` draws, whichever worker comes upon one first.
    pub fn search(&self, count: u64, draw: impl Fn(u64) -> Draw + Sync) -> Result<Option<Failure>> {
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
        let work = || {
            loop {
                let start = next.fetch_add(BATCH, Relaxed);
                let is_wanted = || start < end.load(Relaxed);
                if !is_wanted() {
                    return None;
                }
                let draws: Vec<Draw> = (start..count.min(start + BATCH)).map(&draw).collect();
                if let Some(found) = self.first_failure(&draws, is_wanted).transpose() {
                    end.fetch_min(start, Relaxed);
                    return Some((start, found));
                }
            }
        };
        let first = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.workers).map(|_| scope.spawn(work)).collect();
            let found = workers.into_iter().filter_map(|worker| worker.join().expect("no panic"));
            found.min_by_key(|&(start, _)| start)
        });
        first.map(|(_, found)| found).transpose()
    }

    fn first_failure(
        &self,
        draws: &[Draw],
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<Failure>> {
        let folder = self.prepare(draws)?;
        for &draw in draws.iter().take_while(|_| is_wanted()) {
            if let Some(failure) = self.attempt(draw, &folder)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Generates afresh at smaller sizes, which keeps the input valid as cutting it would not.
    pub fn shrink(&self, mut smallest: Failure) -> Result<Failure> {
        let failing_size = smallest.draw.size;
        let sizes = iter::successors(Some(1), |size| Some(size + size / 3 + 1));
        let deadline = Instant::now() + SHRINKING_TIME;
        for size in sizes.take_while(|&size| size < failing_size).chain([failing_size]) {
            let draws: Vec<Draw> = (0..TRIES_PER_SIZE).map(|seed| Draw { seed, size }).collect();
            let (folder, mut is_failing) = (self.prepare(&draws)?, false);
            for draw in draws {
                if process::is_interrupted() || Instant::now() > deadline {
                    return Ok(smallest);
                }
                let attempt = self.attempt(draw, &folder);
                if !process::is_interrupted()
                    && let Some(failure) = attempt?
                {
                    is_failing = true;
                    if failure.input.len() < smallest.input.len() {
                        smallest = failure;
                    }
                }
            }
            if is_failing {
                break;
            }
        }
        Ok(smallest)
    }

    /// A folder with the files that the model can write for these draws in one run. Starting it
    /// twice a case would take longer than the solution does.
    fn prepare(&self, draws: &[Draw]) -> Result<Scratch> {
        let folder = Scratch::new()?;
        if let Generator::Model(model) = &self.generator {
            let is_own = matches!(self.oracle, Some(Oracle::BruteForce(_)));
            let mut model =
                CommandLine::new(model, &[if is_own { "cases" } else { "inputs" }]).command();
            model.arg(folder.path());
            for Draw { seed, size } in draws {
                model.args([seed.to_string(), size.to_string()]);
            }
            // If the model fails, it does so again on that case alone, and is reported then.
            process::run(model, None, Limits { time: BATCH_TIME, ..Limits::GENEROUS })?;
        }
        Ok(folder)
    }

    /// Whether the generator gives the same input for the same flags. At a small size, it may by chance.
    pub fn can_repeat(&self, failure: &Failure) -> bool {
        let large = Draw { size: self.max_size, ..failure.draw };
        self.generate(failure.draw).is_ok_and(|input| input == failure.input)
            && self.generate(large).ok() == self.generate(large).ok()
    }

    fn generate(&self, Draw { seed, size }: Draw) -> Result<Vec<u8>> {
        let mut generator = match &self.generator {
            Generator::Model(model) => CommandLine::new(model, &["generate"]).command(),
            Generator::Command(line) => line.command(),
        };
        generator.args([seed.to_string(), size.to_string()]);
        let failed = || format!("the generator failed on seed {seed}, size {size}");
        let run = process::run_trusted(generator, None, Limits::GENEROUS).with_context(failed)?;
        if !run.ending.is_success() {
            bail!("{}: {}", failed(), run.summary(Limits::GENEROUS));
        }
        Ok(run.stdout)
    }

    /// Writes the files of the draw that are not in `folder` yet, and judges it.
    fn attempt(&self, draw: Draw, folder: &Scratch) -> Result<Option<Failure>> {
        let case = draw.case_in(folder.path());
        let write = |file: &Path, text: &[u8]| {
            fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))
        };
        if !case.input.exists() {
            write(&case.input, &self.generate(draw)?)?;
        }
        match &self.oracle {
            Some(oracle) if !case.expected.exists() => {
                let run = oracle.ask(&self.problem, &case.input, Limits::GENEROUS)?;
                if !run.ending.is_success() {
                    return Failure::of_oracle(&self.problem, oracle, draw, &case, &run).map(Some);
                }
                write(&case.expected, &run.stdout)?;
            }
            None if self.has_empty_answers => write(&case.expected, b"")?,
            _ => {}
        }
        let failure = self.judge(draw, &case).with_context(|| {
            let input = fs::read(&case.input).unwrap_or_default();
            let start = String::from_utf8_lossy(&input[..input.len().min(40)]);
            format!("on seed {}, whose input starts with `{}`", draw.seed, one_line(&start))
        })?;
        fs::remove_file(&case.input)?;
        Ok(failure)
    }

    /// A case also fails if only the checks find something, since another input may show it.
    fn judge(&self, draw: Draw, case: &Case) -> Result<Option<Failure>> {
        let report = self.problem.judge(&self.solution, case)?;
        let finding = self.problem.check(&self.checked, case, report.verdict)?;
        let mut tried = self.tried.lock().expect("no panic");
        tried.note(draw, &fs::read(&case.input)?, &report);
        tried.has_unchecked_run |= !finding.is_complete;
        if finding.panic.is_none() && !report.verdict.is_failure() {
            return Ok(None);
        }
        Failure::of_solution(&self.problem, self.oracle.as_ref(), draw, case, &report, &finding)
            .map(Some)
    }
}
