//! What Windows allows without its own API: no usage figures, and a stack fixed at link time.

use super::Usage;
use std::io;
use std::process::{Child, Command};

pub use kill_group as stop_group;

pub fn in_own_group(command: &mut Command) -> &mut Command {
    command
}

pub fn prepare(_command: &mut Command, _stack: u64) {}

pub fn wait(mut child: Child) -> io::Result<Usage> {
    Ok(Usage { status: child.wait()?, cpu_time: None, peak_memory: None })
}

pub fn kill_group(id: u32) {
    // It fails if the program has just ended, which is fine.
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}
