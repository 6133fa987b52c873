//! Stdin, stdout and stderr.
//!
//! `std` writes stdout out at each line end. Here whole lines wait until that could be noticed:
//! before a wait for input, before a write to stderr, and at the exit.

use super::buffered::{LINE_BUFFER, whole_lines};
use super::error::retry;
use super::{BUFFER, BufRead, Error, Lines, Read, Result, Write};
use crate::libc;
use crate::sync::Unshared;
use core::cell::{Cell, UnsafeCell};
use core::marker::PhantomData;
use heap::string::String;

const CAPACITY: usize = 1 << 16;

/// Stdin fills only `BUFFER` of its bytes. They are borrowed only inside one call, or by
/// `fill_buf` from the one lock on stdin.
struct Buffer {
    bytes: UnsafeCell<[u8; CAPACITY]>,
    start: Cell<usize>,
    end: Cell<usize>,
}

impl Buffer {
    const fn new() -> Unshared<Buffer> {
        Unshared(Buffer {
            bytes: UnsafeCell::new([0; CAPACITY]),
            start: Cell::new(0),
            end: Cell::new(0),
        })
    }

    fn at(&self, offset: usize) -> *mut u8 {
        self.bytes.get().cast::<u8>().wrapping_add(offset)
    }

    fn contents(&self) -> &[u8] {
        let (start, end) = (self.start.get(), self.end.get());
        // SAFETY: `start <= end <= CAPACITY` always holds.
        unsafe { core::slice::from_raw_parts(self.at(start), end - start) }
    }
}

static INPUT: Unshared<Buffer> = Buffer::new();
static OUTPUT: Unshared<Buffer> = Buffer::new();

fn counted(result: isize) -> Result<usize> {
    usize::try_from(result).map_err(|_| Error::last_os_error())
}

#[inline(never)]
fn write_fully(descriptor: i32, mut bytes: &[u8]) -> Result<()> {
    while !bytes.is_empty() {
        // SAFETY: the pointer and the length are a slice's.
        let write = || counted(unsafe { libc::write(descriptor, bytes.as_ptr(), bytes.len()) });
        let count = retry(write)?;
        bytes = bytes.get(count..).unwrap_or_default();
    }
    Ok(())
}

/// Writes out what `std` would have by now. There is nobody to tell of a failure.
#[inline(never)]
pub(crate) fn flush_lines() {
    let lines = whole_lines(OUTPUT.contents());
    let _ = write_fully(1, lines);
    OUTPUT.start.set(OUTPUT.start.get() + lines.len());
}

/// # Safety
/// `buffer` must have room for `length` bytes.
unsafe fn read_input(buffer: *mut u8, length: usize) -> Result<usize> {
    flush_lines();
    counted(unsafe { libc::read(0, buffer, length) })
}

pub struct Stdin;
pub struct StdinLock<'a>(PhantomData<&'a ()>);
pub struct Stdout;
pub struct StdoutLock<'a>(PhantomData<&'a ()>);
pub struct Stderr;

pub fn stdin() -> Stdin {
    Stdin
}

pub fn stdout() -> Stdout {
    Stdout
}

pub fn stderr() -> Stderr {
    Stderr
}

impl Stdin {
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(PhantomData)
    }

    pub fn read_line(&self, text: &mut String) -> Result<usize> {
        self.lock().read_line(text)
    }

    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.lock().read(buffer)
    }
}

impl Read for StdinLock<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if INPUT.contents().is_empty() && buffer.len() >= BUFFER {
            // SAFETY: the pointer and the length are a slice's.
            return unsafe { read_input(buffer.as_mut_ptr(), buffer.len()) };
        }
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if INPUT.contents().is_empty() {
            // SAFETY: the buffer has the room, and nothing else borrows it; see `Buffer`.
            INPUT.end.set(unsafe { read_input(INPUT.at(0), BUFFER) }?);
            INPUT.start.set(0);
        }
        Ok(INPUT.contents())
    }

    fn consume(&mut self, count: usize) {
        INPUT.start.set(INPUT.start.get() + count.min(INPUT.contents().len()));
    }
}

impl Stdout {
    pub fn lock(&self) -> StdoutLock<'static> {
        StdoutLock(PhantomData)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        // After whole lines, `std` takes the rest only if its buffer can hold that.
        let lines = whole_lines(bytes);
        let is_short = !lines.is_empty() && bytes.len() - lines.len() >= LINE_BUFFER;
        let taken = if is_short { lines } else { bytes };
        self.write_all(taken).map(|()| taken.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        let end = OUTPUT.end.get();
        if bytes.len() > CAPACITY - end {
            self.flush()?;
            return write_fully(1, bytes);
        }
        // SAFETY: there is room, and `bytes` cannot point into the private buffer.
        unsafe { OUTPUT.at(end).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        OUTPUT.end.set(end + bytes.len());
        Ok(())
    }

    #[inline(never)]
    fn flush(&mut self) -> Result<()> {
        let result = write_fully(1, OUTPUT.contents());
        OUTPUT.start.set(0);
        OUTPUT.end.set(0);
        result
    }

    fn __is_stdout(&self) -> bool {
        true
    }
}

impl Write for StdoutLock<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Stdout.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        Stdout.write_all(bytes)
    }

    fn flush(&mut self) -> Result<()> {
        Stdout.flush()
    }

    fn __is_stdout(&self) -> bool {
        true
    }
}

impl Stderr {
    pub fn lock(&self) -> Stderr {
        Stderr
    }
}

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        flush_lines();
        write_fully(2, bytes)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

pub trait IsTerminal {
    fn is_terminal(&self) -> bool;
}

/// `isatty` calls `ioctl`, which sandboxes forbid. The number of the device tells the same.
fn is_terminal(descriptor: i32) -> bool {
    let mut status = libc::Stat::default();
    // After a failure, the status is still zero and so names no device.
    libc::fstat(descriptor, &mut status);
    let major = (status.device >> 8) & 0xfff;
    // Linux numbers consoles and serial lines 4, `/dev/tty` 5, and pseudo-terminals 136 to 143.
    status.mode & libc::S_IFMT == libc::S_IFCHR && matches!(major, 4 | 5 | 136..=143)
}

macro_rules! descriptors {
    ($($stream:ty = $descriptor:literal),*) => {$(
        impl IsTerminal for $stream {
            fn is_terminal(&self) -> bool {
                is_terminal($descriptor)
            }
        }
    )*};
}
descriptors!(Stdin = 0, Stdout = 1, Stderr = 2);
