//! The streaming reader: tokens and lines, borrowed from a small buffer.

use super::decode::Decoder;
use crate::fast::scan::{self, WINDOW};
use crate::{Error, Output, Result, Text};
use proconio::source::Source;

const CHUNK: usize = 1 << 16;

/// Reads tokens and lines as they arrive, and counts the lines. It is a proconio `Source`.
///
/// It takes UTF-8, Latin-1 and marked UTF-16 with any line ends; tabs and no-break spaces are
/// spaces. It flushes the output before it waits, so interactive problems need no flush.
pub struct Input<'a> {
    /// Valid UTF-8 up to `end`, then `WINDOW` line feeds that stop every search.
    text: Vec<u8>,
    position: usize,
    end: usize,
    /// Where the tokens start that are read but must survive a refill.
    held: Option<usize>,
    pub(crate) line_number: usize,
    raw: Vec<u8>,
    undecoded: usize,
    decoder: Decoder,
    finished: bool,
    read: &'a mut dyn FnMut(&mut [u8]) -> usize,
    output: &'a Output<'a>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(read: &'a mut dyn FnMut(&mut [u8]) -> usize, output: &'a Output<'a>) -> Self {
        Input {
            text: Vec::new(),
            position: 0,
            end: 0,
            held: None,
            line_number: 1,
            raw: vec![0; CHUNK],
            undecoded: 0,
            decoder: Decoder::default(),
            finished: false,
            read,
            output,
        }
    }

    /// Whether only blanks are left.
    pub fn at_end(&mut self) -> bool {
        loop {
            if self.position == self.end {
                if !self.refill() {
                    return true;
                }
                continue;
            }
            match self.text[self.position] {
                b'\n' => self.line_number += 1,
                b' ' => {}
                _ => return false,
            }
            self.position += 1;
        }
    }

    /// Whether only blanks are left on the current line. It does not wait for the next one.
    pub fn at_line_end(&mut self) -> bool {
        while self.position < self.end || self.refill() {
            match self.text[self.position] {
                b' ' if self.position < self.end => self.position += 1,
                _ if self.position == self.end => {}
                byte => return byte == b'\n',
            }
        }
        true
    }

    /// The next token, or `None` at the end of the input.
    #[inline(always)]
    pub fn token(&mut self) -> Option<Text<'_>> {
        let length = self.next_length(b' ')?;
        Some(self.take(length))
    }

    /// The next `N` tokens, all borrowed at once, or an error that names the first one missing.
    #[inline(always)]
    pub fn tokens<const N: usize>(&mut self, names: [&str; N]) -> Result<[Text<'_>; N]> {
        let mut spans = [(0, 0); N];
        self.held = Some(self.position);
        for (span, name) in spans.iter_mut().zip(names) {
            let Some(length) = self.next_length(b' ') else {
                self.held = None;
                return Err(Error::expected(name, None));
            };
            *span = (self.position - self.held.unwrap_or(0), length);
            self.skip(length);
        }
        let held = &self.text[self.held.take().unwrap_or(0)..];
        Ok(std::array::from_fn(|index| Text::new(&held[spans[index].0..], spans[index].1)))
    }

    /// The text from the next token to the end of its line, without trailing blanks.
    #[inline(always)]
    pub fn line(&mut self) -> Option<Text<'_>> {
        let mut length = self.next_length(b'\n')?;
        while self.text[self.position + length - 1] == b' ' {
            length -= 1;
        }
        Some(self.take(length))
    }

    /// The next token, left unread.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Text<'_>> {
        let length = self.next_length(b' ')?;
        Some(Text::new(&self.text[self.position..], length))
    }

    #[inline(always)]
    pub(crate) fn skip(&mut self, length: usize) {
        self.position += length;
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> Text<'_> {
        self.skip(length);
        Text::new(&self.text[self.position - length..], length)
    }

    /// Skips blanks, and gives the distance from there to the next `stop` or line feed.
    #[inline(always)]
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
        let mut length = 0;
        loop {
            let step = scan::first(ends(scan::load(&self.text, self.position + length), stop));
            length += step;
            if step < WINDOW && (self.position + length < self.end || !self.refill()) {
                return Some(length);
            }
        }
    }

    /// Drops what has been read and waits for more. False once nothing more can come.
    #[cold]
    #[inline(never)]
    fn refill(&mut self) -> bool {
        if self.finished {
            return false;
        }
        self.output.flush();
        let count = (self.read)(&mut self.raw[self.undecoded..]);
        self.finished = count == 0;
        let done = self.held.as_mut().map_or(self.position, std::mem::take);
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
#[inline(always)]
fn ends(window: scan::Window, stop: u8) -> u32 {
    scan::matches(window, stop) | scan::matches(window, b'\n')
}

impl Source<std::io::Empty> for Input<'_> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        self.token().map(Text::as_str)
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}
