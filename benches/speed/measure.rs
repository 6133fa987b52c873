//! Running the contenders on one input.

use crate::contenders::{Contender, Role};
use crate::workloads::{Kind, Workload};
use anyhow::{ensure, Result};
use judge::process::{self, Limits, Outcome};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const LIMITS: Limits = Limits { time: Duration::from_secs(300), ..Limits::GENEROUS };

/// One contender's runs on one input. There are none if the contender does not run that kind.
pub struct Runs {
    pub role: Role,
    pub source_bytes: Option<u64>,
    pub milliseconds: Vec<f64>,
    pub peak_memory: Option<u64>,
}

pub struct Measured {
    pub workload: Workload,
    pub input_bytes: u64,
    pub runs: Vec<Runs>,
}

fn run(contender: &Contender, input: &Path, output: Stdio) -> Result<Outcome> {
    let mut command = contender.command();
    command.stdin(File::open(input)?).stdout(output);
    let outcome = process::run_connected(command, LIMITS)?;
    ensure!(outcome.ending.is_success(), "{:?}: {}", contender.role, outcome.summary(LIMITS));
    Ok(outcome)
}

/// Compares the outputs by hash, to keep them out of memory. This also warms the caches.
fn check_agreement<'a>(
    contenders: impl Iterator<Item = &'a Contender>,
    input: &Path,
) -> Result<()> {
    let file = input.with_extension("out");
    let mut first = None;
    for contender in contenders.filter(|contender| contender.role.answers()) {
        run(contender, input, File::create(&file)?.into())?;
        let (mut output, mut hasher) = (BufReader::new(File::open(&file)?), DefaultHasher::new());
        while let chunk @ [_, ..] = output.fill_buf()? {
            hasher.write(chunk);
            let length = chunk.len();
            output.consume(length);
        }
        let hash = hasher.finish();
        ensure!(*first.get_or_insert(hash) == hash, "{:?} gives another output", contender.role);
    }
    Ok(fs::remove_file(file)?)
}

/// Short runs are noisy and need many rounds. Long runs are steady, and a few are enough.
fn is_enough(rounds: usize, time: Duration) -> bool {
    let seconds: u64 = time.as_secs();
    rounds >= 500 || (rounds >= 5 && seconds >= 2) || (rounds >= 3 && seconds >= 15)
}

/// Runs the contenders in turn, round after round, so that a busy moment hits them all alike.
pub fn measure(workload: Workload, contenders: &[Contender], scratch: &Path) -> Result<Measured> {
    let input = scratch.join("input.in");
    // A larger process takes longer to start a child, so another one generates the input.
    let mut generator = Command::new(std::env::current_exe()?);
    generator.args(["--input", &workload.title]).stdout(File::create(&input)?);
    ensure!(generator.status()?.success(), "cannot generate the input");
    let no_runs = |&Contender { role, source_bytes, .. }| Runs {
        role,
        source_bytes,
        milliseconds: Vec::new(),
        peak_memory: None,
    };
    let mut runs: Vec<Runs> = contenders.iter().map(no_runs).collect();
    let mut turns: Vec<_> = contenders.iter().zip(&mut runs).collect();
    turns.retain(|(contender, _)| contender.role.runs(workload.kind));
    if turns.len() > 1 {
        check_agreement(turns.iter().map(|(contender, _)| *contender), &input)?;
    }

    let start = Instant::now();
    for rounds in 1.. {
        for (contender, runs) in &mut turns {
            let outcome = run(contender, &input, Stdio::null())?;
            runs.milliseconds.push(outcome.time.as_secs_f64() * 1000.0);
            runs.peak_memory = runs.peak_memory.max(outcome.peak_memory);
        }
        if workload.kind == Kind::Extreme || is_enough(rounds, start.elapsed()) {
            break;
        }
        turns.rotate_left(1);
    }
    Ok(Measured { workload, input_bytes: input.metadata()?.len(), runs })
}
