//! The reader behind `input!`. It works in `std`'s own buffer, so other code may read stdin too.

use super::{exit, stdout};
use std::any::type_name;
use std::convert::{TryFrom, TryInto};
use std::io::{self, BufRead, StdinLock};
use std::str::{from_utf8, FromStr};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether `std`'s buffer is empty, so that the next look at it may wait.
static IS_DRAINED: AtomicBool = AtomicBool::new(true);

pub struct Reader {
    stdin: StdinLock<'static>,
    token: Vec<u8>,
    /// Whether the line of the last token goes on.
    is_in_line: bool,
}

/// Locks stdin for one `input!`.
#[inline]
pub fn lock() -> Reader {
    if super::IS_STDIN_TAKEN.load(Relaxed) {
        fail("`cplib::run` has taken stdin, so read only through its `input`\n");
    }
    Reader { stdin: io::stdin().lock(), token: Vec::new(), is_in_line: false }
}

/// Skips blanks, and says whether the input ends there. proconio's function asks another reader.
pub fn is_stdin_empty() -> bool {
    proconio::source::Source::is_empty(&mut lock())
}

/// The next line without its line end, or `None` at the end of the input.
pub fn read_line() -> Option<String> {
    let mut reader = lock();
    while reader.take_through(|byte| *byte == b'\n') && reader.is_in_line {}
    let line = reader.text()?.trim_start_matches('\u{feff}');
    Some(line.trim_end_matches(['\n', '\r']).to_owned())
}

impl Reader {
    /// The next token as an integer. Like proconio, it panics if there is none.
    #[inline]
    pub fn integer<T: TryFrom<i64> + FromStr>(&mut self) -> T {
        let bytes = arrived(&mut self.stdin);
        if let Some((value, end)) = integer_in(bytes) {
            self.is_in_line = bytes[end] != b'\n';
            self.stdin.consume(end + 1);
            return value;
        }
        let token = self.token().expect("expected an integer, found the end of the input");
        token.parse().unwrap_or_else(|_| panic!("expected {}, found `{token}`", type_name::<T>()))
    }

    fn token(&mut self) -> Option<&str> {
        self.token.clear();
        while self.take_through(|byte| !byte.is_ascii_graphic()) {
            let mut starts = (0..self.token.len()).rev().take(3);
            if let Some(blank) = starts.find(|&start| is_blank(&self.token[start..])) {
                self.token.truncate(blank);
                if blank > 0 {
                    break;
                }
            }
        }
        self.text()
    }

    /// Takes the blanks after the last token, as far as the end of its line.
    #[inline]
    pub fn finish(&mut self) {
        while self.is_in_line && self.skip_blank() == Some(true) {}
    }

    /// Says whether a blank came next, or `None` at the end of the input.
    fn skip_blank(&mut self) -> Option<bool> {
        let bytes = arrived(&mut self.stdin);
        bytes.first()?;
        let length = (1..4).find(|&length| bytes.get(..length).is_some_and(is_blank));
        Some(length.map(|length| self.consume(length)).is_some())
    }

    /// Adds what has arrived to `token`, through the first byte that `is_last`. False at the end.
    fn take_through(&mut self, is_last: fn(&u8) -> bool) -> bool {
        let bytes = arrived(&mut self.stdin);
        if bytes.is_empty() {
            self.is_in_line = false;
            return false;
        }
        let count = bytes.iter().position(is_last).map_or(bytes.len(), |at| at + 1);
        self.token.extend_from_slice(&bytes[..count]);
        self.consume(count);
        true
    }

    fn consume(&mut self, count: usize) {
        let bytes = arrived(&mut self.stdin);
        self.is_in_line = bytes[count - 1] != b'\n';
        IS_DRAINED.store(count == bytes.len(), Relaxed);
        self.stdin.consume(count);
    }

    fn text(&self) -> Option<&str> {
        let Ok(text) = from_utf8(&self.token) else {
            fail(&format!("stdin is not UTF-8 at `{:.40}`\n", String::from_utf8_lossy(&self.token)))
        };
        Some(text).filter(|text| !text.is_empty())
    }
}

impl proconio::source::Source<io::Empty> for Reader {
    fn is_empty(&mut self) -> bool {
        while let Some(is_blank) = self.skip_blank() {
            if !is_blank {
                return false;
            }
        }
        true
    }

    fn next_token(&mut self) -> Option<&str> {
        self.token()
    }
}

/// What is in `std`'s buffer. If that has to wait for more, the output is written first.
#[inline]
fn arrived<'a>(stdin: &'a mut StdinLock) -> &'a [u8] {
    let may_wait = IS_DRAINED.load(Relaxed);
    if may_wait {
        stdout::pause();
    }
    let bytes = stdin.fill_buf().unwrap_or_else(|error| fail(&format!("{error} on stdin\n")));
    if may_wait {
        IS_DRAINED.store(bytes.is_empty(), Relaxed);
        stdout::resume();
    }
    bytes
}

/// Whether `bytes` are white space or a byte-order mark. No such character has over three bytes.
fn is_blank(bytes: &[u8]) -> bool {
    match bytes {
        [byte] => *byte <= b' ',
        [0x80..=0xff, ..] => {
            from_utf8(bytes).is_ok_and(|it| it.trim().is_empty() || it == "\u{feff}")
        }
        _ => false,
    }
}

/// The integer at the start of `bytes` and the place of the blank after it, if more bytes follow.
#[inline]
fn integer_in<T: TryFrom<i64>>(bytes: &[u8]) -> Option<(T, usize)> {
    const MOST_DIGITS: usize = 18;
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let bytes = bytes.get(..MOST_DIGITS + 4)?;
    // The second byte of a CRLF may be left.
    let first = (bytes[0] == b'\n') as usize;
    let start = first + (bytes[first] == b'-') as usize;
    let (mut size, mut end) = (0, start);
    for eight in bytes[start..].chunks_exact(8) {
        let digits = u64::from_le_bytes(eight.try_into().ok()?) ^ (b'0' as u64 * EACH_BYTE);
        if (digits | digits.wrapping_add(6 * EACH_BYTE)) & (0xf0 * EACH_BYTE) != 0 {
            break;
        }
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        size = size * 100_000_000 + (fours as u16 as i64 * 10_000 + (fours >> 32) as i64);
        end += 8;
    }
    while bytes[end].is_ascii_digit() && end < start + MOST_DIGITS {
        size = size * 10 + (bytes[end] - b'0') as i64;
        end += 1;
    }
    let value = T::try_from(if start > first { -size } else { size }).ok()?;
    (end > start && bytes[end] <= b' ').then_some((value, end))
}

fn fail(message: &str) -> ! {
    stdout::flush();
    exit::stop(message.as_bytes(), 1)
}
