//! The reader of `run`: tokens and lines, borrowed from a small buffer.

use super::decode::Decoder;
use crate::fast::digits;
use crate::fast::scan::{self, WINDOW};
use crate::{Error, Result, Text};
use proconio::source::Source;
use std::convert::TryFrom;

const CHUNK: usize = 1 << 16;

/// Reads values, tokens and lines as they arrive, and counts the lines.
///
/// It takes UTF-8, Latin-1 and marked UTF-16 with any line ends; tabs and no-break spaces are
/// spaces. It flushes the output before it waits, so interactive problems need no flush.
///
/// It is also a source for `input!`, as in `input! { from &mut *input, n: usize }`.
pub struct Input<'a> {
    /// Valid UTF-8 up to `end`, then `WINDOW` line feeds that stop every search.
    text: Vec<u8>,
    /// The end of what was handed out last. A refill keeps the text from here on.
    taken: usize,
    /// Where the search for the next token has got to.
    position: usize,
    end: usize,
    /// The line of `position`.
    pub(crate) line_number: usize,
    raw: Vec<u8>,
    undecoded: usize,
    decoder: Decoder,
    finished: bool,
    source: &'a mut dyn FnMut(&mut [u8]) -> usize,
}

impl<'a> Input<'a> {
    pub(crate) fn new(source: &'a mut dyn FnMut(&mut [u8]) -> usize) -> Self {
        // The text starts with a line feed, so that the first line follows one like any other.
        Input {
            text: vec![b'\n'; 1 + WINDOW],
            taken: 0,
            position: 1,
            end: 1,
            line_number: 1,
            raw: vec![0; CHUNK],
            undecoded: 0,
            decoder: Decoder::default(),
            finished: false,
            source,
        }
    }

    /// Whether only blanks are left.
    pub fn at_end(&mut self) -> bool {
        while self.at_line_end() {
            if self.position == self.end {
                return true;
            }
            self.position += 1;
            self.line_number += 1;
        }
        false
    }

    /// Whether only blanks are left on the current line. It does not wait for the next one.
    pub fn at_line_end(&mut self) -> bool {
        while self.has(self.position - self.taken) {
            match self.text[self.position] {
                b' ' => self.position += 1,
                byte => return byte == b'\n',
            }
        }
        true
    }

    /// The next token, or `None` at the end of the input.
    #[inline]
    pub fn token(&mut self) -> Option<Text<'_>> {
        let length = self.next_length(b' ')?;
        Some(self.take(length))
    }

    /// The next `N` tokens, all borrowed at once, or an error that names the first one missing.
    #[inline]
    pub fn tokens<const N: usize>(&mut self, names: [&str; N]) -> Result<[Text<'_>; N]> {
        let mut spans = [(0, 0); N];
        for (span, name) in spans.iter_mut().zip(names) {
            let length = self.next_length(b' ').ok_or_else(|| Error::expected(name, None))?;
            *span = (self.position - self.taken, length);
            self.position += length;
        }
        let first = std::mem::replace(&mut self.taken, self.position);
        let input = &*self;
        Ok(std::array::from_fn(|index| input.piece(first + spans[index].0, spans[index].1)))
    }

    /// The text from the next token to the end of its line, without trailing blanks.
    #[inline]
    pub fn line(&mut self) -> Option<Text<'_>> {
        let mut length = self.next_length(b'\n')?;
        while self.text[self.position + length - 1] == b' ' {
            length -= 1;
        }
        Some(self.take(length))
    }

    /// The next line with all its blanks, even if it is empty, or `None` at the end of the input.
    /// If the current line still has a token, this is the rest of that line.
    pub fn raw_line(&mut self) -> Option<Text<'_>> {
        // This starts from `taken`, because `at_end` and `peek` move `position` over blanks.
        let (mut start, mut stop) = (0, self.next_stop(0, b'\n'));
        if self.text[self.taken..][..stop].iter().all(|&byte| byte == b' ') {
            start = stop + 1;
            if !self.has(start) {
                return None;
            }
            self.line_number += (self.position < self.taken + start) as usize;
            stop = self.next_stop(start, b'\n');
        }
        start += self.taken;
        self.taken += stop;
        self.position = self.position.max(self.taken);
        Some(self.piece(start, self.taken - start))
    }

    /// The next token, left unread.
    #[inline]
    pub fn peek(&mut self) -> Option<Text<'_>> {
        let length = self.next_length(b' ')?;
        Some(self.piece(self.position, length))
    }

    /// Takes the next token if it is a plain integer that fits `T`, follows this many `blanks`
    /// (0 or 1) and lies well inside the buffer. Otherwise nothing changes.
    #[inline]
    pub(super) fn quick_integer<T: TryFrom<u64>>(
        &mut self,
        blanks: usize,
        negate: Option<fn(T) -> T>,
    ) -> Option<T> {
        let from = (self.position + blanks).wrapping_sub(WINDOW);
        // The fourth window keeps the number away from the line feeds after `end`.
        let around = self.text.get(from..from.wrapping_add(4 * WINDOW))?;
        let is_blank = |at: usize| (around[at] == b' ') | (around[at] == b'\n');
        let sign = (negate.is_some() && around[WINDOW] == b'-') as usize;
        let (size, count) = digits::parse(&around[sign..]);
        if !is_blank(WINDOW - 1) || count == 0 || !is_blank(WINDOW + sign + count) {
            return None;
        }
        let size = T::try_from(size).ok()?;
        let value = match negate {
            Some(negate) if sign == 1 => negate(size),
            _ => size,
        };
        self.line_number += blanks * (around[WINDOW - 1] == b'\n') as usize;
        self.position += blanks + sign + count;
        self.taken = self.position;
        Some(value)
    }

    /// Hands out the `length` bytes at `position`.
    #[inline]
    pub(crate) fn take(&mut self, length: usize) -> Text<'_> {
        self.position += length;
        self.taken = self.position;
        self.piece(self.position - length, length)
    }

    /// The `length` bytes at `start`. It panics unless both ends are those of characters.
    #[inline]
    fn piece(&self, start: usize, length: usize) -> Text<'_> {
        let is_edge = |byte: u8| byte & 0xc0 != 0x80;
        let padded = &self.text[start..];
        assert!(is_edge(padded[0]) & is_edge(padded[length]));
        // SAFETY: the decoder writes only valid UTF-8, and the cuts lie between characters.
        unsafe { Text::new(padded, length) }
    }

    /// Skips blanks, and gives the distance from there to the next `stop` or line feed.
    #[inline]
    fn next_length(&mut self, stop: u8) -> Option<usize> {
        // Nearly always, at most one blank and a short piece lie well before the buffer's end.
        if let Some(ahead) = self.text[self.position..].get(..3 * WINDOW) {
            let (near, far) = (scan::load(ahead, 0), scan::load(ahead, WINDOW));
            let blanks = ends(near, b' ');
            let skipped = blanks & 1;
            let stops = (ends(near, stop) | ends(far, stop) << WINDOW) >> skipped;
            if blanks & 0b11 != 0b11 && stops != 0 {
                self.line_number += (ahead[0] == b'\n') as usize;
                self.position += skipped as usize;
                return Some(stops.trailing_zeros() as usize);
            }
        }
        self.next_length_slowly(stop)
    }

    #[inline(never)]
    fn next_length_slowly(&mut self, stop: u8) -> Option<usize> {
        if self.at_end() {
            return None;
        }
        let start = self.position - self.taken;
        Some(self.next_stop(start, stop) - start)
    }

    /// The first `stop`, line feed or end of the input from `offset` on. Offsets count from
    /// `taken`, so a refill does not change them.
    fn next_stop(&mut self, mut offset: usize, stop: u8) -> usize {
        loop {
            let step = scan::first(ends(scan::load(&self.text, self.taken + offset), stop));
            offset += step;
            if step < WINDOW && (self.taken + offset < self.end || !self.refill()) {
                return offset;
            }
        }
    }

    /// Waits for the byte at `offset` from `taken`. False if the input ends before it.
    #[inline]
    fn has(&mut self, offset: usize) -> bool {
        while self.taken + offset >= self.end {
            if !self.refill() {
                return false;
            }
        }
        true
    }

    /// Drops what has been taken and waits for more. False once nothing more can come.
    #[cold]
    #[inline(never)]
    fn refill(&mut self) -> bool {
        if self.finished {
            return false;
        }
        let count = (self.source)(&mut self.raw[self.undecoded..]);
        self.finished = count == 0;
        let done = std::mem::take(&mut self.taken);
        if done > 0 {
            self.text.copy_within(done..self.end, 0);
        }
        self.text.truncate(self.end - done);
        self.position -= done;

        let filled = self.undecoded + count;
        let used = self.decoder.decode(&self.raw[..filled], self.finished, &mut self.text);
        self.raw.copy_within(used..filled, 0);
        self.undecoded = filled - used;
        self.end = self.text.len();
        self.text.extend_from_slice(&[b'\n'; WINDOW]);
        true
    }
}

/// The places in `window` of `stop` and of line feeds.
#[inline]
fn ends(window: scan::Window, stop: u8) -> u32 {
    scan::matches(window, stop) | scan::matches(window, b'\n')
}

impl Source<std::io::Empty> for Input<'_> {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        self.token().map(Text::as_str)
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}
