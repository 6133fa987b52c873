//! The figures, as the Markdown table of docs/performance.md.

use crate::contenders::{PasteSizes, Role};
use crate::measure::Runs;
use crate::workloads::Workload;
use itertools::Itertools;

const HEADS: [&str; 10] = [
    "solution",
    "input",
    "ms",
    "MB",
    "÷ C++",
    "Rust paste ÷ C++",
    "C paste ÷ C++",
    "Codeforces bytes",
    "AtCoder bytes",
    "UVa bytes",
];

/// A cell is `None` where nothing was measured.
pub type Row = [Option<String>; HEADS.len()];

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    sorted.get(sorted.len() / 2).copied()
}

pub fn row(workload: &Workload, all: &[Runs], sizes: &PasteSizes) -> Row {
    let of = |role| all.iter().find(|runs| runs.role == role);
    // Each round gives one ratio, so a busy moment hits both of its sides.
    let ratio = |role| {
        let pairs = of(role)?.milliseconds.iter().zip(&of(Role::Baseline)?.milliseconds);
        Some(format!("{:.2}", median(pairs.map(|(own, baseline)| own / baseline))?))
    };
    let time = of(Role::Solution).and_then(|runs| median(runs.milliseconds.iter().copied()));
    let memory = of(Role::Solution).and_then(|runs| runs.peak_memory);
    [
        Some(format!("`{}`", workload.solution)),
        Some(workload.title.into()),
        time.map(|milliseconds| format!("{milliseconds:.0}")),
        memory.map(|bytes| format!("{:.0}", bytes as f64 / 1_048_576.0)),
        ratio(Role::Solution),
        ratio(Role::RustPaste),
        ratio(Role::CPaste),
        sizes.codeforces.map(|bytes| bytes.to_string()),
        sizes.atcoder.map(|bytes| bytes.to_string()),
        sizes.uva.map(|bytes| bytes.to_string()),
    ]
}

/// Leaves out the columns with no figure.
pub fn print(rows: &[Row]) {
    let has_figure = |&column: &usize| rows.iter().any(|row| row[column].is_some());
    let columns = (0..HEADS.len()).filter(has_figure).collect_vec();
    println!("| {} |", columns.iter().map(|&at| HEADS[at]).join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
    for row in rows {
        println!("| {} |", columns.iter().map(|&at| row[at].as_deref().unwrap_or("")).join(" | "));
    }
}
