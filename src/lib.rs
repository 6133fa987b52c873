//! Fast input and output for solutions, one-line errors, and a grid.
//!
//! `#[macro_use] extern crate cplib;` gives a solution [`input!`], [`println!`] and [`dbg!`].
//! [`run`] gives it a still faster reader and writer, and errors that name the line of the input.
//! docs/lib.md has an example of each.
//!
//! This code is pasted into judges, so it keeps to Rust 1.75 and builds under editions 2021 and 2024.

// The lint is on each module, so that a helper added beside them needs no docs.
#[warn(missing_docs)]
mod fast;
#[warn(missing_docs)]
mod grid;
#[warn(missing_docs)]
mod io;
#[macro_use]
#[warn(missing_docs)]
mod macros;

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
pub use io::stdin::{is_stdin_empty, read_line};

// What the macros call.
#[doc(hidden)]
pub use io::{stdin::lock as __reader, stdout::print as __print};
#[doc(hidden)]
pub use proconio as __proconio;

// Add your own modules at the end of this file, such as `pub mod gcd;` for `src/gcd.rs`. Releases
// never change the next line or add one after it, so an upgrade merges without a conflict.
pub use io::run::{run, run_on};
