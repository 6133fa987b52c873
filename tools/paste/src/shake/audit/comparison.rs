//! Telling which nodes of the uncut program are still in the cut one.

use crate::shake::index::{Id, Index, Kind, PerNode};
use crate::text::tokens::words;
use std::collections::HashSet;

/// Names a node by its place in the tree, such as "the function `f` of the module `a`". Unlike an
/// [`Id`], a node's key is the same before and after a cut.
pub type Key = String;

pub fn keys(index: &Index) -> PerNode<Key> {
    let mut keys = index.per_node(Key::default());
    for id in index.ids().filter(|&id| id != Id::ROOT) {
        let node = &index[id];
        let parent = &keys[node.parent];
        keys[id] = match node.kind {
            // These only hold or make items, and so share the key of their parent.
            Kind::Use | Kind::Call(_) | Kind::Piece | Kind::Rule => parent.clone(),
            Kind::Impl => format!("{parent}/{:?}", words(node.tokens.clone())),
            _ => format!("{parent}/{:?} {:?}", node.sorts, node.name),
        };
    }
    keys
}

/// A program before and after the cut.
pub struct Comparison<'a> {
    pub before: &'a Index,
    pub after: &'a Index,
    pub keys_before: PerNode<Key>,
    pub keys_after: PerNode<Key>,
    /// All of `keys_after`.
    pub kept_keys: HashSet<Key>,
}

impl<'a> Comparison<'a> {
    pub fn new(before: &'a Index, after: &'a Index) -> Comparison<'a> {
        let keys_after = keys(after);
        let kept_keys = after.ids().map(|id| keys_after[id].clone()).collect();
        Comparison { before, after, keys_before: keys(before), keys_after, kept_keys }
    }

    /// Whether the node `id` of the uncut program was cut.
    pub fn is_lost(&self, id: Id) -> bool {
        !self.kept_keys.contains(&self.keys_before[id])
    }

    /// The nodes of the uncut program that were cut.
    pub fn lost(&self) -> impl Iterator<Item = Id> {
        self.before.ids().filter(|&id| self.is_lost(id))
    }
}
