//! What Windows allows without its own API: no memory figures, and a stack fixed at link time.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub fn prepare(_command: &mut Command, _stack: u64) {}

pub fn wait(mut child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
    Ok((child.wait()?, None))
}

pub fn resident_memory(_id: u32) -> Option<u64> {
    None
}

pub fn kill_group(id: u32) {
    // It fails if the program has just ended, which is fine.
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}
