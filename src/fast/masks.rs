//! Searching a grid 64 squares at a time.

use super::scan;
use crate::Grid;

impl Grid {
    /// Bit `i` says whether square `first + i` holds the border's character. For a window that
    /// starts above the grid, let `first` saturate at zero.
    ///
    /// ```
    /// # cplib::run_on("abc d#f".as_bytes(), |input, _| {
    /// let grid = cplib::Grid::read(input, 2, 3, '#')?; // "abc", "d#f"
    /// assert_eq!(!grid.border_mask(grid.square(1, 0)), 0b101);
    /// # Ok(()) }).1.unwrap();
    /// ```
    #[inline]
    pub fn border_mask(&self, first: usize) -> u64 {
        let squares = &self.bytes[first.min(self.squares().end)..][..64];
        let part = |at| (scan::matches(scan::load(squares, at), self.border) as u64) << at;
        part(0) | part(16) | part(32) | part(48)
    }
}
