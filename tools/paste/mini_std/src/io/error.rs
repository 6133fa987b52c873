//! I/O errors, in the words of `std`, since a program may print them.

use crate::libc;
use core::error;
use core::ffi::{CStr, c_char};
use core::fmt::{self, Debug, Display, Formatter};
use heap::boxed::Box;
use heap::string::{String, ToString};

pub type Result<T> = core::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    BrokenPipe,
    InvalidInput,
    InvalidData,
    WriteZero,
    Interrupted,
    UnexpectedEof,
    Other,
    Uncategorized,
}

pub struct Error(Cause);

enum Cause {
    System(i32),
    /// With its message, so that only a program that makes such an error carries them all.
    Kind(&'static (ErrorKind, &'static str)),
    Fixed(&'static (ErrorKind, &'static str)),
    Custom(Box<Custom>),
}

struct Custom {
    kind: ErrorKind,
    error: Box<dyn error::Error + Send + Sync>,
    /// A pointer, so that only a program that makes such an error carries `fmt` for it.
    describe: fn(&Custom) -> String,
}

/// Repeats `call` for as long as it is interrupted.
pub(super) fn retry(mut call: impl FnMut() -> Result<usize>) -> Result<usize> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

impl Error {
    pub(super) const UNFILLED: Error =
        Error(Cause::Fixed(&(ErrorKind::UnexpectedEof, "failed to fill whole buffer")));
    pub(super) const NOT_UTF8: Error =
        Error(Cause::Fixed(&(ErrorKind::InvalidData, "stream did not contain valid UTF-8")));
    pub(super) const UNWRITTEN: Error =
        Error(Cause::Fixed(&(ErrorKind::WriteZero, "failed to write whole buffer")));
    pub(super) const UNFLUSHED: Error =
        Error(Cause::Fixed(&(ErrorKind::WriteZero, "failed to write the buffered data")));

    pub fn new<E: Into<Box<dyn error::Error + Send + Sync>>>(kind: ErrorKind, error: E) -> Error {
        let describe = |custom: &Custom| custom.error.to_string();
        Error(Cause::Custom(Box::new(Custom { kind, error: error.into(), describe })))
    }

    pub fn other<E: Into<Box<dyn error::Error + Send + Sync>>>(error: E) -> Error {
        Error::new(ErrorKind::Other, error)
    }

    #[inline]
    pub fn last_os_error() -> Error {
        // SAFETY: libc returns the address of this thread's `errno`.
        Error(Cause::System(unsafe { *libc::__errno_location() }))
    }

    #[inline]
    pub fn kind(&self) -> ErrorKind {
        match &self.0 {
            Cause::System(libc::EINTR) => ErrorKind::Interrupted,
            Cause::System(libc::EINVAL) => ErrorKind::InvalidInput,
            Cause::System(libc::EPIPE) => ErrorKind::BrokenPipe,
            Cause::System(_) => ErrorKind::Uncategorized,
            Cause::Kind((kind, _)) | Cause::Fixed((kind, _)) => *kind,
            Cause::Custom(custom) => custom.kind,
        }
    }

    // Hides `ToString`, which would bring all of `fmt` into every paste that uses the lib.
    #[allow(clippy::inherent_to_string_shadow_display)]
    pub fn to_string(&self) -> String {
        let mut buffer = [0; 128];
        String::from(match &self.0 {
            // SAFETY: the format fits its arguments, and `snprintf` ends what it writes.
            Cause::System(code) => unsafe {
                let (text, format) = (buffer.as_mut_ptr(), c"%s (os error %d)".as_ptr());
                libc::snprintf(text, buffer.len(), format, libc::strerror(*code), *code);
                message_at(text)
            },
            Cause::Kind((_, message)) | Cause::Fixed((_, message)) => message,
            Cause::Custom(custom) => return (custom.describe)(custom),
        })
    }
}

/// # Safety
/// `text` must be a message of libc's, which without a call to `setlocale` is ASCII.
unsafe fn message_at<'a>(text: *const c_char) -> &'a str {
    unsafe { str::from_utf8_unchecked(CStr::from_ptr(text).to_bytes()) }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Error {
        use ErrorKind::*;
        Error(Cause::Kind(match kind {
            BrokenPipe => &(BrokenPipe, "broken pipe"),
            InvalidInput => &(InvalidInput, "invalid input parameter"),
            InvalidData => &(InvalidData, "invalid data"),
            WriteZero => &(WriteZero, "write zero"),
            Interrupted => &(Interrupted, "operation interrupted"),
            UnexpectedEof => &(UnexpectedEof, "unexpected end of file"),
            Other => &(Other, "other error"),
            Uncategorized => &(Uncategorized, "uncategorized error"),
        }))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match &self.0 {
            Cause::Fixed((_, message)) => formatter.pad(message),
            Cause::Custom(custom) => Display::fmt(&custom.error, formatter),
            Cause::System(_) | Cause::Kind(_) => formatter.write_str(&self.to_string()),
        }
    }
}

impl Debug for Error {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let kind = &self.kind();
        match &self.0 {
            Cause::System(code) => {
                let mut fields = formatter.debug_struct("Os");
                fields.field("code", code).field("kind", kind);
                // SAFETY: it is libc's message.
                fields.field("message", &unsafe { message_at(libc::strerror(*code)) }).finish()
            }
            Cause::Kind(_) => formatter.debug_tuple("Kind").field(kind).finish(),
            Cause::Fixed((_, message)) => formatter
                .debug_struct("Error")
                .field("kind", kind)
                .field("message", message)
                .finish(),
            Cause::Custom(custom) => {
                let mut fields = formatter.debug_struct("Custom");
                fields.field("kind", kind).field("error", &custom.error).finish()
            }
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        if let Cause::Custom(custom) = &self.0 { custom.error.source() } else { None }
    }
}
