//! The generator and brute force for the rook and the bishop.

use itertools::iproduct;
use judge::{Model, Rng};

pub const MODEL: Model = Model { generate, brute_force, max_size: 11 };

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
    use super::{solution::solve, support::assert_solves, *};

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, MODEL.cases(1000));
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
}
