//! The impls, types and constants that a cut has lost.

use super::comparison::Comparison;
use crate::shake::index::Kind;
use crate::shake::syntax::Sorts;
use crate::shake::syntax::impls::ImplHeader;
use crate::text::tokens::words;
use std::collections::{BTreeSet, HashSet};

/// Describes a trait's impl that should not have been cut, if there is one. No lint can show what
/// uses an impl such as `Drop`, so these two cases are faults without rustc's word:
///
/// - the impl is gone, although all that it names has stayed;
/// - a member is gone from the impl, although it is not gone from any trait.
pub fn wrongly_lost_impl(cut: &Comparison) -> Option<String> {
    let before = cut.before;
    let lost_types = lost_types(cut);
    let mut lost_from_traits = HashSet::new();
    for id in cut.lost() {
        if let Kind::Member { owner } = before[id].kind
            && let Kind::Trait = before[owner].kind
        {
            lost_from_traits.insert(&before[id].name);
        }
    }

    for id in cut.lost() {
        let node = &before[id];
        if node.is_conditional || cut.is_lost(before.unit_root_of(id)) {
            continue;
        }
        let damaged = match node.kind {
            Kind::Impl if words(node.tokens.clone()).is_disjoint(&lost_types) => id,
            Kind::Member { owner }
                if !cut.is_lost(owner) && !lost_from_traits.contains(&node.name) =>
            {
                owner
            }
            _ => continue,
        };
        if let Some(ImplHeader { implemented: Some(name), self_type, .. }) =
            before.impl_header(damaged)
        {
            let (name, self_type) = (name.whole(), self_type.whole());
            return Some(format!(
                "the impl of `{name}` for `{self_type}` was cut, or a part of it"
            ));
        }
    }
    None
}

/// The names of the types and traits that were cut.
pub fn lost_types(cut: &Comparison) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for id in cut.lost() {
        let node = &cut.before[id];
        let may_be_type = match &node.kind {
            // The `B` of `use A as B;` may be a type that no other node is named after.
            Kind::Import(path) => path.last() != node.name.as_ref(),
            Kind::Member { .. } => false,
            _ => node.sorts.overlaps(Sorts::TYPE),
        };
        if may_be_type {
            names.extend(node.name.clone());
        }
    }
    names
}

/// The names that a pattern may have meant before the cut, and may no longer mean. A constant or a
/// variant counts even if it has stayed, because a glob that led to it may be gone.
pub fn endangered_constants(cut: &Comparison) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for id in cut.before.ids() {
        let node = &cut.before[id];
        if let Kind::Type { variants } = &node.kind {
            names.extend(variants.iter().cloned());
        }
        let is_endangered = match node.kind {
            Kind::Import(_) => cut.is_lost(id),
            Kind::Member { .. } => false,
            _ => node.sorts.overlaps(Sorts::CONSTANT),
        };
        if is_endangered {
            names.extend(node.name.clone());
        }
    }
    names
}
