//! Reading, printing and errors. Only this folder of the lib touches stdin and stdout.

mod decode;
pub mod error;
mod exit;
pub mod expect;
pub mod input;
pub mod output;
pub mod print;
pub mod read;
pub mod run;
pub mod stdin;
pub mod stdout;

use std::sync::atomic::AtomicBool;

/// Whether the `Input` of `run` has read ahead.
static IS_STDIN_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether `print!` may hold text back, which is safe only if no other code uses the streams.
///
/// The tools that judge set this variable. `cargo paste` writes its own answer in place of this
/// body, and takes this folder for the owner of the streams.
fn may_hold_output() -> bool {
    std::env::var_os("CARGO_CONTEST_HOLD_OUTPUT").is_some()
}
