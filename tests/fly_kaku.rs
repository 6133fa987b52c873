//! The generator and brute force for the rook and the bishop.

use itertools::iproduct;
use judge::{Model, Rng};

pub const MODEL: Model = Model { generate, brute_force, max_size: 11 };
pub const LARGEST_SIZE: usize = 10_000_000;

/// A board whose longer side is `size`.
fn generate(rng: &mut Rng, size: usize) -> String {
    match (rng.u8(..3), rng.usize(1..=size)) {
        (0, _) => format!("{size}\n"),
        (1, other) => format!("{size} {other}\n"),
        (_, other) => format!("{other} {size}\n"),
    }
}

/// Places both pieces in every way, and walks their eight rays.
fn brute_force(input: &str) -> String {
    let sides: Vec<i32> = input.split_whitespace().map(|side| side.parse().unwrap()).collect();
    let (rows, columns) = (*sides.first().unwrap_or(&9), *sides.last().unwrap_or(&9));
    let squares = || iproduct!(0..rows, 0..columns);
    let mut total = 0;
    for (rook, bishop) in iproduct!(squares(), squares()).filter(|(rook, bishop)| rook != bishop) {
        let mut reached = vec![false; (rows * columns) as usize];
        for (down, right) in iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0)) {
            let (piece, other) =
                if down == 0 || right == 0 { (rook, bishop) } else { (bishop, rook) };
            let (mut r, mut c) = (piece.0 + down, piece.1 + right);
            while (0..rows).contains(&r) && (0..columns).contains(&c) && (r, c) != other {
                reached[(r * columns + c) as usize] = true;
                (r, c) = (r + down, c + right);
            }
        }
        total += reached.iter().filter(|&&square| square).count();
    }
    format!("{total}\n")
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../src/bin/fly_kaku.rs"]
mod solution;
#[cfg(test)]
mod support;

#[cfg(test)]
mod fly_kaku {
    use super::support::{assert_solves, forms, refusals};
    use super::{solution::solve, *};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_fly_kaku");
    const SAMPLE: &str = include_str!("../samples/fly_kaku/statement.in");
    const ANSWER: &str = include_str!("../samples/fly_kaku/statement.out");

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, MODEL.cases(100));
    }

    #[test]
    fn every_board_up_to_nine_by_nine() {
        let inputs = iproduct!(1..=9, 1..=9).map(|(n, m)| format!("{n} {m}\n"));
        assert_solves(solve, inputs.map(|input| (input.clone(), brute_force(&input))));
    }

    #[test]
    fn the_largest_board_does_not_overflow() {
        // On square boards the answer is a polynomial of degree 5 in the side. So six small
        // boards fix it, through Newton's forward differences.
        let mut values: Vec<i128> =
            (1..=6).map(|n| brute_force(&n.to_string()).trim().parse().unwrap()).collect();
        let (steps, mut binomial, mut answer) = (10_000_000 - 1, 1, 0);
        for k in 0..6 {
            binomial = if k == 0 { 1 } else { binomial * (steps - k + 1) / k };
            answer += values[0] * binomial;
            values = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
        }
        assert_solves(solve, [("10000000".into(), format!("{answer}\n"))]);
    }

    #[test]
    fn every_form_of_the_sample_gives_its_answer() {
        forms::assert_answers_every_form(PROGRAM, SAMPLE, ANSWER);
    }

    #[test]
    fn an_open_pipe_is_answered_at_once() {
        forms::assert_answers_at_once(PROGRAM, "2\n", "16\n", "");
    }

    #[test]
    fn bad_input_is_refused() {
        refusals::assert_refuses(
            PROGRAM,
            &[
                ("0", "", "line 1: expected a side from 1 to 10000000, found `0`"),
                ("/3 10000001", "", "line 2: expected a side from 1 to 10000000, found `10000001`"),
                ("9x9", "", "line 1: expected a side from 1 to 10000000, found `9x9`"),
                ("2 2 2", "", "line 1: expected at most two sides, found `2`"),
                ("2/3", "16/", "line 2: expected one line, `n` or `n m`, found `3`"),
            ],
        );
    }

    #[test]
    fn damaged_input_is_answered_or_refused_but_never_a_crash() {
        refusals::assert_survives_damage(PROGRAM, "12 345\n");
    }
}
