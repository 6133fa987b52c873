//! Printing: at once as `std` does, or through a buffer where that is known to be safe.
//!
//! The lock of `std`'s stdout guards the buffer. So lines of two threads never mix, and a `Display`
//! may print, since that lock lets its own thread in again.

use super::exit;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{fmt, ptr, sync::OnceLock};

pub const CAPACITY: usize = 1 << 16;

static mut BUFFER: Vec<u8> = Vec::new();
pub static IS_USED: AtomicBool = AtomicBool::new(false);
/// No text waits while a read does, or once the program has begun to end.
static IS_PAUSED: AtomicBool = AtomicBool::new(false);
/// Moves what the `Output` of `run` has collected into the buffer.
pub static TAKE_OUTPUT: OnceLock<fn(&mut Writer)> = OnceLock::new();

pub struct Writer(io::StdoutLock<'static>);

impl Writer {
    /// A writer at the end of all that was printed before.
    #[inline]
    pub fn lock() -> Writer {
        let mut writer = Writer(io::stdout().lock());
        if let Some(take_output) = TAKE_OUTPUT.get() {
            take_output(&mut writer);
        }
        writer
    }

    /// Appends `bytes`, and writes all if that brings the buffer to `limit`.
    #[inline]
    pub fn push(&mut self, bytes: &[u8], limit: usize) {
        // SAFETY: this thread has the lock, and runs no other code until the borrow ends.
        let buffer = unsafe { &mut *ptr::addr_of_mut!(BUFFER) };
        if buffer.len() + bytes.len() < limit {
            return buffer.extend_from_slice(bytes);
        }
        match self.0.write_all(buffer).and(self.0.write_all(bytes)).and(self.0.flush()) {
            Ok(()) => buffer.clear(),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => exit::stop(b"", 0),
            Err(error) => exit::stop((error.to_string() + " on stdout\n").as_bytes(), 1),
        }
    }
}

impl fmt::Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes(), CAPACITY);
        Ok(())
    }
}

/// Does the work of `print!` and `println!`.
#[inline]
pub fn print(text: fmt::Arguments, end: &str) {
    static IS_HOLDING: OnceLock<bool> = OnceLock::new();
    if *IS_HOLDING.get_or_init(start) {
        let mut writer = Writer::lock();
        fmt::write(&mut writer, text).unwrap();
        writer.push(end.as_bytes(), if IS_PAUSED.load(SeqCst) { 0 } else { CAPACITY });
    } else {
        if TAKE_OUTPUT.get().is_some() {
            flush();
        }
        std::print!("{text}{end}");
    }
}

/// Says whether the macros hold text back, and if so, arranges to write it at the end.
fn start() -> bool {
    IS_USED.store(true, SeqCst);
    if !super::may_hold_output() || io::stdout().is_terminal() {
        return false;
    }
    exit::at_exit(pause, false);
    true
}

/// Writes all that was printed. If nothing was, it takes no lock, which the solution may hold.
pub fn flush() {
    if IS_USED.load(SeqCst) {
        Writer::lock().push(b"", 0);
    }
}

/// Comes before a read that may wait, and at the end. A second call takes no lock.
pub extern "C" fn pause() {
    if !IS_PAUSED.swap(true, SeqCst) {
        flush();
    }
}

/// Comes after a read.
pub fn resume() {
    IS_PAUSED.store(false, SeqCst);
}
