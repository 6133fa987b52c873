//! The buffered writer.

use crate::Print;
use std::cell::RefCell;

const FLUSH_AT: usize = 1 << 16;

/// Collects output and writes it in large pieces. It is shared with the [`Input`](crate::Input),
/// which flushes it before it waits. A `println!` goes past it, and so comes out of order.
///
/// ```
/// # let (printed, _) = cplib::run_on("".as_bytes(), |_, output| {
/// output.put("Case #1: ");
/// output.line([1, 2, 3]);
/// # Ok(()) });
/// assert_eq!(printed, "Case #1: 1 2 3\n");
/// ```
///
/// `output.words(items)` prints any iterator or set as one line, and `write!` and `writeln!` print
/// anything that has `Display`. They need no import.
///
/// ```
/// # let (printed, _) = cplib::run_on("".as_bytes(), |_, output| {
/// output.words((1..=3).rev());
/// writeln!(output, "{:02}:{:02}", 9, 5)?;
/// # Ok(()) });
/// assert_eq!(printed, "3 2 1\n09:05\n");
/// ```
pub struct Output<'a> {
    buffer: RefCell<Vec<u8>>,
    write: &'a dyn Fn(&[u8]),
}

impl<'a> Output<'a> {
    pub(crate) fn new(write: &'a dyn Fn(&[u8])) -> Self {
        Output { buffer: RefCell::default(), write }
    }

    /// Prints `value`. For a format that [`Print`] lacks, use `write!`.
    ///
    /// ```
    /// # let (printed, _) = cplib::run_on("".as_bytes(), |_, output| {
    /// output.put((3, '/', 4));
    /// # Ok(()) });
    /// assert_eq!(printed, "3/4");
    /// ```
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
    ///
    /// ```
    /// # let (printed, _) = cplib::run_on("".as_bytes(), |_, output| {
    /// output.line(("mean: ", 2.5));
    /// # Ok(()) });
    /// assert_eq!(printed, "mean: 2.5\n");
    /// ```
    #[inline]
    pub fn line(&self, value: impl Print) {
        self.put((value, '\n'));
    }

    /// Writes what has been printed. That happens anyway when `solve` returns, but not at a
    /// `process::exit` or a panic: **flush first, or the output is lost**.
    ///
    /// ```no_run
    /// # cplib::run(|_, output| {
    /// output.line("No");
    /// output.flush();
    /// std::process::exit(0);
    /// # });
    /// ```
    #[cold]
    #[inline(never)]
    pub fn flush(&self) {
        let mut buffer = self.buffer.borrow_mut();
        (self.write)(&buffer);
        buffer.clear();
    }
}
