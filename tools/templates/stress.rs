//! A generator and a brute force, for `cargo stress` and `cargo test`.

use itertools::Itertools;
use judge::{Model, Rng};
use proconio::{input, source::once::OnceSource};

pub const MODEL: Model = Model { generate, brute_force, max_size: 10 };

/// A valid input that grows with `size`, which goes from 1 to `max_size`.
fn generate(rng: &mut Rng, size: usize) -> String {
    let values = (0..size).map(|_| rng.i64(-9..=9)).join(" ");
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
