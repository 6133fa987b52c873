//! `cargo bench [NAME]`: each solution as a whole process, side by side with its baselines.
//!
//! The variable `XTASK` may name a built tool, which then makes the pastes.

mod cargo;
mod contenders;
mod inputs;
mod many_sums;
mod measure;
mod table;
mod workloads;

use anyhow::{ensure, Context, Result};
use contenders::Contender;
use itertools::Itertools;
use judge::process::Scratch;
use measure::Measured;
use std::env;
use std::io::{self, Write};
use workloads::Workload;

fn main() -> Result<()> {
    let arguments = env::args().skip(1).collect_vec();
    // The benchmark starts itself with these two flags.
    match arguments.iter().map(String::as_str).collect_tuple() {
        Some(("--input", title)) => {
            let workload = workloads::all().into_iter().find(|each| each.title == title);
            return Ok(io::stdout().write_all(&(workload.context("no such input")?.input)())?);
        }
        Some(("--run", name)) => {
            let program = many_sums::PROGRAMS.iter().find(|(known, _)| *known == name);
            return program.map(|(_, program)| program()).context("no such program");
        }
        _ => {}
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let names = arguments.iter().filter(|argument| !argument.starts_with('-')).collect_vec();
    let mut chosen = workloads::all();
    chosen.retain(|each| names.is_empty() || names.iter().any(|name| each.problem.contains(*name)));
    ensure!(!chosen.is_empty(), "no benchmark matches {names:?}");

    let scratch = Scratch::new()?;
    let mut measured: Vec<Measured> = Vec::new();
    for (problem, group) in &chosen.into_iter().chunk_by(|each: &Workload| each.problem) {
        eprintln!("{problem}: building");
        let workloads: Vec<Workload> = group.collect();
        let contenders: Vec<Contender> = contenders::build(&workloads[0], scratch.path())?;
        for workload in workloads {
            eprintln!("{problem}: {}", workload.title);
            measured.push(measure::measure(workload, &contenders, scratch.path())?);
        }
    }
    table::print(&measured);
    Ok(())
}
