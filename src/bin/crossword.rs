//! # Crossword Answers (UVa 232)
//!
//! Number the squares of a filled crossword where words start, then list its across words and its
//! down words.
//!
//! Lay the rows end to end inside a black border. The edge is then no special case, and across
//! and down differ only in their *step*: 1, or the length of a row. A word starts on a white
//! square with a black one a step behind it. Asking that of each square in turn costs a branch
//! that no processor can predict, so ask it of 64 squares at once with bit masks, and visit only
//! the starts. A start's number is the count of starts up to it.
//!
//! O(rows × columns) time and memory for each puzzle.

use cplib::{input, Grid, Input, Output, Padded, Result};
use std::num::NonZeroUsize;

const BLACK: char = '*';
const ACROSS: usize = 1;

struct Entry {
    number: usize,
    start: usize,
}

/// Bit `i` says whether a word that runs by `step` starts on square `first + i`.
fn starts(grid: &Grid, first: usize, step: usize) -> u64 {
    !grid.border_mask(first) & grid.border_mask(first.saturating_sub(step))
}

/// Visits the words that run by `step`, in order of number.
fn for_each_entry(grid: &Grid, step: usize, mut visit: impl FnMut(Entry)) {
    let mut numbers_used = 0;
    for first in grid.squares().step_by(64) {
        let (across, down) = (starts(grid, first, ACROSS), starts(grid, first, grid.stride()));
        let numbered = across | down;
        let mut wanted = if step == ACROSS { across } else { down };
        while wanted != 0 {
            let offset = wanted.trailing_zeros() as usize;
            let number = numbers_used + (numbered << (63 - offset)).count_ones() as usize;
            visit(Entry { number, start: first + offset });
            wanted &= wanted - 1;
        }
        numbers_used += numbered.count_ones() as usize;
    }
}

/// The attribute is only for the optimiser, which then keeps the grid's fields in registers.
#[inline(never)]
fn print_entries(grid: &Grid, step: usize, output: &Output) {
    for_each_entry(grid, step, |Entry { number, start }| {
        output.line((Padded::<3>(number), '.', grid.ray(start, step)));
    });
}

pub(crate) fn solve(input: &mut Input, output: &Output) -> Result {
    let mut puzzle: usize = 0;
    while !input.at_end() {
        input! { try from input, rows: usize as "a number of rows, or 0" }
        if rows == 0 {
            break;
        }
        input! { try from input, columns: NonZeroUsize as "a number of columns" }
        let grid = Grid::read(input, rows, columns.get(), BLACK)?;

        puzzle += 1;
        output.line((if puzzle == 1 { "" } else { "\n" }, "puzzle #", puzzle, ":"));
        for (heading, step) in [("Across", ACROSS), ("Down", grid.stride())] {
            output.line(heading);
            print_entries(&grid, step, output);
        }
    }
    Ok(())
}

fn main() {
    cplib::run(solve);
}
