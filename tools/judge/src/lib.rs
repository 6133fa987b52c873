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
mod holding;
mod imported_limits;
mod isolate;
mod model;
mod panic;
mod problem;
pub mod process;
mod referee;
mod replaced;
mod samples;
mod saved;
mod settings;
mod site;
mod sites;
mod tally;
mod test_data;
mod under_test;
mod verdict;

pub use command_line::{CommandLine, command_for, find_program};
pub use explain::{both_ends, excerpt, in_full, one_line, unknown};
pub use fastrand::Rng;
pub use hint::Hint;
pub use holding::{HOLD_OUTPUT, WRITES_AT_ONCE};
pub use imported_limits::ImportedLimits;
pub use model::{Draw, Model};
pub use panic::{Checked, Finding, Panic};
pub use problem::{Problem, Program};
pub use replaced::Record;
pub use samples::{Case, NO_ANSWER, find_cases, find_problems};
pub use saved::{read_lines, read_text};
pub use settings::{Compare, Protocol, Settings, read_toml};
pub use site::{Language, ListedCrate, Site, name_in_code};
pub use sites::{Sites, merge_tables};
pub use tally::Tally;
pub use test_data::TestData;
pub use under_test::UnderTest;
pub use verdict::{Report, Verdict};
