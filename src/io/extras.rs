//! `output.words(…)` and `write!(output, …)`.

use crate::{Error, Output, Print, Result};
use std::fmt;
use std::ops::Deref;

/// More methods of [`Output`], which dereferences to this type.
///
/// A method of `Output` itself would win over a method of the same name that a solution has given
/// it through a trait, and so change what that solution prints. A method behind `Deref` loses.
#[repr(transparent)]
pub struct Extras<'a>(Output<'a>);

impl<'a> Deref for Output<'a> {
    type Target = Extras<'a>;

    fn deref(&self) -> &Extras<'a> {
        // SAFETY: `repr(transparent)` gives `Extras` the layout of its one field.
        unsafe { &*(self as *const Self).cast() }
    }
}

// These methods print one piece at a time. Between two pieces the solution's own code runs, which
// may read or print, so the buffer must not stay borrowed.
impl Extras<'_> {
    /// Prints the items with a space between them, and then a line feed.
    ///
    /// ```
    /// # let (printed, _) = cplib::run_on("".as_bytes(), |_, output| {
    /// output.words(&std::collections::BTreeSet::from([3, 1, 2]));
    /// # Ok(()) });
    /// assert_eq!(printed, "1 2 3\n");
    /// ```
    pub fn words(&self, items: impl IntoIterator<Item = impl Print>) {
        let mut items = items.into_iter();
        if let Some(first) = items.next() {
            self.0.put(first);
            for item in items {
                self.0.put((' ', item));
            }
        }
        self.0.put('\n');
    }

    /// What `write!` and `writeln!` call. It fails only if a value's `Display` does.
    ///
    /// ```
    /// # let (printed, _) = cplib::run_on("".as_bytes(), |_, output| {
    /// write!(output, "{:b}", 5)?;
    /// # Ok(()) });
    /// assert_eq!(printed, "101");
    /// ```
    pub fn write_fmt(&self, text: fmt::Arguments) -> Result {
        fmt::write(&mut Pieces(&self.0), text).map_err(|_| Error::new("cannot format a value"))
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
