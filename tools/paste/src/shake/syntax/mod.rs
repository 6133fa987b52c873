//! Reading tokens. Every step of the cut uses this folder, and the folder uses none of them.
//!
//! A parser such as `syn` cannot read the body of a macro, where much of a library is written. So
//! these files work on tokens, and answer only the questions that the cut has.

pub mod impls;
pub mod items;
pub mod mentions;
pub mod paths;
pub mod pieces;
mod sorts;

pub use sorts::Sorts;
