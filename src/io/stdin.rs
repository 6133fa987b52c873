//! The reader behind `input!`. It is small, because nearly every paste carries it.

use super::stdout;
use proconio::source::{Readable, Source};
use std::io::{self, BufRead};
use std::sync::{Mutex, MutexGuard};

pub struct Reader {
    /// Whole tokens, and then a space that stops every search.
    text: String,
    at: usize,
}

/// Locks the one reader.
pub fn lock() -> MutexGuard<'static, Reader> {
    static READER: Mutex<Reader> = Mutex::new(Reader { text: String::new(), at: 0 });
    #[cfg(windows)]
    stdout::watch_thread();
    READER.lock().unwrap()
}

/// Whether only blanks are left for `input!`. proconio's function of this name asks another reader.
pub fn is_stdin_empty() -> bool {
    lock().is_empty()
}

impl Reader {
    /// What proconio reads as a `T`. It takes a short cut for up to 18 digits.
    pub fn integer<T: TryFrom<i64> + Readable<Output = T>>(&mut self) -> T {
        self.is_empty();
        let rest = &self.text.as_bytes()[self.at..];
        let sign = (rest[0] == b'-') as usize;
        let (mut size, mut end) = (0, sign);
        for eight in rest[sign..].chunks_exact(8).take(2) {
            // Eight digits join into pairs, then into fours, then into one number.
            let mut x = u64::from_le_bytes(eight.try_into().unwrap()) ^ 0x3030303030303030;
            if (x | x.wrapping_add(0x606060606060606)) & 0xf0f0f0f0f0f0f0f0 != 0 {
                break;
            }
            x = (x * 10 + (x >> 8)) & 0xff00ff00ff00ff;
            x = (x * 100 + (x >> 16)) & 0xffff0000ffff;
            size = size * 100000000 + (x % 65536 * 10000 + (x >> 32)) as i64;
            end += 8;
        }
        while rest[end].is_ascii_digit() && end < 18 + sign {
            size = size * 10 + (rest[end] & 15) as i64;
            end += 1;
        }
        match T::try_from(size * (1 - 2 * sign as i64)) {
            Ok(value) if end > sign && rest[end] <= b' ' => {
                self.at += end + 1;
                value
            }
            _ => T::read(self),
        }
    }

    /// Takes what has arrived, and the rest of the line if that ends inside a token. False at the end.
    fn refill(&mut self) -> bool {
        stdout::pause();
        let mut stdin = io::stdin().lock();
        let mut bytes = stdin.fill_buf().unwrap().to_vec();
        stdin.consume(bytes.len());
        if bytes.last() > Some(&b' ') {
            stdin.read_until(b'\n', &mut bytes).unwrap();
        }
        stdout::resume();
        self.text = String::from_utf8(bytes).expect("stdin is UTF-8") + " ";
        if !self.text.is_ascii() {
            self.text = self.text.replace(|c: char| c.is_whitespace() || c == '\u{feff}', " ");
        }
        self.at = 0;
        self.text.len() > 1
    }
}

impl Source<io::Empty> for Reader {
    #[inline]
    fn is_empty(&mut self) -> bool {
        loop {
            match self.text.as_bytes().get(self.at).copied() {
                Some(0..=b' ') => self.at += 1,
                Some(_) => return false,
                None if self.refill() => {}
                None => return true,
            }
        }
    }

    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() {
            return None;
        }
        let rest = &self.text[self.at..];
        let length = rest.bytes().position(|byte| byte <= b' ')?;
        self.at += length + 1;
        rest.get(..length)
    }
}
