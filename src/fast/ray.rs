//! Printing a run of a grid's squares several at a time.

use super::append::append;
use super::scan::{self, WINDOW};
use crate::{Grid, Print};

/// The squares of a column come one by one, and few rays are longer than this.
const GATHERED: usize = 6;

impl Grid {
    /// The characters on `start`, `start + step`, … that come before the border's character.
    ///
    /// ```
    /// # let (printed, _) = cplib::run_on("abc d#f".as_bytes(), |input, output| {
    /// let grid = cplib::Grid::read(input, 2, 3, '#')?; // "abc", "d#f"
    /// output.line(grid.ray(grid.square(0, 2), grid.stride()));
    /// # Ok(()) });
    /// assert_eq!(printed, "cf\n");
    /// ```
    #[inline]
    pub fn ray(&self, start: usize, step: usize) -> impl Print + '_ {
        assert!(step > 0);
        Ray { grid: self, start, step }
    }
}

struct Ray<'a> {
    grid: &'a Grid,
    start: usize,
    step: usize,
}

impl Print for Ray<'_> {
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        let Ray { grid, mut start, step } = self;
        while grid.high_bits.is_empty() {
            let (window, filled) = if step == 1 {
                (scan::load(&grid.bytes, start.min(grid.squares().end)), WINDOW)
            } else {
                let square = |at: usize| (grid.byte(start + at * step) as u64) << (8 * at);
                let squares = (0..GATHERED).fold(0, |squares, at| squares | square(at));
                ((squares as u128).to_le_bytes(), GATHERED)
            };
            let length = scan::first(scan::matches(window, grid.border) | 1 << filled);
            append(buffer, &window, length);
            if length < filled {
                return;
            }
            start += filled * step;
        }
        while grid.byte(start) != grid.border {
            grid.at(start).print(buffer);
            start += step;
        }
    }
}
