//! A rectangle of characters.

use crate::{Error, Input, Result};

/// Squares of border before the first row and after the last.
const MARGIN: usize = 64;
/// Marks a square whose character is not ASCII.
const WIDE: u8 = 0x80;

/// A grid of characters inside an endless border.
///
/// A square is an index. Its right neighbour is `square + 1` and the one below it is
/// `square + stride()`; each row ends with one square of border.
pub struct Grid {
    /// One byte a square: an ASCII character, or `WIDE` and the low seven bits of any other.
    pub(crate) bytes: Vec<u8>,
    /// The remaining bits of the wide characters. Empty in an ASCII grid.
    pub(crate) high_bits: Vec<u16>,
    stride: usize,
    pub(crate) border: u8,
}

impl Grid {
    /// Reads `rows` rows of `columns` characters; `border` must be ASCII.
    ///
    /// A row is one token, or the rest of its line if it has spaces inside. Memory grows with the
    /// rows that are really there, not with the size that is claimed.
    pub fn read(input: &mut Input, rows: usize, columns: usize, border: char) -> Result<Grid> {
        assert!(border.is_ascii());
        let mut grid = Grid {
            bytes: Vec::with_capacity(8 * MARGIN),
            high_bits: Vec::new(),
            stride: columns.saturating_add(1),
            border: border as u8,
        };
        grid.bytes.extend_from_slice(&[grid.border; MARGIN]);
        for _ in 0..rows {
            let missing = || Error::expected("a row of the grid", None);
            let token = input.peek().ok_or_else(missing)?;
            let (start, length) = (grid.bytes.len(), token.len());
            if grid.push(&token) >= columns {
                input.skip(length);
            } else {
                grid.bytes.truncate(start);
                grid.push(&input.line().ok_or_else(missing)?);
            }
            let found = grid.bytes.len() - start;
            if found != columns {
                let squares = if columns == 1 { " square" } else { " squares" };
                return Err(Error::new(("expected ", columns, squares, ", found ", found)));
            }
            grid.bytes.push(grid.border);
        }
        grid.bytes.extend_from_slice(&[grid.border; MARGIN]);
        Ok(grid)
    }

    /// Appends a square for each character of `row`, and says how many.
    fn push(&mut self, row: &str) -> usize {
        let start = self.bytes.len();
        if row.is_ascii() {
            self.bytes.extend_from_slice(row.as_bytes());
            return row.len();
        }
        for character in row.chars() {
            self.high_bits.resize(self.bytes.len() + 1, 0);
            self.high_bits[self.bytes.len()] = (character as u32 >> 7) as u16;
            self.bytes.push(character as u8 | if character.is_ascii() { 0 } else { WIDE });
        }
        self.bytes.len() - start
    }

    /// The distance from a square to the one below it.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Every square in reading order, with the border at the end of each row.
    pub fn squares(&self) -> std::ops::Range<usize> {
        MARGIN..self.bytes.len() - MARGIN
    }

    /// The character on `square`, which is the border's outside the grid.
    pub fn at(&self, square: usize) -> char {
        let byte = self.byte(square);
        if byte < WIDE {
            return byte as char;
        }
        let code = (self.high_bits[square] as u32) << 7 | (byte - WIDE) as u32;
        char::from_u32(code).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn byte(&self, square: usize) -> u8 {
        self.bytes[square.min(self.bytes.len() - 1)]
    }
}
