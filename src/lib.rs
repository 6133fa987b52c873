//! Fast, checked input and output for solutions, one-line errors, and a grid.
//!
//! ```
//! use cplib::{Input, Output, Result};
//!
//! fn solve(input: &mut Input, output: &Output) -> Result {
//!     let n: usize = input.read()?;
//!     let mut values: Vec<i64> = input.read_n(n)?;
//!     values.sort();
//!     output.line(&values);
//!     Ok(())
//! }
//!
//! // A solution's `main` is `cplib::run(solve)`.
//! assert_eq!(cplib::run_on("3\n5 -1 2".as_bytes(), solve).0, "-1 2 5\n");
//! ```
//!
//! This code is pasted into judges, so it keeps to Rust 1.75 and builds under editions 2021 and 2024.

// The lint is on each module, so that a helper added beside them needs no docs.
#[warn(missing_docs)]
mod fast;
#[warn(missing_docs)]
mod grid;
#[warn(missing_docs)]
mod io;

pub use fast::memo::Memo;
pub use fast::padded::Padded;
pub use fast::text::{ShortText, Text};
pub use grid::Grid;
pub use io::error::{Error, Result};
pub use io::expect::{expect, Expect};
pub use io::input::Input;
pub use io::output::Output;
pub use io::print::{Fixed, Print};
pub use io::read::FromInput;

// Add your own modules at the end of this file, such as `pub mod gcd;` for `src/gcd.rs`. Releases
// never change the next line or add one after it, so an upgrade merges without a conflict.
pub use io::run::{run, run_on};
