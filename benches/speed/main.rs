//! Each solution as a whole process, side by side with its pastes and with tuned C++.
//!
//! `cargo bench --bench speed -- [--no-pastes] [NAME...]` measures the solutions of those names, or
//! all. The variable `CARGO_CONTEST` may name a built `cargo-contest`, which then makes the pastes.

mod cargo;
mod contenders;
mod inputs;
mod measure;
mod table;
mod workloads;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use judge::process::Scratch;
use std::env;

fn main() -> Result<()> {
    let arguments = env::args().skip(1).collect_vec();
    let has_flag = |flag| arguments.iter().any(|argument| argument == flag);
    let names = arguments.iter().filter(|argument| !argument.starts_with('-')).collect_vec();
    let mut chosen = workloads::all();
    // The benchmark starts itself with this flag.
    if has_flag("--input") {
        let workload = chosen.iter().find(|each| each.title == names[0]);
        print!("{}", (workload.context("no such input")?.input)());
        return Ok(());
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !has_flag("--bench") {
        return Ok(());
    }
    let known = chosen.iter().map(|each| each.solution).dedup().collect_vec();
    for name in &names {
        ensure!(known.contains(&name.as_str()), "`{name}` is none of {}", known.join(", "));
    }
    chosen.retain(|each| names.is_empty() || names.iter().any(|name| each.solution == *name));

    let scratch = Scratch::new()?;
    let mut rows = Vec::new();
    for workloads in chosen.chunk_by(|first, second| first.solution == second.solution) {
        eprintln!("{}", workloads[0].solution);
        let built = contenders::build(&workloads[0], !has_flag("--no-pastes"), scratch.path())?;
        for workload in workloads {
            let runs = measure::measure(workload, &built.contenders, scratch.path())?;
            rows.push(table::row(workload, &runs, &built.paste_sizes));
        }
    }
    table::print(&rows);
    Ok(())
}
