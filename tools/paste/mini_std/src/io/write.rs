//! `Write`, and the writers that need no file.

use super::error::retry;
use super::{Error, Result};
use core::fmt;
use heap::{boxed::Box, vec::Vec};

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;

    fn flush(&mut self) -> Result<()>;

    fn write_all(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            match retry(|| self.write(bytes))? {
                0 => return Err(Error::UNWRITTEN),
                count => bytes = &bytes[count..],
            }
        }
        Ok(())
    }

    fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        let mut adapter = Adapter { writer: self, result: Ok(()) };
        match fmt::write(&mut adapter, text) {
            Ok(()) => Ok(()),
            Err(_) if adapter.result.is_err() => adapter.result,
            Err(_) => panic!("a formatting trait failed, and the writer did not"),
        }
    }

    /// Not in `std`, so it has a name that no solution uses.
    #[doc(hidden)]
    fn __is_stdout(&self) -> bool {
        false
    }
}

struct Adapter<'a, W: ?Sized> {
    writer: &'a mut W,
    result: Result<()>,
}

impl<W: Write + ?Sized> fmt::Write for Adapter<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.writer.write_all(text.as_bytes()).map_err(|error| {
            self.result = Err(error);
            fmt::Error
        })
    }
}

impl Write for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

macro_rules! write_through {
    ($($pointer:ty),*) => {$(
        impl<W: Write + ?Sized> Write for $pointer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                (**self).write(bytes)
            }

            fn flush(&mut self) -> Result<()> {
                (**self).flush()
            }

            fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
                (**self).write_all(bytes)
            }

            fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
                (**self).write_fmt(text)
            }

            fn __is_stdout(&self) -> bool {
                (**self).__is_stdout()
            }
        }
    )*};
}
write_through!(&mut W, Box<W>);

#[doc(hidden)]
pub fn print_line(mut stream: impl Write, text: fmt::Arguments) {
    stream.write_fmt(text).and_then(|()| stream.write_all(b"\n")).unwrap();
}
