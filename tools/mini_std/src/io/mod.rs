//! Reading and writing, on the three standard streams and in memory.

mod error;
mod read;
mod streams;
mod write;

pub use error::{Error, ErrorKind, Result};
pub use read::*;
pub(crate) use streams::flush_pending;
pub use streams::{
    IsTerminal, Stderr, Stdin, StdinLock, Stdout, StdoutLock, stderr, stdin, stdout,
};
pub use write::*;

pub mod prelude {
    pub use super::{BufRead, Read, Write};
}
