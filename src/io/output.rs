//! The writer of `run`, which takes no lock unless another thread prints or ends the program.

use super::stdout;
use crate::{Error, Print, Result};
use std::cell::UnsafeCell;
use std::fmt;
use std::sync::atomic::{compiler_fence, AtomicBool, AtomicUsize, Ordering::*};

/// Collects output and writes it in large pieces: before the [`Input`](crate::Input) waits, and at
/// the program's end, whatever ends it. The lib's [`println!`] keeps its place among the rest.
pub struct Output<'a> {
    buffer: UnsafeCell<Vec<u8>>,
    /// Whether a `put` is using the buffer.
    is_claimed: AtomicBool,
    /// The length at which the buffer is passed on. It is 0 at a terminal, and once shared.
    limit: AtomicUsize,
    write: &'a dyn Fn(&[u8]),
}

/// Gives back the claim of a `put` that has panicked. In `put` itself, it would cost a tenth more time.
pub(crate) struct Unclaim<'a>(pub &'a Output<'a>);

impl Drop for Unclaim<'_> {
    fn drop(&mut self) {
        self.0.is_claimed.store(false, Release);
    }
}

impl<'a> Output<'a> {
    pub(crate) fn new(write: &'a dyn Fn(&[u8]), limit: usize) -> Self {
        Output { buffer: Vec::new().into(), is_claimed: false.into(), limit: limit.into(), write }
    }

    /// Prints `value`. For a format that [`Print`] lacks, use `write!`.
    #[inline(always)]
    pub fn put(&self, value: impl Print) {
        assert!(!self.is_claimed.load(Relaxed), "`Print::print` must not use the output");
        self.is_claimed.store(true, Relaxed);
        compiler_fence(SeqCst);
        let limit = self.limit.load(Relaxed);
        if limit == 0 {
            self.claim_with_lock();
        }
        // SAFETY: no other thread is in `take_over`, and one that comes now sees the claim.
        let buffer = unsafe { &mut *self.buffer.get() };
        value.print(buffer);
        if buffer.len() >= limit {
            self.pass_on(buffer);
        }
        self.is_claimed.store(false, Release);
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

    /// Writes what has been printed. No solution needs to, not even an interactive one.
    pub fn flush(&self) {
        stdout::flush();
    }

    /// Makes every later `put` wait for the lock of stdout, so that another thread may take over.
    ///
    /// A fence in `put` would cost as much as the lock. So this side pays, once: it waits far longer
    /// than a processor can hold back the store of a claim.
    pub(crate) fn share(&self) {
        if self.limit.swap(0, SeqCst) != 0 {
            (0..10_000).for_each(|_| std::hint::spin_loop());
        }
    }

    /// Gives the text to `take`, unless a `put` is under way.
    ///
    /// # Safety
    /// If other threads know this output, the caller must have the lock of stdout. On one of those
    /// threads, it must also have called `share`.
    pub(crate) unsafe fn take_over(&self, take: impl FnOnce(&[u8])) {
        if !self.is_claimed.load(Acquire) {
            let buffer = unsafe { &mut *self.buffer.get() };
            take(buffer);
            buffer.clear();
        }
    }

    #[cold]
    fn claim_with_lock(&self) {
        self.is_claimed.store(false, Release);
        stdout::write(|_| self.is_claimed.store(true, Relaxed));
    }

    #[cold]
    fn pass_on(&self, buffer: &mut Vec<u8>) {
        (self.write)(buffer);
        buffer.clear();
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
