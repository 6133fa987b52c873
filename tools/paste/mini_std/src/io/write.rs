//! `Write`, the writers that need no file, and the printing macros.

use super::{Error, ErrorKind, Result};
use core::fmt;
use heap::{boxed::Box, vec::Vec};

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;

    fn flush(&mut self) -> Result<()>;

    fn write_all(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            match self.write(bytes)? {
                0 => return Err(ErrorKind::Other.into()),
                count => bytes = &bytes[count..],
            }
        }
        Ok(())
    }

    fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        let mut adapter = Adapter { writer: self, error: ErrorKind::Other.into() };
        fmt::write(&mut adapter, text).map_err(|_| adapter.error)
    }
}

struct Adapter<'a, W: ?Sized> {
    writer: &'a mut W,
    error: Error,
}

impl<W: Write + ?Sized> fmt::Write for Adapter<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.writer.write_all(text.as_bytes()).map_err(|error| {
            self.error = error;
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

/// Stdout has a buffer of its own and is flushed at the exit, so this adds none.
pub struct BufWriter<W>(W);

pub type LineWriter<W> = BufWriter<W>;

impl<W: Write> BufWriter<W> {
    pub fn new(inner: W) -> Self {
        BufWriter(inner)
    }

    pub fn with_capacity(_capacity: usize, inner: W) -> Self {
        BufWriter(inner)
    }

    pub fn get_ref(&self) -> &W {
        &self.0
    }

    pub fn get_mut(&mut self) -> &mut W {
        &mut self.0
    }

    pub fn into_inner(self) -> Result<W> {
        Ok(self.0)
    }
}

macro_rules! write_through {
    ($(impl[$($bounds:tt)*] $wrapper:ty, |$this:ident| $inner:expr;)*) => {$(
        impl<W: $($bounds)*> Write for $wrapper {
            fn write(&mut $this, bytes: &[u8]) -> Result<usize> {
                $inner.write(bytes)
            }

            fn flush(&mut $this) -> Result<()> {
                $inner.flush()
            }
        }
    )*};
}
write_through! {
    impl[Write + ?Sized] &mut W, |self| (**self);
    impl[Write + ?Sized] Box<W>, |self| (**self);
    impl[Write] BufWriter<W>, |self| self.0;
}

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::io::Write::write_fmt(&mut $crate::io::stdout(), format_args!($($text)*)).unwrap() };
}

#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::io::Write::write_fmt(&mut $crate::io::stderr(), format_args!($($text)*)).unwrap() };
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { $crate::io::print_line($crate::io::stdout(), format_args!($($text)*)) };
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($text:tt)*) => { $crate::io::print_line($crate::io::stderr(), format_args!($($text)*)) };
}

/// Passes its values through, and prints nothing.
#[macro_export]
macro_rules! dbg {
    ($($value:expr),* $(,)?) => { ($($value),*) };
}

#[doc(hidden)]
pub fn print_line(mut stream: impl Write, text: fmt::Arguments) {
    stream.write_fmt(text).and_then(|()| stream.write_all(b"\n")).unwrap();
}
