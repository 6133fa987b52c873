//! The list of what is measured.

use crate::inputs;

/// What a workload is for, which decides who runs it and in which table it stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Starting the process is most of the time, so a difference says more than a ratio.
    JudgeSize,
    Large,
    /// The input is large, and the pastes run it too.
    LargeWithPastes,
    /// The solution runs the input once, to show its memory.
    Extreme,
    ManySums,
    /// A program of `growth/` runs as a C paste and as an ordinary build.
    Growth,
}

pub struct Workload {
    pub problem: &'static str,
    pub kind: Kind,
    /// No two workloads have the same title.
    pub title: String,
    pub input: Box<dyn Fn() -> Vec<u8>>,
}

pub fn all() -> Vec<Workload> {
    use Kind::*;
    let mut all: Vec<Workload> = Vec::new();
    macro_rules! add {
        ($problem:literal, $kind:expr, $title:literal, $input:expr) => {
            let (title, input) = (format!($title), Box::new(move || Vec::from($input)));
            all.push(Workload { problem: $problem, kind: $kind, title, input })
        };
    }
    for (kind, rounds) in [(JudgeSize, 1000), (LargeWithPastes, 250_000), (Large, 2_500_000)] {
        add!("hangman", kind, "{rounds} rounds", inputs::hangman_rounds(rounds));
    }
    for (kind, lines) in [(JudgeSize, 1000), (LargeWithPastes, 400_000), (Large, 4_000_000)] {
        add!("poker", kind, "{lines} lines", inputs::poker_lines(lines));
    }
    for (kind, puzzles) in [(JudgeSize, 100), (LargeWithPastes, 50_000), (Large, 500_000)] {
        add!("crossword", kind, "{puzzles} full puzzles", inputs::crossword_puzzles(puzzles));
    }
    for (alphabet, letter) in [("ASCII", b'A'), ("Latin-1", 0xc9)] {
        add!("crossword", Extreme, "one row of {alphabet}", inputs::crossword_row(letter));
    }

    add!("frog_jump", JudgeSize, "the hardest 15 cups", "*BBBBBBBWWWWWWW\nWWWWWWWBBBBBBB*\n");
    for (kind, cups) in [(LargeWithPastes, 21), (Large, 25), (Extreme, 27)] {
        add!("frog_jump", kind, "mirror swap of {cups} cups", inputs::mirror_swap(cups));
    }
    for seed in 1..=5 {
        add!("frog_jump", Large, "random 23 cups, seed {seed}", inputs::random_frogs(23, seed));
    }
    // Both frontiers grow widest between rows that are far apart, yet each near to many others.
    for (start, goal) in [
        ("BBBBBBWWWWWW*WWWWWWBBBWBBBB", "WWWWWWBBBBBB*BBBBBBWWWBWWWW"),
        ("BWBBBWBBWBB*WBWBWWBWWBWWWBW", "WBWWWBWWBWWBWBW*BBWBBWBBBWB"),
    ] {
        add!("frog_jump", Extreme, "`{start}` to `{goal}`", format!("{start}\n{goal}\n"));
    }

    for side in [9, 10_000_000] {
        add!("fly_kaku", JudgeSize, "{side} × {side}", format!("{side}\n"));
    }

    let long_pairs = || inputs::pairs(1_000_000, inputs::long_number);
    add!("many_sums", ManySums, "1000000 pairs below 10¹⁸", long_pairs());
    let short_pairs = || inputs::pairs(2_000_000, inputs::short_number);
    add!("many_sums", ManySums, "2000000 pairs of 1 to 9 digits", short_pairs());

    // A vector that is copied as it grows wastes least when it ends full, and most one push later.
    for pushes in [1 << 23, (1 << 23) + 1] {
        add!("push_loop", Growth, "{pushes} pushes", format!("{pushes}\n"));
    }
    for count in [200_000, 2_000_000] {
        add!("long_line", Growth, "{count} numbers", inputs::long_line(count));
    }
    all
}
