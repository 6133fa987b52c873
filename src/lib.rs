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

mod fast;
mod grid;
mod io;

pub use fast::memo::Memo;
pub use fast::padded::Padded;
pub use fast::text::{ShortText, Text};
pub use grid::Grid;
pub use io::error::{Error, Result};
pub use io::expect::{expect, Expect};
pub use io::input::Input;
pub use io::output::Output;
pub use io::print::Print;
pub use io::run::{run, run_on};
