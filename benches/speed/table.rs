//! Printing one workload's figures.

use crate::contenders::{Contender, Role};
use crate::workloads::Workload;
use crate::Runs;

/// The median, and the quartiles around it.
fn spread(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    let quartile = |quarters: usize| values[((values.len() - 1) * quarters + 2) / 4];
    format!("{:.2} ({:.2} to {:.2})", quartile(2), quartile(1), quartile(3))
}

pub fn print(workload: &Workload, input_size: u64, contenders: &[Contender], runs: &[Runs]) {
    let rounds = runs[0].milliseconds.len();
    println!("\n{}: {} ({input_size} bytes, {rounds} rounds)", workload.problem, workload.title);
    let last = if workload.is_judge_size { "ms over empty" } else { "over solution" };
    println!("  {:14}{:>30}{:>9}{:>26}{last:>26}", "", "ms", "peak MB", "over C++");
    for (contender, own) in contenders.iter().zip(runs) {
        // Each round gives one ratio, so the spread is that of the ratio itself.
        let against = |role: Role, combine: fn(f64, f64) -> f64| {
            let other =
                contenders.iter().position(|other| other.role == role && role != contender.role);
            other.map_or("-".to_owned(), |other| {
                let pairs = own.milliseconds.iter().zip(&runs[other].milliseconds);
                spread(pairs.map(|(&own, &other)| combine(own, other)).collect())
            })
        };
        let memory = own
            .peak_memory
            .map_or("?".to_owned(), |bytes| format!("{:.1}", bytes as f64 / 1_048_576.0));
        let last = if workload.is_judge_size {
            against(Role::Empty, |a, b| a - b)
        } else {
            against(Role::Solution, |a, b| a / b)
        };
        let (time, ratio) =
            (spread(own.milliseconds.clone()), against(Role::Baseline, |a, b| a / b));
        println!("  {:14}{time:>30}{memory:>9}{ratio:>26}{last:>26}", contender.role);
    }
}
