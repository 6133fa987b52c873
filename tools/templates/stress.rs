//! A generator and a brute force, for `cargo stress` and `cargo test`.

use itertools::Itertools;
use judge::{Model, Rng};
use proconio::{input, source::once::OnceSource};

pub const MODEL: Model = Model { generate, brute_force, max_size: 10 };

/// The statement's bound on a value. An overflow shows only if the values reach it.
const LARGEST_VALUE: i64 = 1_000_000_000;
/// The statement's bound on the size. `cargo stress` tries it after the small cases.
pub const LARGEST_SIZE: usize = 200_000;

/// A valid input that grows with `size`, which is at most `max_size`, or else a full size.
fn generate(rng: &mut Rng, size: usize) -> String {
    // Small values make a failure easy to read, and often equal.
    let largest = if size <= MODEL.max_size { 9 } else { LARGEST_VALUE };
    let least = if rng.bool() { -largest } else { largest / 2 };
    let values = (0..size).map(|_| rng.i64(least..=largest)).join(" ");
    format!("{size}\n{values}\n")
}

/// The right output, found the plain way.
fn brute_force(input: &str) -> String {
    input! {
        from OnceSource::from(input),
        n: usize,
        values: [i64; n],
    }
    format!("{}\n", values.iter().sum::<i64>())
}

#[test]
fn brute_force_agrees_with_PROBLEM_IDENTIFIER() {
    MODEL.assert_agrees_with(env!("CARGO_BIN_EXE_PROBLEM_NAME"), 200);
}
