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
    #[inline(never)]
    pub fn new(message: impl Print) -> Error {
        let mut text = Vec::new();
        message.print(&mut text);
        Error(text)
    }

    /// "expected `what`, found `found`", where `None` is the end of the input.
    #[cold]
    pub fn expected(what: &str, found: Option<&str>) -> Error {
        let Some(found) = found else {
            return Error::new(("expected ", what, ", found the end of the input"));
        };
        // The input may be one huge line, or hold escape codes meant for a terminal.
        let visible = |c: char| if c.is_control() { '\u{fffd}' } else { c };
        let mut rest = found.chars();
        let start: String = rest.by_ref().take(40).map(visible).collect();
        let end = if rest.as_str().is_empty() { "`" } else { "...`" };
        Error::new(("expected ", what, ", found `", start, end))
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
