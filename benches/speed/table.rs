//! The figures, as the Markdown tables of docs/performance.md.

use crate::contenders::Role;
use crate::many_sums;
use crate::measure::{Measured, Runs};
use crate::workloads::Kind;
use itertools::Itertools;

/// The lower quartile, the median and the upper quartile.
fn quartiles(values: impl Iterator<Item = f64>) -> Option<[f64; 3]> {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    let last = sorted.len().checked_sub(1)?;
    Some([1, 2, 3].map(|quarters| sorted[(last * quarters + 2) / 4]))
}

/// A cell is `None` where nothing was measured.
type Cell = Option<String>;

impl Measured {
    fn of(&self, role: Role) -> Option<&Runs> {
        self.runs.iter().find(|runs| runs.role == role)
    }

    fn problem(&self) -> Cell {
        Some(format!("`{}`", self.workload.problem))
    }

    fn input(&self) -> Cell {
        Some(match self.input_bytes {
            ..1_000_000 => self.workload.title.clone(),
            bytes => format!("{}, {} MB", self.workload.title, megabytes(bytes)),
        })
    }

    fn time(&self, role: Role) -> Cell {
        let [_, median, _] = quartiles(self.of(role)?.milliseconds.iter().copied())?;
        Some(format!("{median:.*}", (median < 10.0) as usize))
    }

    fn memory(&self, role: Role) -> Cell {
        self.of(role)?.peak_memory.map(megabytes)
    }

    fn size(&self, role: Role) -> Cell {
        Some(self.of(role)?.source_bytes?.to_string())
    }

    /// Each round gives one figure, so the spread is that of the figure itself.
    fn compared(&self, role: Role, other: Role, combine: fn(f64, f64) -> f64) -> Cell {
        let pairs = self.of(role)?.milliseconds.iter().zip(&self.of(other)?.milliseconds);
        let [low, median, high] = quartiles(pairs.map(|(&own, &other)| combine(own, other)))?;
        Some(format!("{median:.2} ({low:.2} to {high:.2})"))
    }

    fn ratio(&self, role: Role, other: Role) -> Cell {
        self.compared(role, other, |own, other| own / other)
    }

    fn extra_time(&self, role: Role) -> Cell {
        self.compared(role, Role::Empty, |own, empty| own - empty)
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1_048_576.0)
}

/// Leaves out the columns with no figure, and a table with no row.
fn print_table<const N: usize>(
    title: &str,
    heads: [&str; N],
    rows: impl Iterator<Item = [Cell; N]>,
) {
    let rows = rows.collect_vec();
    let columns = (0..N).filter(|&at| rows.iter().any(|row| row[at].is_some())).collect_vec();
    if columns.is_empty() {
        return;
    }
    println!("\n## {title}\n\n| {} |", columns.iter().map(|&at| heads[at]).join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
    for row in &rows {
        println!("| {} |", columns.iter().map(|&at| row[at].as_deref().unwrap_or("")).join(" | "));
    }
}

pub fn print(all: &[Measured]) {
    use Role::*;
    let of = |kinds: &'static [Kind]| all.iter().filter(|each| kinds.contains(&each.workload.kind));
    print_table(
        "Large inputs",
        ["problem", "input", "ms", "÷ C++", "peak MB", "C++ peak MB", "ms only to read"],
        of(&[Kind::Large, Kind::LargeWithPastes]).map(|row| {
            [
                row.problem(),
                row.input(),
                row.time(Solution),
                row.ratio(Solution, Baseline),
                row.memory(Solution),
                row.memory(Baseline),
                row.time(Floor),
            ]
        }),
    );
    print_table(
        "A judge's size",
        ["problem", "input", "ms of the empty program", "extra ms"],
        of(&[Kind::JudgeSize])
            .map(|row| [row.problem(), row.input(), row.time(Empty), row.extra_time(Solution)]),
    );
    print_table(
        "The most memory",
        ["problem", "input", "ms", "peak MB"],
        of(&[Kind::Extreme])
            .map(|row| [row.problem(), row.input(), row.time(Solution), row.memory(Solution)]),
    );
    print_table(
        "Reading and printing",
        ["input", "program", "ms", "÷ C++"],
        of(&[Kind::ManySums]).cartesian_product(many_sums::PROGRAMS).map(|(row, (name, _))| {
            [row.input(), Some(name.into()), row.time(Sums(name)), row.ratio(Sums(name), Baseline)]
        }),
    );
    // A problem with no large input has only its sizes.
    let pasted = of(&[Kind::LargeWithPastes]).chain(of(&[Kind::JudgeSize]));
    print_table(
        "Pastes",
        ["problem", "Rust bytes", "C bytes", "Rust ÷ solution", "C ÷ solution"],
        pasted.unique_by(|row| row.workload.problem).map(|row| {
            [
                row.problem(),
                row.size(RustPaste),
                row.size(CPaste),
                row.ratio(RustPaste, Solution),
                row.ratio(CPaste, Solution),
            ]
        }),
    );
    print_table(
        "Growing vectors in a C paste",
        ["program", "input", "release ms", "C ÷ release", "release peak MB", "C peak MB"],
        of(&[Kind::Growth]).map(|row: &Measured| {
            [
                row.problem(),
                row.input(),
                row.time(Solution),
                row.ratio(CPaste, Solution),
                row.memory(Solution),
                row.memory(CPaste),
            ]
        }),
    );
}
