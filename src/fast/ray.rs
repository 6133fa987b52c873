//! Printing a run of a grid's squares several at a time.

use super::append::append;
use super::scan::{self, WINDOW};
use crate::{Grid, Print};

/// The squares of a column come one by one, and few rays are longer than this.
const GATHERED: usize = 6;

impl Grid {
    /// The characters on `start`, `start + step`, … that come before the border's character.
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
        let Ray { grid, start, step } = self;
        let (bytes, mut at) = (&grid.bytes[..], grid.index(start));
        while grid.high_bits.is_empty() {
            let (length, filled) = if step == 1 {
                let window = scan::load(bytes, at);
                let length = scan::first(scan::matches(window, grid.border));
                append(buffer, &window, length);
                (length, WINDOW)
            } else {
                let square = |place| (grid.byte(at + place * step) as u64) << (8 * place);
                let squares = (0..GATHERED).fold(0, |squares, place| squares | square(place));
                let borders = scan::matches((squares as u128).to_le_bytes(), grid.border);
                let length = scan::first(borders | 1 << GATHERED);
                append(buffer, &squares.to_le_bytes(), length);
                (length, GATHERED)
            };
            if length < filled {
                return;
            }
            at += filled * step;
        }
        while grid.byte(at) != grid.border {
            grid.character(at).print(buffer);
            at += step;
        }
    }
}
