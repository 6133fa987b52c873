//! Ending the program.

use crate::{io, libc};

#[inline(never)]
pub fn exit(status: i32) -> ! {
    io::flush_pending();
    libc::_exit(status)
}

pub fn abort() -> ! {
    libc::_exit(134)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExitCode(pub(crate) u8);

impl ExitCode {
    pub const SUCCESS: ExitCode = ExitCode(0);
    pub const FAILURE: ExitCode = ExitCode(1);
}

impl From<u8> for ExitCode {
    fn from(status: u8) -> ExitCode {
        ExitCode(status)
    }
}

pub trait Termination {
    fn report(self) -> ExitCode;
}

impl Termination for () {
    fn report(self) -> ExitCode {
        ExitCode::SUCCESS
    }
}

impl Termination for ExitCode {
    fn report(self) -> ExitCode {
        self
    }
}

impl<T: Termination, E: core::fmt::Debug> Termination for Result<T, E> {
    fn report(self) -> ExitCode {
        self.map_or(ExitCode::FAILURE, T::report)
    }
}
