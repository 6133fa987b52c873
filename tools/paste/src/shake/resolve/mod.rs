//! Step 2: finding out what names refer to.
//!
//! - `resolver` follows one path through modules, imports and globs.
//! - `block` follows all the paths of one item's code, and those of the macros that it calls.
//! - `impls` finds the types and traits that each `impl` is about.
//!
//! Where it is not plain which of several things a name stands for, the name refers to them all.

pub mod block;
pub mod impls;
mod resolver;

pub use resolver::{FOREIGN_NAME, Resolver};
