//! Finds samples, runs a program on them within limits, and compares the output.
//!
//! `cargo test`, `cargo judge`, `cargo stress`, `cargo paste` and `cargo bench` all judge through
//! this crate.

mod command_line;
mod compare;
mod explain;
mod model;
mod problem;
pub mod process;
mod samples;
mod settings;
mod verdict;

pub use command_line::CommandLine;
pub use explain::{excerpt, one_line};
pub use fastrand::Rng;
pub use model::Model;
pub use problem::Problem;
pub use samples::{Case, find_cases, find_problems};
pub use settings::{Compare, Settings, read_toml};
pub use verdict::{Report, Verdict};
