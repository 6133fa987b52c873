//! Ending the program.

use crate::io::{self, Write};
use crate::{libc, local};

pub fn exit(status: i32) -> ! {
    local::destroy_all();
    exit_without_destructors(status)
}

#[inline(never)]
pub(crate) fn exit_without_destructors(status: i32) -> ! {
    let _ = io::stdout().flush();
    libc::exit(status)
}

/// libc's `abort` sends a signal, with calls that sandboxes forbid. An illegal instruction needs none.
pub fn abort() -> ! {
    io::flush_lines();
    // SAFETY: the instruction ends the program, and touches no memory.
    unsafe { core::arch::asm!("ud2", options(noreturn, nomem, nostack)) }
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
