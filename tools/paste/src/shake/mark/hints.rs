//! What rustc has said about the program, and how far it can be trusted.

use crate::shake::index::{Id, Node};
use std::collections::HashSet;

/// The first cut has no hints. The second gets them from rustc's lints.
#[derive(Default)]
pub struct Hints {
    /// The imports, rules of macros and methods that nothing uses.
    pub unused: HashSet<Id>,
    /// The functions that rustc found to be used.
    pub used: HashSet<Id>,
}

/// How much rustc saw of some code when it gave its hints.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sight {
    /// No hint holds for the code, because the judge's `cfg`s may change it.
    Unseen,
    /// rustc resolved the code's names, so the code needs no import or rule that is called unused.
    /// But it may call a method that is called unused: rustc does not count calls in dead code.
    NamesResolved,
    /// rustc found the code to be used, and so counted its calls too.
    CallsCounted,
}

impl Hints {
    pub fn sight_of(&self, id: Id, node: &Node) -> Sight {
        if node.is_conditional || self.unused.is_empty() {
            Sight::Unseen
        } else if self.used.contains(&id) {
            Sight::CallsCounted
        } else {
            Sight::NamesResolved
        }
    }
}
