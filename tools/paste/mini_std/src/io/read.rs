//! `Read`, `BufRead` and the readers that need no file.

use super::error::retry;
use super::{BUFFER, Error, ErrorKind, Result};
use core::iter;
use heap::{boxed::Box, string::String, vec::Vec};

pub trait Read {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize>;

    fn read_exact(&mut self, mut buffer: &mut [u8]) -> Result<()> {
        while !buffer.is_empty() {
            match retry(|| self.read(buffer))? {
                0 => return Err(Error::UNFILLED),
                count => buffer = &mut buffer[count..],
            }
        }
        Ok(())
    }

    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        let (start, mut chunk) = (bytes.len(), [0; BUFFER]);
        while let count @ 1.. = retry(|| self.read(&mut chunk))? {
            bytes.extend_from_slice(&chunk[..count]);
        }
        Ok(bytes.len() - start)
    }

    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        append_text(text, |bytes| self.read_to_end(bytes))
    }

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    fn bytes(self) -> Bytes<Self>
    where
        Self: Sized,
    {
        Bytes(self)
    }
}

pub trait BufRead: Read {
    fn fill_buf(&mut self) -> Result<&[u8]>;

    fn consume(&mut self, count: usize);

    fn read_until(&mut self, end: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        loop {
            let available = match self.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            let found = available.iter().position(|&byte| byte == end);
            let count = found.map_or(available.len(), |at| at + 1);
            bytes.extend_from_slice(&available[..count]);
            self.consume(count);
            if found.is_some() || count == 0 {
                return Ok(bytes.len() - start);
            }
        }
    }

    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        append_text(text, |bytes| self.read_until(b'\n', bytes))
    }

    fn lines(self) -> Lines<Self>
    where
        Self: Sized,
    {
        Lines(self)
    }

    fn split(mut self, end: u8) -> impl Iterator<Item = Result<Vec<u8>>>
    where
        Self: Sized,
    {
        iter::from_fn(move || {
            let mut piece = Vec::new();
            let count = self.read_until(end, &mut piece);
            piece.pop_if(|last| *last == end);
            count.map(|count| (count > 0).then_some(piece)).transpose()
        })
    }
}

fn append_text(
    text: &mut String,
    read: impl FnOnce(&mut Vec<u8>) -> Result<usize>,
) -> Result<usize> {
    // SAFETY: whatever is added is checked, and taken back unless it is UTF-8.
    let bytes = unsafe { text.as_mut_vec() };
    let start = bytes.len();
    let count = read(bytes);
    if str::from_utf8(&bytes[start..]).is_err() {
        bytes.truncate(start);
        return count.and(Err(Error::NOT_UTF8));
    }
    count
}

pub fn read_to_string(mut reader: impl Read) -> Result<String> {
    let mut text = String::new();
    reader.read_to_string(&mut text).map(|_| text)
}

pub struct Bytes<R>(R);

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;

    fn next(&mut self) -> Option<Result<u8>> {
        let mut byte = [0];
        let count = retry(|| self.0.read(&mut byte));
        count.map(|count| (count > 0).then_some(byte[0])).transpose()
    }
}

pub struct Lines<R>(R);

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        let count = self.0.read_line(&mut line);
        let length = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(&line).len();
        line.truncate(length);
        count.map(|count| (count > 0).then_some(line)).transpose()
    }
}

impl Read for &[u8] {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = self.len().min(buffer.len());
        buffer[..count].copy_from_slice(&self[..count]);
        self.consume(count);
        Ok(count)
    }

    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        text.push_str(str::from_utf8(self).map_err(|_| Error::NOT_UTF8)?);
        Ok(core::mem::take(self).len())
    }
}

impl BufRead for &[u8] {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(self)
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        *self = &self[count..];
    }
}

pub struct Empty;

pub fn empty() -> Empty {
    Empty
}

impl Read for Empty {
    fn read(&mut self, _: &mut [u8]) -> Result<usize> {
        Ok(0)
    }
}

impl BufRead for Empty {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(&[])
    }

    fn consume(&mut self, _: usize) {}
}

macro_rules! read_through {
    ($($pointer:ty),*) => {$(
        impl<R: Read + ?Sized> Read for $pointer {
            fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
                (**self).read(buffer)
            }

            fn read_exact(&mut self, buffer: &mut [u8]) -> Result<()> {
                (**self).read_exact(buffer)
            }

            fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
                (**self).read_to_end(bytes)
            }

            fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
                (**self).read_to_string(text)
            }
        }

        impl<R: BufRead + ?Sized> BufRead for $pointer {
            fn fill_buf(&mut self) -> Result<&[u8]> {
                (**self).fill_buf()
            }

            fn consume(&mut self, count: usize) {
                (**self).consume(count);
            }

            fn read_until(&mut self, end: u8, bytes: &mut Vec<u8>) -> Result<usize> {
                (**self).read_until(end, bytes)
            }

            fn read_line(&mut self, text: &mut String) -> Result<usize> {
                (**self).read_line(text)
            }
        }
    )*};
}
read_through!(&mut R, Box<R>);
