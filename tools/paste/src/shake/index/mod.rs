//! Step 1: listing every part of the program that can stay or go.
//!
//! Each such part is a [`Node`], and the [`Index`] holds them all as a tree. `read` makes the nodes.
//! It expands the macros that make items, so an item has a node whether it is written out or not.

mod node;
mod read;
mod table;

pub use node::{Call, Id, Kind, Node, PerNode};
pub use read::build;
pub use table::Index;
