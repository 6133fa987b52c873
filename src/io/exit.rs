//! The end of the program.

use std::io::{self, Write};

/// An `extern` block needs `unsafe` in edition 2024, and cannot have it in Rust 1.75.
/// Only in edition 2024 is `_` an expression.
macro_rules! import {
    ($_:expr, $($block:tt)*) => { unsafe extern $($block)* };
    (_, $($block:tt)*) => { extern $($block)* };
}

pub type Job = extern "C" fn();

import!(_, "C" {
    #[cfg(not(miri))]
    fn atexit(job: Job) -> i32;
    fn _exit(status: i32) -> !;
});

/// Runs `job` when `main` ends, and at a `process::exit`.
///
/// Windows tells only the thread that exits, once it has killed the others. So there `job` must not
/// wait for a lock that they may hold, and serves only the main thread unless it is for `any_thread`.
#[allow(unused_variables)]
pub fn at_exit(job: Job, any_thread: bool) {
    // Miri has no `atexit`. SAFETY: `job` has the type that C calls.
    #[cfg(not(miri))]
    let _ = unsafe { atexit(job) };
    #[cfg(windows)]
    if any_thread || std::thread::current().name() == Some("main") {
        import!(_, "system" {
            fn FlsAlloc(callback: extern "system" fn(Job)) -> u32;
            fn FlsSetValue(key: u32, value: Job) -> i32;
        });
        extern "system" fn call(job: Job) {
            job();
        }
        // SAFETY: when this thread ends, Windows calls back with the value that is stored here.
        unsafe { FlsSetValue(FlsAlloc(call), job) };
    }
}

/// Prints `message` and ends the program at once. Unlike `process::exit`, it may run inside an exit.
pub fn stop(message: &[u8], status: i32) -> ! {
    // With stderr gone too, the exit status is all that is left to say it.
    let _ = io::stderr().write_all(message);
    // SAFETY: it takes any status.
    unsafe { _exit(status) }
}
