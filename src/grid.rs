//! A rectangle of characters.

use crate::{Error, Input, Print, Result, Text};

/// Bytes of border before the first row and after the last.
const MARGIN: usize = 64;
/// Marks a square whose character is not ASCII.
const WIDE: u8 = 0x80;

/// A grid of characters inside an endless border.
///
/// A square is an index. Its right neighbour is `square + 1` and the one below it is
/// `square + stride()`; each row ends with one square of border.
///
/// The shortest path through a maze:
///
/// ```
/// use cplib::{Error, Grid, Input, Output, Result};
/// use std::collections::VecDeque;
///
/// fn solve(input: &mut Input, output: &Output) -> Result {
///     let (rows, columns) = input.read()?;
///     let mut maze = Grid::read(input, rows, columns, '#')?;
///     let start = maze.find('S').ok_or_else(|| Error::new("the maze has no S"))?;
///     let goal = maze.find('G');
///     let mut queue = VecDeque::from([(start, 0)]);
///     while let Some((square, steps)) = queue.pop_front() {
///         if Some(square) == goal {
///             output.line(steps);
///             return Ok(());
///         }
///         for next in maze.neighbours4(square) {
///             if maze.at(next) != '#' {
///                 maze.set(next, '#');
///                 queue.push_back((next, steps + 1));
///             }
///         }
///     }
///     output.line(-1);
///     Ok(())
/// }
///
/// assert_eq!(cplib::run_on("3 3\nS#G\n.#.\n...".as_bytes(), solve).0, "6\n");
/// ```
#[derive(Clone)]
pub struct Grid {
    /// One byte a square: an ASCII character, or `WIDE` and the low seven bits of any other.
    pub(crate) bytes: Vec<u8>,
    /// The remaining bits of the wide characters. Empty in an ASCII grid.
    pub(crate) high_bits: Vec<u16>,
    stride: usize,
    /// The square of `bytes[0]`. It leaves room for a whole row above the first, at no cost in memory.
    origin: usize,
    pub(crate) border: u8,
}

impl Grid {
    /// Reads `rows` rows of `columns` characters; `border` must be ASCII.
    ///
    /// A row is one token, or the rest of its line if it has spaces inside. Memory grows with the
    /// rows that are really there, not with the size that is claimed.
    pub fn read(input: &mut Input, rows: usize, columns: usize, border: char) -> Result<Grid> {
        Grid::of_rows(rows, columns, border, |grid| {
            let token = input.peek()?;
            let (start, length) = (grid.bytes.len(), token.len());
            if grid.push(token) >= columns {
                input.take(length);
            } else {
                grid.bytes.truncate(start);
                grid.push(input.line()?);
            }
            Some(())
        })
    }

    /// As [`read`](Grid::read), for a grid with spaces at its edges: each row is a
    /// [`raw_line`](Input::raw_line), and must have exactly `columns` characters.
    pub fn read_raw(input: &mut Input, rows: usize, columns: usize, border: char) -> Result<Grid> {
        Grid::of_rows(rows, columns, border, |grid| {
            grid.push(input.raw_line()?);
            Some(())
        })
    }

    /// `push_row` gives `None` at the end of the input.
    fn of_rows(
        rows: usize,
        columns: usize,
        border: char,
        mut push_row: impl FnMut(&mut Grid) -> Option<()>,
    ) -> Result<Grid> {
        assert!(border.is_ascii());
        let mut grid = Grid {
            bytes: Vec::with_capacity(8 * MARGIN),
            high_bits: Vec::new(),
            stride: columns.saturating_add(1),
            origin: 0,
            border: border as u8,
        };
        grid.bytes.extend_from_slice(&[grid.border; MARGIN]);
        for _ in 0..rows {
            let start = grid.bytes.len();
            push_row(&mut grid).ok_or_else(|| Error::expected("a row of the grid", None))?;
            let found = grid.bytes.len() - start;
            if found != columns {
                let squares = if columns == 1 { " square" } else { " squares" };
                return Err(Error::new(("expected ", columns, squares, ", found ", found)));
            }
            grid.bytes.push(grid.border);
        }
        grid.bytes.extend_from_slice(&[grid.border; MARGIN]);
        if rows > 0 {
            grid.origin = (grid.stride + 1).saturating_sub(MARGIN);
        }
        Ok(grid)
    }

    /// Appends a square for each character of `row`, and says how many.
    #[inline(always)]
    fn push(&mut self, row: Text) -> usize {
        let start = self.bytes.len();
        if row.is_within(0..=0x7f) {
            row.print(&mut self.bytes);
            return row.len();
        }
        for character in row.chars() {
            self.bytes.push(0);
            self.store(self.bytes.len() - 1, character);
        }
        self.bytes.len() - start
    }

    fn store(&mut self, index: usize, character: char) {
        self.bytes[index] = character as u8;
        if !character.is_ascii() {
            self.bytes[index] |= WIDE;
            self.high_bits.resize(self.high_bits.len().max(index + 1), 0);
            self.high_bits[index] = (character as u32 >> 7) as u16;
        }
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.squares().len() / self.stride
    }

    /// How many squares a row has.
    pub fn columns(&self) -> usize {
        self.stride - 1
    }

    /// The square in this row and column, which count from 0. It panics outside the grid.
    pub fn square(&self, row: usize, column: usize) -> usize {
        assert!(row < self.rows() && column < self.columns(), "the square is outside the grid");
        self.squares().start + row * self.stride + column
    }

    /// The row and the column of `square`. It panics outside the grid.
    pub fn position(&self, square: usize) -> (usize, usize) {
        assert!(self.contains(square), "the square is outside the grid");
        let offset = square - self.squares().start;
        (offset / self.stride, offset % self.stride)
    }

    fn contains(&self, square: usize) -> bool {
        let squares = self.squares();
        squares.contains(&square) && (square - squares.start) % self.stride < self.columns()
    }

    /// The distance from a square to the one below it.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Every square in reading order, with the border at the end of each row. Its `end` is the
    /// length for a table that has an entry for each square.
    pub fn squares(&self) -> std::ops::Range<usize> {
        self.origin + MARGIN..self.origin + self.bytes.len() - MARGIN
    }

    /// The character on `square`, which is the border's outside the grid.
    pub fn at(&self, square: usize) -> char {
        self.character(self.index(square))
    }

    pub(crate) fn character(&self, index: usize) -> char {
        let byte = self.bytes[index];
        if byte < WIDE {
            return byte as char;
        }
        let code = (self.high_bits[index] as u32) << 7 | (byte - WIDE) as u32;
        char::from_u32(code).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn byte(&self, index: usize) -> u8 {
        self.bytes[index.min(self.bytes.len() - 1)]
    }

    /// Where `square` lies in `bytes`. For one far outside the grid, this is the last margin.
    #[inline]
    pub(crate) fn index(&self, square: usize) -> usize {
        square.wrapping_sub(self.origin).min(self.bytes.len() - MARGIN)
    }

    /// Puts `character` on `square`. It panics outside the grid.
    pub fn set(&mut self, square: usize, character: char) {
        assert!(self.contains(square), "the square is outside the grid");
        self.store(self.index(square), character);
    }

    /// The first square in reading order that holds `character`, which is never one of the border.
    pub fn find(&self, character: char) -> Option<usize> {
        self.squares().find(|&square| self.at(square) == character && self.contains(square))
    }

    /// The squares of the grid that share a side with `square`, in reading order. The grid may be
    /// changed meanwhile. It panics outside the grid.
    pub fn neighbours4(&self, square: usize) -> impl Iterator<Item = usize> + 'static {
        self.neighbours(square, &[(-1, 0), (0, -1), (0, 1), (1, 0)])
    }

    /// As [`neighbours4`](Grid::neighbours4), with those that share only a corner.
    pub fn neighbours8(&self, square: usize) -> impl Iterator<Item = usize> + 'static {
        self.neighbours(
            square,
            &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
        )
    }

    fn neighbours(
        &self,
        square: usize,
        steps: &'static [(isize, isize)],
    ) -> impl Iterator<Item = usize> + 'static {
        let (row, column) = self.position(square);
        let (first, rows, stride) = (self.squares().start, self.rows(), self.stride);
        steps.iter().filter_map(move |&(down, right)| {
            let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
            (row < rows && column + 1 < stride).then_some(first + row * stride + column)
        })
    }
}
