//! The edits that take the dead nodes out of the text.

use super::index::{Id, Index, Kind};
use crate::merge::Change;
use crate::text::source::Source;
use crate::text::tokens::range_of;
use anyhow::Result;

pub fn of(source: &Source, index: &Index, is_live: impl Fn(Id) -> bool) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for id in index.ids().filter(|&id| is_live(index[id].parent)) {
        let (node, Some(range)) = (&index[id], index[id].range.clone()) else { continue };
        let is_removed = match node.kind {
            Kind::Use if is_live(id) && !node.children.iter().all(|&leaf| is_live(leaf)) => {
                let tree = syn::parse2::<syn::ItemUse>(node.tokens.clone())?.tree;
                let kept = pruned(&tree, &mut node.children.iter().map(|&leaf| is_live(leaf)));
                changes.extend(kept.map(|kept| (range_of(&tree), kept)));
                false
            }
            _ if is_live(id) || index.unit_roots[node.unit] == id => false,
            Kind::Import(_) | Kind::Glob(_) => !matches!(index[node.parent].kind, Kind::Use),
            // A macro that is only imported still needs one rule.
            Kind::Rule => {
                let rules = &index[node.parent].children;
                let length = |&&rule: &&Id| index[rule].range.as_ref().map(|range| range.len());
                rules.iter().any(|&rule| is_live(rule))
                    || rules.iter().min_by_key(length) != Some(&id)
            }
            _ => true,
        };
        if is_removed {
            let removal = source.removal(range);
            changes.push((removal.range, removal.replacement.text));
        }
    }
    Ok(changes)
}

/// `tree` with only the leaves for which `kept` yields true.
fn pruned(tree: &syn::UseTree, kept: &mut impl Iterator<Item = bool>) -> Option<String> {
    match tree {
        syn::UseTree::Path(path) => Some(format!("{}::{}", path.ident, pruned(&path.tree, kept)?)),
        syn::UseTree::Group(group) => {
            let parts: Vec<String> =
                group.items.iter().filter_map(|part| pruned(part, kept)).collect();
            match parts.as_slice() {
                [] => None,
                [only] if only != "self" && !only.starts_with("self ") => Some(only.clone()),
                _ => Some(format!("{{{}}}", parts.join(", "))),
            }
        }
        leaf => kept.next()?.then(|| quote::ToTokens::to_token_stream(leaf).to_string()),
    }
}
