//! The one buffer in front of stdout. It is small, because nearly every paste carries it.
//!
//! The lock of `std`'s stdout guards the buffer. So lines of two threads never mix, and a `Display`
//! may print, since that lock lets its own thread in again.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{fmt, ptr, sync};

pub const CAPACITY: usize = 1 << 16;

static mut BUFFER: Vec<u8> = Vec::new();
/// Moves what `run` has collected into the buffer. The same lock guards it.
pub static mut TAKE_OVER: &dyn Fn(&mut Writer) = &|_| {};
/// Whether text may wait. Until the lib has read, it may not: the solution may be in a dialogue
/// through a reader of its own.
static MAY_WAIT: AtomicBool = AtomicBool::new(false);
static USED: sync::Once = sync::Once::new();

/// An `extern` block needs `unsafe` in edition 2024, and cannot have it in Rust 1.75.
/// Only in edition 2024 is `_` an expression.
macro_rules! import {
    ($_:expr, $($t:tt)*) => { unsafe extern $($t)* };
    (_, $($t:tt)*) => { extern $($t)* };
}

import!(_, "C" {
    fn atexit(_: extern "C" fn()) -> i32;
    fn _exit(_: i32) -> !;
});

/// On Windows, `process::exit` skips `atexit`. It only calls back for the values that its own thread
/// has in fiber-local storage.
#[cfg(windows)]
pub fn watch_thread() {
    import!(_, "system" {
        fn FlsAlloc(_: extern "system" fn(usize)) -> u32;
        fn FlsSetValue(_: u32, _: usize) -> i32;
    });
    extern "system" fn ended(_: usize) {
        flush();
    }
    static KEY: sync::OnceLock<u32> = sync::OnceLock::new();
    // SAFETY: `ended` has the type that Windows calls, and does not use the value.
    unsafe { FlsSetValue(*KEY.get_or_init(|| FlsAlloc(ended)), 1) };
}

pub struct Writer(io::StdoutLock<'static>);

impl Writer {
    /// Appends `bytes`, and hands all to `std` if that brings the buffer to `limit`.
    pub fn push(&mut self, bytes: &[u8], limit: usize) {
        // SAFETY: this thread has the lock, and runs no other code until the borrow ends.
        let buffer = unsafe { &mut *ptr::addr_of_mut!(BUFFER) };
        if buffer.len() + bytes.len() < limit {
            return buffer.extend(bytes);
        }
        check(self.0.write_all(buffer).and(self.0.write_all(bytes)));
        buffer.clear();
    }
}

impl fmt::Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes(), CAPACITY);
        Ok(())
    }
}

/// Runs `job` with the lock, at the end of all that was printed before.
pub fn write(job: impl FnOnce(&mut Writer)) {
    let out = &mut Writer(io::stdout().lock());
    // SAFETY: `pause` has the type that C calls, and this thread has the lock.
    unsafe {
        USED.call_once(|| _ = atexit(pause));
        TAKE_OVER(out);
    }
    #[cfg(windows)]
    watch_thread();
    job(out);
    if !MAY_WAIT.load(SeqCst) {
        out.push(b"", 0);
    }
}

/// Does the work of `print!` and `println!`.
pub fn print(text: fmt::Arguments, end: &[u8]) {
    write(|out| {
        fmt::write(out, text).unwrap();
        out.push(end, CAPACITY);
    });
}

/// Writes all that was printed. If nothing was, it takes no lock, which the solution may hold.
pub fn flush() {
    if USED.is_completed() {
        write(|out| {
            out.push(b"", 0);
            check(out.0.flush());
        });
    }
}

/// Comes before a read, and at the exit. Text that any thread prints from now on does not wait.
pub extern "C" fn pause() {
    MAY_WAIT.store(false, SeqCst);
    flush();
}

/// Comes after a read.
pub fn resume() {
    MAY_WAIT.store(!io::stdout().is_terminal(), SeqCst);
}

/// A closed pipe ends the program quietly. This may run inside `exit`, so it cannot call that.
fn check(result: io::Result<()>) {
    if let Err(error) = result {
        let failed = error.kind() != io::ErrorKind::BrokenPipe;
        if failed {
            // `eprintln!` would add 4 KB to a C paste.
            _ = io::stderr().write_all((error.to_string() + " on stdout\n").as_bytes());
        }
        // SAFETY: it takes any status.
        unsafe { _exit(failed as i32) }
    }
}
