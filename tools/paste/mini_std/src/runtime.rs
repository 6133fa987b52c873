//! What the language itself needs: a start and a panic handler.

use crate::io::{self, Write};
use crate::process::{self, Termination};

pub fn start<T: Termination>(main: fn() -> T) -> ! {
    process::exit(main().report().0.into())
}

// Ignoring the message lets the optimiser drop all the formatting behind it.
#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    let _ = io::stderr().write_all(b"panicked\n");
    io::flush_abandoned();
    process::exit_without_destructors(101)
}
