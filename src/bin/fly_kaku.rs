//! # Rook and bishop (飞车与角行, Q33 of Masui Toshikatsu's 程序员的算法趣题)
//!
//! A rook and a bishop stand on two squares of a board, and neither passes over or lands on the
//! other. Sum, over all placements, the number of squares that at least one of them reaches.
//!
//! Turn the sum inside out: count the triples (rook, bishop, target) of different squares in
//! which the target is reached.
//!
//! - A piece and its target share one of the piece's lines, in either order: 2 · C(length, 2) ways
//!   for each line. The other piece takes any other square, unless it stands between them. Those
//!   blocked triples are three squares of one line with the blocker in the middle:
//!   2 · C(length, 3).
//! - A target that both reach was counted twice. The bishop is on one of its diagonals, and the
//!   rook on any of the other n + m − 2 squares of its row and column. They come along different
//!   lines, so neither blocks the other.
//!
//! What remains is Σ C(length, k) over a piece's lines. With sides n ≤ m, the diagonals in one
//! direction have lengths 1 … n − 1 twice over and length n another m − n + 1 times, and
//! C(1, k) + … + C(n − 1, k) = C(n, k + 1).
//!
//! O(1) time and memory.

use cplib::{input, Error, Input, Output, Result};
use std::io::{stdin, IsTerminal};
use std::str::FromStr;

const SHOGI: Board = Board { short: 9, long: 9 };
/// The answer is about 3.3 · side⁵, which must fit in 128 bits.
const MAX_SIDE: u32 = 10_000_000;
const A_SIDE: &str = "a side from 1 to 10000000";

struct Side(u128);

impl FromStr for Side {
    type Err = ();

    fn from_str(token: &str) -> std::result::Result<Side, ()> {
        match token.parse() {
            Ok(length @ 1..=MAX_SIDE) => Ok(Side(length.into())),
            _ => Err(()),
        }
    }
}

#[derive(Clone, Copy)]
struct Board {
    short: u128,
    long: u128,
}

fn choose(n: u128, k: u128) -> u128 {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

impl Board {
    /// The ways to pick `k` squares of one row or column.
    fn on_a_straight(self, k: u128) -> u128 {
        self.short * choose(self.long, k) + self.long * choose(self.short, k)
    }

    /// The ways to pick `k` squares of one diagonal.
    fn on_a_diagonal(self, k: u128) -> u128 {
        let full_length = self.long - self.short + 1;
        2 * (2 * choose(self.short, k + 1) + full_length * choose(self.short, k))
    }

    fn total_reach(self) -> u128 {
        let other_squares = (self.short * self.long).saturating_sub(2);
        let rook = 2 * (self.on_a_straight(2) * other_squares - self.on_a_straight(3));
        let bishop = 2 * (self.on_a_diagonal(2) * other_squares - self.on_a_diagonal(3));
        let both = 2 * self.on_a_diagonal(2) * (self.short + self.long - 2);
        rook + bishop - both
    }
}

/// Nothing, `n`, or `n m` on one line.
fn read_board(input: &mut Input) -> Result<Board> {
    if input.at_end() {
        return Ok(SHOGI);
    }
    input! { try from input, n: Side as A_SIDE }
    if input.at_line_end() {
        return Ok(Board { short: n.0, long: n.0 });
    }
    input! { try from input, m: Side as A_SIDE }
    if !input.at_line_end() {
        return Err(Error::expected("at most two sides", input.token().as_deref()));
    }
    Ok(Board { short: n.0.min(m.0), long: n.0.max(m.0) })
}

pub(crate) fn solve(input: &mut Input, output: &Output) -> Result {
    output.line(read_board(input)?.total_reach());
    match input.token() {
        Some(extra) => Err(Error::expected("one line, `n` or `n m`", Some(&extra))),
        None => Ok(()),
    }
}

fn main() {
    if stdin().is_terminal() {
        // Nothing is piped in, so this is the book's puzzle.
        cplib::run(|_, output| {
            output.line(SHOGI.total_reach());
            Ok(())
        });
    } else {
        cplib::run(solve);
    }
}
