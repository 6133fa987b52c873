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

/// Nothing here can seek, but the `either` behind itertools passes this trait on.
pub trait Seek {
    fn seek(&mut self, position: SeekFrom) -> Result<u64>;
}

pub enum SeekFrom {
    Start(u64),
    End(i64),
    Current(i64),
}

pub mod prelude {
    pub use super::{BufRead, Read, Seek, Write};
}
