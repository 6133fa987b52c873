//! The buffered writer.

use crate::Print;
use std::cell::RefCell;

const FLUSH_AT: usize = 1 << 16;

/// Collects output and writes it in large pieces. It is shared with the [`Input`](crate::Input),
/// which flushes it before it waits.
pub struct Output<'a> {
    buffer: RefCell<Vec<u8>>,
    write: &'a dyn Fn(&[u8]),
}

impl<'a> Output<'a> {
    pub(crate) fn new(write: &'a dyn Fn(&[u8])) -> Self {
        Output { buffer: RefCell::default(), write }
    }

    /// Prints `value`. For floats and other formats, pass a `format!`.
    #[inline(always)]
    pub fn put(&self, value: impl Print) {
        let mut buffer = self.buffer.borrow_mut();
        value.print(&mut buffer);
        if buffer.len() >= FLUSH_AT {
            drop(buffer);
            self.flush();
        }
    }

    /// Prints `value` and a line feed.
    #[inline(always)]
    pub fn line(&self, value: impl Print) {
        self.put((value, '\n'));
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn flush(&self) {
        let mut buffer = self.buffer.borrow_mut();
        (self.write)(&buffer);
        buffer.clear();
    }
}
