//! Running the contenders on one input.

use crate::contenders::{Contender, Role};
use crate::workloads::Workload;
use anyhow::{ensure, Result};
use judge::process::{self, Limits, Outcome};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const ROUNDS: usize = 9;
const LIMITS: Limits = Limits { time: Duration::from_secs(300), ..Limits::GENEROUS };

/// One contender's runs on one input.
pub struct Runs {
    pub role: Role,
    pub milliseconds: Vec<f64>,
    pub peak_memory: Option<u64>,
}

fn run(contender: &Contender, input: &Path, output: Stdio) -> Result<Outcome> {
    let mut command = Command::new(&contender.program);
    // Cargo's library path would have the loader search several folders at each start.
    command.env_remove("LD_LIBRARY_PATH");
    // The release build runs as under `cargo judge`. No paste looks at this variable.
    command.env(judge::HOLD_OUTPUT, "1");
    command.stdin(File::open(input)?).stdout(output);
    let outcome = process::run_connected(command, LIMITS)?;
    ensure!(outcome.ending.is_success(), "{:?}: {}", contender.role, outcome.summary(LIMITS));
    Ok(outcome)
}

/// Compares the outputs by hash, to keep them out of memory. This also warms the caches.
fn check_agreement(contenders: &[Contender], input: &Path) -> Result<()> {
    let file = input.with_extension("out");
    let mut first = None;
    for contender in contenders {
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

/// Runs the contenders in turn, round after round, so that a busy moment hits them all alike.
pub fn measure(workload: &Workload, contenders: &[Contender], scratch: &Path) -> Result<Vec<Runs>> {
    let input = scratch.join("input.in");
    // A larger process takes longer to start a child, so another one generates the input.
    let mut generator = Command::new(std::env::current_exe()?);
    generator.args(["--input", workload.title]).stdout(File::create(&input)?);
    ensure!(generator.status()?.success(), "cannot generate the input");
    let (contenders, rounds) = match workload.baseline {
        Some(_) => (contenders, ROUNDS),
        None => (&contenders[..1], 1),
    };
    if contenders.len() > 1 {
        check_agreement(contenders, &input)?;
    }
    let mut all = Vec::new();
    for contender in contenders {
        all.push(Runs { role: contender.role, milliseconds: Vec::new(), peak_memory: None });
    }
    for _ in 0..rounds {
        for (contender, runs) in contenders.iter().zip(&mut all) {
            let outcome = run(contender, &input, Stdio::null())?;
            runs.milliseconds.push(outcome.time.as_secs_f64() * 1000.0);
            runs.peak_memory = runs.peak_memory.max(outcome.peak_memory);
        }
    }
    Ok(all)
}
