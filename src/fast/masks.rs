//! Searching a grid 64 squares at a time.

use super::scan;
use crate::Grid;

impl Grid {
    /// Bit `i` says whether square `first + i` holds the border's character. For a window that
    /// starts above the grid, let `first` saturate at zero.
    #[inline]
    pub fn border_mask(&self, first: usize) -> u64 {
        let squares = &self.bytes[self.index(first)..][..64];
        let part = |at| (scan::matches(scan::load(squares, at), self.border) as u64) << at;
        part(0) | part(16) | part(32) | part(48)
    }
}
