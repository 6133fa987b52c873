//! Buffers that fill and empty at the same bytes as `std`'s, since a program's output can show it.

use super::error::retry;
use super::{BUFFER, BufRead, Error, Read, Result, Write, stdout};
use crate::sync::Unshared;
use core::cell::Cell;
use core::mem::ManuallyDrop;
use core::ops::Range;
use core::ptr::{self, NonNull};
use heap::{boxed::Box, vec, vec::Vec};

/// The size of a `LineWriter`'s buffer, and so of stdout's in `std`.
pub(super) const LINE_BUFFER: usize = 1024;

pub struct BufReader<R> {
    buffer: Vec<u8>,
    unread: Range<usize>,
    inner: R,
}

impl<R: Read> BufReader<R> {
    pub fn new(inner: R) -> Self {
        Self::with_capacity(BUFFER, inner)
    }

    pub fn with_capacity(capacity: usize, inner: R) -> Self {
        BufReader { buffer: vec![0; capacity], unread: 0..0, inner }
    }
}

impl<R: Read> Read for BufReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.unread.is_empty() && buffer.len() >= self.buffer.len() {
            return self.inner.read(buffer);
        }
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read> BufRead for BufReader<R> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.unread.is_empty() {
            self.unread = 0..self.inner.read(&mut self.buffer)?;
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    fn consume(&mut self, count: usize) {
        self.unread.start += count.min(self.unread.len());
    }
}

type Link = Cell<Option<NonNull<Pending>>>;

/// The buffer of a `BufWriter`, at an address that stays.
struct Pending {
    bytes: Vec<u8>,
    older: Link,
}

/// The list of the buffers that are bound for stdout.
static NEWEST_FOR_STDOUT: Unshared<Link> = Unshared(Cell::new(None));

/// For a panic. `std` would unwind and drop the writers, `#[fastout]`'s among them.
pub(crate) fn flush_abandoned() {
    let mut next = NEWEST_FOR_STDOUT.get();
    while let Some(pending) = next {
        // SAFETY: a buffer leaves the list before it is freed, and its writer never runs again.
        let pending = unsafe { pending.as_ref() };
        next = pending.older.get();
        let _ = stdout().write_all(&pending.bytes);
    }
}

/// Owns a `Pending` as a `Box` would, but lets the list point to it too.
struct Held(NonNull<Pending>);

// SAFETY: nothing here runs two threads at once.
unsafe impl Send for Held {}
unsafe impl Sync for Held {}

impl Held {
    fn new(capacity: usize, is_for_stdout: bool) -> Held {
        let older = Cell::new(NEWEST_FOR_STDOUT.get());
        let pending = Box::new(Pending { bytes: Vec::with_capacity(capacity), older });
        let pending = NonNull::from(Box::leak(pending));
        if is_for_stdout {
            NEWEST_FOR_STDOUT.set(Some(pending));
        }
        Held(pending)
    }

    #[inline]
    fn bytes(&mut self) -> &mut Vec<u8> {
        // SAFETY: until a panic, the list reads only `older`.
        unsafe { &mut (*self.0.as_ptr()).bytes }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let mut link: &Link = &NEWEST_FOR_STDOUT;
        while let Some(pending) = link.get() {
            // SAFETY: what is on the list is alive.
            let older = unsafe { &(*pending.as_ptr()).older };
            if pending == self.0 { link.set(older.get()) } else { link = older }
        }
        // SAFETY: this is the box of `new`, and nothing points to it any more.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

pub struct BufWriter<W: Write> {
    held: Held,
    inner: W,
}

impl<W: Write> BufWriter<W> {
    pub fn new(inner: W) -> Self {
        Self::with_capacity(BUFFER, inner)
    }

    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        BufWriter { held: Held::new(capacity, inner.__is_stdout()), inner }
    }

    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner
    }

    pub fn into_inner(mut self) -> Result<W> {
        self.pass_on()?;
        let this = ManuallyDrop::new(self);
        // SAFETY: each field is moved out once, and `this` is never dropped.
        let (_held, inner) = unsafe { (ptr::read(&this.held), ptr::read(&this.inner)) };
        Ok(inner)
    }

    /// Hands the buffer to the inner writer, without flushing that.
    #[inline(never)]
    fn pass_on(&mut self) -> Result<()> {
        let held = self.held.bytes();
        while !held.is_empty() {
            let count = retry(|| self.inner.write(held))?;
            if count == 0 {
                return Err(Error::UNFLUSHED);
            }
            held.copy_within(count.., 0);
            held.truncate(held.len() - count);
        }
        Ok(())
    }

    /// Takes all of `bytes`, unless they would fill the buffer alone. Says whether it did.
    #[inline]
    fn hold(&mut self, bytes: &[u8]) -> Result<bool> {
        let capacity = self.held.bytes().capacity();
        if bytes.len() > capacity - self.held.bytes().len() {
            self.pass_on()?;
        }
        if bytes.len() < capacity {
            self.held.bytes().extend_from_slice(bytes);
        }
        Ok(bytes.len() < capacity)
    }
}

impl<W: Write> Write for BufWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if self.hold(bytes)? { Ok(bytes.len()) } else { self.inner.write(bytes) }
    }

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        if self.hold(bytes)? { Ok(()) } else { self.inner.write_all(bytes) }
    }

    fn flush(&mut self) -> Result<()> {
        self.pass_on()?;
        self.inner.flush()
    }
}

impl<W: Write> Drop for BufWriter<W> {
    fn drop(&mut self) {
        let _ = self.pass_on();
    }
}

/// `bytes` up to and with their last line feed.
pub(super) fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)]
}

pub struct LineWriter<W: Write>(BufWriter<W>);

impl<W: Write> LineWriter<W> {
    pub fn new(inner: W) -> Self {
        Self::with_capacity(LINE_BUFFER, inner)
    }

    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        LineWriter(BufWriter::with_capacity(capacity, inner))
    }

    pub fn get_ref(&self) -> &W {
        self.0.get_ref()
    }

    pub fn get_mut(&mut self) -> &mut W {
        self.0.get_mut()
    }

    pub fn into_inner(self) -> Result<W> {
        self.0.into_inner()
    }

    /// A short write can leave a whole line in the buffer.
    fn pass_on_whole_line(&mut self) -> Result<()> {
        if self.0.held.bytes().ends_with(b"\n") { self.0.pass_on() } else { Ok(()) }
    }
}

impl<W: Write> Write for LineWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let lines = whole_lines(bytes);
        if lines.is_empty() {
            self.pass_on_whole_line()?;
            return self.0.write(bytes);
        }
        self.0.pass_on()?;
        let count = self.0.inner.write(lines)?;
        let room = self.0.held.bytes().capacity();
        let kept = match &lines[count..] {
            _ if count == 0 => &[],
            [] if bytes.len() - count >= room => &[],
            [] => &bytes[count..],
            rest => {
                let fitting = &rest[..rest.len().min(room)];
                Some(whole_lines(fitting)).filter(|lines| !lines.is_empty()).unwrap_or(fitting)
            }
        };
        self.0.held.bytes().extend_from_slice(kept);
        Ok(count + kept.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        let (lines, rest) = bytes.split_at(whole_lines(bytes).len());
        if lines.is_empty() {
            self.pass_on_whole_line()?;
        } else if self.0.held.bytes().is_empty() {
            self.0.inner.write_all(lines)?;
        } else {
            self.0.write_all(lines)?;
            self.0.pass_on()?;
        }
        self.0.write_all(rest)
    }

    fn flush(&mut self) -> Result<()> {
        self.0.flush()
    }
}
