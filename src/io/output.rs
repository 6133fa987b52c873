//! The writer of `run`. It belongs to one thread, and so takes no lock.

use super::stdout;
use crate::{Error, Print, Result};
use std::cell::{Cell, UnsafeCell};
use std::fmt;

/// Collects output and writes it in large pieces: before the [`Input`](crate::Input) waits, and
/// when the solution returns, panics or exits. The lib's [`println!`] keeps its place among the rest.
///
/// While it holds text, no other thread may print, read or exit. Call [`Output::flush`] first.
pub struct Output<'a> {
    buffer: UnsafeCell<Vec<u8>>,
    /// Whether the buffer is in use.
    is_claimed: Cell<bool>,
    /// The length at which `pass_on` is called next. It is 0 while the buffer is empty.
    limit: Cell<usize>,
    /// It may write the buffer and clear it. It returns the next limit.
    pass_on: &'a dyn Fn(&mut Vec<u8>) -> usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(pass_on: &'a dyn Fn(&mut Vec<u8>) -> usize) -> Self {
        Output { buffer: Vec::new().into(), is_claimed: false.into(), limit: 0.into(), pass_on }
    }

    /// Prints `value`. For a format that [`Print`] lacks, use `write!`.
    #[inline(always)]
    pub fn put(&self, value: impl Print) {
        assert!(!self.is_claimed.replace(true), "`Print::print` must not use the output");
        // SAFETY: the claim keeps every other borrow away.
        let buffer = unsafe { &mut *self.buffer.get() };
        value.print(buffer);
        if buffer.len() >= self.limit.get() {
            self.limit.set((self.pass_on)(buffer));
        }
        self.is_claimed.set(false);
    }

    /// Prints `value` and a line feed.
    #[inline]
    pub fn line(&self, value: impl Print) {
        self.put((value, '\n'));
    }

    /// Prints the items of any iterator or set with a space between them, and then a line feed.
    pub fn words(&self, items: impl IntoIterator<Item = impl Print>) {
        // The iterator may read or print, so each item is a call of its own.
        for (index, item) in items.into_iter().enumerate() {
            self.put((if index == 0 { "" } else { " " }, item));
        }
        self.put('\n');
    }

    /// What `write!` and `writeln!` call. It fails only if a value's `Display` does.
    pub fn write_fmt(&self, text: fmt::Arguments) -> Result {
        fmt::write(&mut Pieces(self), text).map_err(|_| Error::new("cannot format a value"))
    }

    /// Writes what has been printed. An interactive solution need not call this.
    pub fn flush(&self) {
        stdout::flush();
    }

    /// Gives the text to `take` and forgets it, unless a `put` is under way.
    pub(super) fn drain(&self, take: impl FnOnce(&[u8])) {
        if !self.is_claimed.replace(true) {
            // SAFETY: the claim keeps every other borrow away.
            let buffer = unsafe { &mut *self.buffer.get() };
            take(buffer);
            buffer.clear();
            self.limit.set(0);
            self.is_claimed.set(false);
        }
    }

    /// Gives back the claim of a `put` that has panicked. A guard in `put` would cost a tenth more time.
    ///
    /// # Safety
    /// No `put` or `drain` may be under way.
    pub(super) unsafe fn unclaim(&self) {
        self.is_claimed.set(false);
    }
}

/// Hands each piece of formatted text to the output.
struct Pieces<'a>(&'a Output<'a>);

impl fmt::Write for Pieces<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0.put(piece);
        Ok(())
    }
}
