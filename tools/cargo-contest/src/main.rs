//! The commands of the aliases, as a program that `cargo install` can put on the path.

use std::process::ExitCode;
use std::{panic, thread};

/// Parsing deeply nested code needs a large stack. The aliases get theirs from
/// `.cargo/config.toml`, which an installed program lacks.
const STACK_BYTES: usize = 256 << 20;

fn main() -> ExitCode {
    let command = thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
    match command.spawn(xtask::main) {
        Ok(running) => running.join().unwrap_or_else(|fault| panic::resume_unwind(fault)),
        // The system limits the address space, so the usual stack has to do.
        Err(_) => xtask::main(),
    }
}
