//! The inputs, from the generators that the tests use.

// Each of these files is a test crate too, with helpers and imports that only its tests need.
#![allow(unused, clippy::duplicate_mod, clippy::module_inception)]

#[path = "../../tests/crossword.rs"]
mod crossword;
#[path = "../../tests/frog_jump.rs"]
mod frog_jump;
#[path = "../../tests/hangman.rs"]
mod hangman;
#[path = "../../tests/poker.rs"]
mod poker;

use judge::Rng;

const SEED: u64 = 1;

/// What a workload is for, which decides who runs it and in which table it stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Starting the process is most of the time, so a difference says more than a ratio.
    JudgeSize,
    Large,
    /// Large, and the pastes run it too.
    LargeWithPastes,
    /// The solution runs it once, for its memory.
    Extreme,
    ManySums,
}

pub struct Workload {
    pub problem: &'static str,
    pub kind: Kind,
    /// No two workloads have the same.
    pub title: String,
    pub input: Box<dyn Fn() -> Vec<u8>>,
}

pub fn all() -> Vec<Workload> {
    use Kind::*;
    let mut all = Vec::new();
    macro_rules! add {
        ($problem:literal, $kind:expr, $title:literal, $input:expr) => {
            let (title, input) = (format!($title), Box::new(move || Vec::from($input)));
            all.push(Workload { problem: $problem, kind: $kind, title, input })
        };
    }
    for (kind, rounds) in [(JudgeSize, 1000), (LargeWithPastes, 250_000), (Large, 2_500_000)] {
        add!("hangman", kind, "{rounds} rounds", hangman::MODEL.input(SEED, rounds));
    }
    for (kind, lines) in [(JudgeSize, 1000), (LargeWithPastes, 400_000), (Large, 4_000_000)] {
        add!("poker", kind, "{lines} lines", poker::MODEL.input(SEED, lines));
    }
    for (kind, puzzles) in [(JudgeSize, 100), (LargeWithPastes, 50_000), (Large, 500_000)] {
        add!(
            "crossword",
            kind,
            "{puzzles} full puzzles",
            crossword::MODEL.input(SEED, 100 * puzzles)
        );
    }
    for (alphabet, letter) in [("ASCII", b'A'), ("Latin-1", 0xc9)] {
        add!(
            "crossword",
            Extreme,
            "one row of {alphabet}",
            [b"1 10000000\n".into(), vec![letter; 10_000_000]].concat()
        );
    }

    add!("frog_jump", JudgeSize, "the hardest 15 cups", "*BBBBBBBWWWWWWW\nWWWWWWWBBBBBBB*\n");
    for (kind, cups) in [(LargeWithPastes, 21), (Large, 25), (Extreme, 27)] {
        add!("frog_jump", kind, "mirror swap of {cups} cups", frog_jump::mirror_swap(cups / 2));
    }
    for seed in 1..=5 {
        add!("frog_jump", Large, "random 23 cups, seed {seed}", frog_jump::MODEL.input(seed, 23));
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
    add!(
        "many_sums",
        ManySums,
        "1000000 pairs below 10¹⁸",
        pairs(1_000_000, |rng| rng.u64(..10u64.pow(18)))
    );
    add!(
        "many_sums",
        ManySums,
        "2000000 pairs of 1 to 9 digits",
        pairs(2_000_000, of_up_to_nine_digits)
    );
    all
}

/// Each length is as likely as any other.
fn of_up_to_nine_digits(rng: &mut Rng) -> u64 {
    let least = 10u64.pow(rng.u32(..9));
    rng.u64(least..10 * least)
}

fn pairs(count: usize, number: fn(&mut Rng) -> u64) -> String {
    let mut rng = Rng::with_seed(SEED);
    let lines = (0..count).map(|_| format!("{} {}\n", number(&mut rng), number(&mut rng)));
    std::iter::once(format!("{count}\n")).chain(lines).collect()
}
