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

const SEED: u64 = 1;

pub struct Workload {
    pub problem: &'static str,
    pub program: &'static str,
    pub title: String,
    pub input: Box<dyn Fn() -> String>,
    /// Whether starting the process is most of the time, so that a difference says more than a ratio.
    pub is_judge_size: bool,
}

macro_rules! workload {
    ($problem:ident, $title:expr, $is_judge_size:expr, $input:expr) => {
        Workload {
            problem: stringify!($problem),
            program: env!(concat!("CARGO_BIN_EXE_", stringify!($problem))),
            title: $title.to_string(),
            input: Box::new(move || $input),
            is_judge_size: $is_judge_size,
        }
    };
}

/// For each problem: the judge's size, a large size, and about ten times that.
pub fn all() -> Vec<Workload> {
    let mut all = Vec::new();
    all.extend([1000, 250_000, 2_500_000].map(|rounds| {
        workload!(
            hangman,
            format!("{rounds} rounds"),
            rounds == 1000,
            hangman::MODEL.input(SEED, rounds)
        )
    }));
    all.extend([1000, 400_000, 4_000_000].map(|lines| {
        workload!(poker, format!("{lines} lines"), lines == 1000, poker::MODEL.input(SEED, lines))
    }));
    all.extend([100, 50_000, 500_000].map(|puzzles| {
        workload!(
            crossword,
            format!("{puzzles} full puzzles"),
            puzzles == 100,
            crossword::MODEL.input(SEED, 100 * puzzles)
        )
    }));
    all.push(workload!(
        frog_jump,
        "the hardest 15 cups",
        true,
        "*BBBBBBBWWWWWWW\nWWWWWWWBBBBBBB*\n".to_owned()
    ));
    all.extend([10, 12].map(|frogs| {
        workload!(
            frog_jump,
            format!("mirror swap of {} cups", 2 * frogs + 1),
            false,
            frog_jump::mirror_swap(frogs)
        )
    }));
    all.extend([1, 2, 3, 4, 5].map(|seed| {
        workload!(
            frog_jump,
            format!("random 23 cups, seed {seed}"),
            false,
            frog_jump::MODEL.input(seed, 23)
        )
    }));
    all.extend(
        [9, 1_000_000, 10_000_000]
            .map(|side| workload!(fly_kaku, format!("{side} × {side}"), true, format!("{side}\n"))),
    );
    all
}
