//! What the solutions share: checked streaming input, buffered output, one-line errors and a grid.
//!
//! ```
//! use cplib::{expect, Input, Output, Result};
//! use proconio::input;
//!
//! fn solve(input: &mut Input, output: &Output) -> Result {
//!     input! { from input, a: with expect::<i64>("a number"), b: with expect::<i64>("a number") }
//!     output.line(("sum: ", a? + b?));
//!     Ok(())
//! }
//!
//! // A solution's `main` is `cplib::run(solve)`.
//! assert_eq!(cplib::run_on("1 2".as_bytes(), solve).0, "sum: 3\n");
//! ```
//!
//! This code is pasted into judges, so it keeps to Rust 1.75 and builds under editions 2021 and 2024.

#![warn(missing_docs)]

mod decode;
mod error;
mod grid;
mod input;
mod marker;
mod memo;
mod output;
mod print;
mod run;
mod scan;
mod text;

pub use error::{Error, Result};
pub use grid::Grid;
pub use input::Input;
pub use marker::{expect, Expect};
pub use memo::Memo;
pub use output::Output;
pub use print::{Padded, Print};
pub use run::{run, run_on};
pub use text::{ShortText, Text};
