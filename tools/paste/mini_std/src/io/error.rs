//! I/O errors. They carry the system's code, and no message of the program's own.

use crate::libc;
use core::{ffi::CStr, fmt};
use heap::string::String;

pub type Result<T> = core::result::Result<T, Error>;

/// Each kind is the `errno` nearest to it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    Interrupted = 4,
    Other = 5,
    InvalidInput = 22,
    BrokenPipe = 32,
    UnexpectedEof = 61,
    InvalidData = 84,
}

#[derive(Debug)]
pub struct Error(i32);

impl Error {
    pub fn new<M>(kind: ErrorKind, _message: M) -> Error {
        kind.into()
    }

    pub fn other<M>(_message: M) -> Error {
        ErrorKind::Other.into()
    }

    pub fn last_os_error() -> Error {
        // SAFETY: libc returns the address of this thread's `errno`.
        Error(unsafe { *libc::__errno_location() })
    }

    #[inline(always)]
    pub fn kind(&self) -> ErrorKind {
        use ErrorKind::*;
        let kinds = [Interrupted, InvalidInput, BrokenPipe, UnexpectedEof, InvalidData];
        kinds.into_iter().find(|&kind| kind as i32 == self.0).unwrap_or(Other)
    }

    fn message(&self) -> &str {
        // SAFETY: without a call to `setlocale`, libc's messages are ASCII C strings.
        unsafe { str::from_utf8_unchecked(CStr::from_ptr(libc::strerror(self.0)).to_bytes()) }
    }

    // Hides `ToString`, which would bring all of `fmt` into every paste that uses the lib.
    #[allow(clippy::inherent_to_string_shadow_display)]
    pub fn to_string(&self) -> String {
        self.message().into()
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Error {
        Error(kind as i32)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for Error {}
