//! Reading and writing, on the three standard streams and in memory.

mod buffered;
mod error;
mod read;
mod streams;
mod write;

pub use buffered::*;
pub use error::*;
pub use read::*;
pub use streams::*;
pub use write::*;

/// The size of `std`'s buffers. It decides how far a reader reads ahead, and how the output of two
/// writers is mixed.
const BUFFER: usize = 8192;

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
