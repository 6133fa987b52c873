//! `cargo bench [NAME…]`: each solution as a whole process, side by side with its baselines.

mod contenders;
mod table;
mod workloads;

use anyhow::{ensure, Result};
use contenders::Contender;
use judge::process::{self, Limits, Outcome, Scratch};
use std::collections::hash_map::DefaultHasher;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const LEAST_ROUNDS: usize = 7;
const MOST_ROUNDS: usize = 500;
const TIME_PER_WORKLOAD: Duration = Duration::from_secs(5);
const LIMITS: Limits = Limits { time: Duration::from_secs(300), ..Limits::GENEROUS };

/// One contender's runs on one input.
#[derive(Default)]
pub struct Runs {
    pub milliseconds: Vec<f64>,
    pub peak_memory: Option<u64>,
}

fn run(contender: &Contender, input: &Path, output: Stdio) -> Result<Outcome> {
    let mut command = Command::new(&contender.program);
    // Cargo's library path would have the loader search several folders at each start.
    command.env_remove("LD_LIBRARY_PATH").stdin(File::open(input)?).stdout(output);
    let outcome = process::run_connected(command, LIMITS)?;
    ensure!(outcome.ending.is_success(), "{}: {}", contender.role, outcome.summary(LIMITS));
    Ok(outcome)
}

/// Compares the outputs by hash, to keep them out of memory. This also warms the caches.
fn check_agreement(contenders: &[Contender], input: &Path) -> Result<()> {
    let file = input.with_extension("out");
    let mut first = None;
    for contender in contenders.iter().filter(|contender| contender.role.answers()) {
        run(contender, input, File::create(&file)?.into())?;
        let (mut output, mut hasher) = (BufReader::new(File::open(&file)?), DefaultHasher::new());
        while let chunk @ [_, ..] = output.fill_buf()? {
            hasher.write(chunk);
            let length = chunk.len();
            output.consume(length);
        }
        let hash = hasher.finish();
        ensure!(*first.get_or_insert(hash) == hash, "{} gives another output", contender.role);
    }
    Ok(fs::remove_file(file)?)
}

/// Runs the contenders in turn, round after round, so that a busy moment hits them all alike.
fn measure(contenders: &[Contender], input: &Path) -> Result<Vec<Runs>> {
    let mut runs: Vec<Runs> = contenders.iter().map(|_| Runs::default()).collect();
    let start = Instant::now();
    let has_time = |&round: &usize| round < LEAST_ROUNDS || start.elapsed() < TIME_PER_WORKLOAD;
    for round in (0..MOST_ROUNDS).take_while(has_time) {
        for index in (0..contenders.len()).map(|turn| (turn + round) % contenders.len()) {
            let outcome = run(&contenders[index], input, Stdio::null())?;
            runs[index].milliseconds.push(outcome.time.as_secs_f64() * 1000.0);
            runs[index].peak_memory = runs[index].peak_memory.max(outcome.peak_memory);
        }
    }
    Ok(runs)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, index, file] = &arguments[..] {
        if flag == "--write-input" {
            return Ok(fs::write(file, (workloads::all()[index.parse::<usize>()?].input)())?);
        }
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let names: Vec<&String> =
        arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let mut chosen: Vec<_> = workloads::all().into_iter().enumerate().collect();
    chosen.retain(|(_, workload)| {
        names.is_empty() || names.iter().any(|name| workload.problem.contains(*name))
    });
    ensure!(!chosen.is_empty(), "no benchmark matches {names:?}");

    let scratch = Scratch::new()?;
    let input = scratch.path().join("input.in");
    let mut contenders = (None, Vec::new());
    for (index, workload) in chosen {
        if contenders.0 != Some(workload.problem) {
            contenders = (Some(workload.problem), contenders::build(&workload, scratch.path())?);
        }
        // A child's peak memory starts from its parent's, so this process must stay small.
        let mut generator = Command::new(std::env::current_exe()?);
        generator.args(["--write-input", &index.to_string()]).arg(&input);
        ensure!(generator.status()?.success(), "cannot generate the input");
        check_agreement(&contenders.1, &input)?;
        table::print(
            &workload,
            input.metadata()?.len(),
            &contenders.1,
            &measure(&contenders.1, &input)?,
        );
    }
    Ok(())
}
