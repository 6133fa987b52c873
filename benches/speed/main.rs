//! `cargo bench [NAME]`: each solution as a whole process, side by side with its baselines, and
//! with itself at the commit that the variable `AGAINST` names.

mod contenders;
mod many_sums;
mod measure;
mod table;
mod workloads;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use judge::process::Scratch;
use std::env;
use std::io::{self, Write};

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

    let against = env::var("AGAINST").ok();
    let earlier = against.as_ref().map(|commit| {
        eprintln!("building {commit}");
        contenders::build_earlier(commit)
    });
    let (earlier, scratch) = (earlier.transpose()?, Scratch::new()?);
    let mut measured = Vec::new();
    for (problem, workloads) in &chosen.into_iter().chunk_by(|workload| workload.problem) {
        eprintln!("{problem}: building");
        let contenders = contenders::build(problem, earlier.as_deref(), scratch.path())?;
        for workload in workloads {
            eprintln!("{problem}: {}", workload.title);
            measured.push(measure::measure(workload, &contenders, scratch.path())?);
        }
    }
    table::print(&measured, &against.unwrap_or_default());
    Ok(())
}
