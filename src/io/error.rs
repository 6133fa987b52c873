//! Bad input, as one line of text.

use crate::Print;
use std::fmt;

/// The result of reading or solving; `Result` alone is `Result<()>`.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// What is wrong with the input. [`run`](crate::run) adds the line that was read last.
pub struct Error(pub(crate) Vec<u8>);

impl Error {
    /// An error with this message.
    #[cold]
    pub fn new(message: impl Print) -> Error {
        let mut text = Vec::new();
        message.print(&mut text);
        Error(text)
    }

    /// "expected `what`, found `found`", where `None` is the end of the input.
    #[cold]
    pub fn expected(what: &str, found: Option<&str>) -> Error {
        let mut error = Error::of(&[
            "expected ",
            what,
            ", found ",
            found.map_or("the end of the input", |_| "`"),
        ]);
        if let Some(found) = found {
            // The input may be one huge line, or hold escape codes meant for a terminal.
            let mut rest = found.chars();
            let visible = |c: char| if c.is_control() { '\u{fffd}' } else { c };
            rest.by_ref().take(40).for_each(|c| visible(c).print(&mut error.0));
            error.0.extend_from_slice(if rest.as_str().is_empty() { b"`" } else { b"...`" });
        }
        error
    }

    /// Unlike `new`, this is compiled once for all its callers, which keeps a C paste small.
    #[inline(never)]
    pub(crate) fn of(parts: &[&str]) -> Error {
        let mut text = Vec::new();
        parts.iter().for_each(|part| text.extend_from_slice(part.as_bytes()));
        Error(text)
    }

    pub(crate) fn on_line(self, line: usize) -> Error {
        let mut placed = Error::of(&["line "]);
        line.print(&mut placed.0);
        placed.0.extend_from_slice(b": ");
        placed.0.extend_from_slice(&self.0);
        placed
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
