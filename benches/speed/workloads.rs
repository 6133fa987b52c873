//! The rows of the table.

use crate::inputs;

#[derive(Clone, Copy)]
pub struct Workload {
    /// A file of `src/bin`, or of `benches/many_sums`.
    pub solution: &'static str,
    /// A C++ file of `benches/baselines`. Without one, only the solution runs, to show its memory.
    pub baseline: Option<&'static str>,
    /// Two workloads with the same title have the same input.
    pub title: &'static str,
    pub input: fn() -> String,
}

pub fn all() -> Vec<Workload> {
    let raced =
        |solution, title, input| Workload { solution, baseline: Some(solution), title, input };
    let alone = |solution, title, input| Workload { solution, baseline: None, title, input };
    let mut all = vec![
        raced("hangman", "1M rounds", || inputs::hangman_rounds(1_000_000)),
        raced("poker", "2M lines", || inputs::poker_lines(2_000_000)),
        raced("crossword", "100K puzzles", || inputs::crossword_puzzles(100_000)),
        raced("frog_jump", "21 cups", || inputs::mirror_swap(21)),
        // No pair of rows is known to need more memory. Both frontiers grow widest between rows that
        // are far apart, yet each near to many others.
        alone("frog_jump", "27 cups", || {
            "BBBBBBWWWWWW*WWWWWWBBBWBBBB\nWWWWWWBBBBBB*BBBBBBWWWBWWWW\n".into()
        }),
        alone("fly_kaku", "largest board", || "10000000\n".into()),
    ];
    for solution in ["many_sums", "many_sums_run", "many_sums_fastout"] {
        let sums = |title, input| Workload { solution, baseline: Some("many_sums"), title, input };
        all.push(sums("1M long pairs", || inputs::pairs(1_000_000, inputs::long_number)));
        all.push(sums("2M short pairs", || inputs::pairs(2_000_000, inputs::short_number)));
    }
    all
}
