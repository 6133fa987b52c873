//! Finds samples, runs a program on them within limits, and compares the output.
//!
//! The samples of `cargo test`, and `cargo judge`, `stress`, `paste` and `bench`, all run programs
//! through this crate.

mod command_line;
mod compare;
mod dialogue;
mod explain;
mod helper;
mod hint;
mod model;
mod panic;
mod problem;
pub mod process;
mod referee;
mod replaced;
mod samples;
mod saved;
mod settings;
mod test_data;
mod under_test;
mod verdict;

pub use command_line::{CommandLine, command_for, find_program};
pub use explain::{both_ends, excerpt, in_full, one_line};
pub use fastrand::Rng;
pub use hint::Hint;
pub use model::Model;
pub use panic::{Checked, Panic};
pub use problem::Problem;
#[doc(hidden)]
pub use replaced::renew_replaced_files;
pub use samples::{Case, find_cases, find_problems};
#[doc(hidden)]
pub use saved::read_lines;
pub use settings::{Compare, Protocol, Settings, read_toml};
pub use test_data::TestData;
pub use verdict::{Report, Verdict};
