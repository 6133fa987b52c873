//! Step 4: the changes that take the unmarked nodes out of the text.

use super::index::{Id, Index, Kind, Node};
use super::mark::Facts;
use crate::text::source::{Edit, Source};
use crate::text::tokens::range_of;
use anyhow::Result;
use quote::ToTokens;
use syn::UseTree;

/// `source` is the text that `index` was built from.
pub fn changes(source: &Source, index: &Index, marks: &Facts) -> Result<Vec<Edit>> {
    let mut changes = Vec::new();
    for id in index.ids() {
        let node = &index[id];
        let Some(range) = node.range.clone() else { continue };
        if !marks.stays(node.parent) {
            // The node goes with its parent's text.
            continue;
        }
        if marks.stays(id) {
            if let Kind::Use = node.kind {
                changes.extend(pruned_use(node, marks)?);
            }
        } else if is_removed_alone(index, id, marks) {
            changes.push(source.removal(range));
        }
    }
    Ok(changes)
}

/// Whether the text of the unmarked node `id` is to be removed by a change of its own.
fn is_removed_alone(index: &Index, id: Id, marks: &Facts) -> bool {
    let parent = &index[index[id].parent];
    match index[id].kind {
        // An unused library is taken out of the bundle as a whole.
        Kind::Module => index.unit_root_of(id) != id,
        // A leaf goes when its statement is written anew. An `extern crate` is no leaf.
        Kind::Import(_) | Kind::Glob(_) => !matches!(parent.kind, Kind::Use),
        // A macro that is imported and never called still needs one rule. It keeps its shortest.
        Kind::Rule => {
            let rules = &parent.children;
            let length = |rule: &&Id| index[**rule].range.as_ref().map(ExactSizeIterator::len);
            let is_called = rules.iter().any(|&rule| marks.stays(rule));
            is_called || rules.iter().min_by_key(length) != Some(&id)
        }
        _ => true,
    }
}

/// The change that takes the unmarked leaves out of the `use` `statement`, if it has any.
fn pruned_use(statement: &Node, marks: &Facts) -> Result<Option<Edit>> {
    let stays: Vec<bool> = statement.children.iter().map(|&leaf| marks.stays(leaf)).collect();
    if !stays.contains(&false) {
        return Ok(None);
    }
    let tree = syn::parse2::<syn::ItemUse>(statement.tokens.clone())?.tree;
    Ok(pruned(&tree, &mut stays.into_iter()).map(|text| Edit::replace(range_of(&tree), &text)))
}

/// The text of `tree` with only some of its leaves, or `None` if no leaf is left. `stays` has one
/// answer for each leaf, in order.
fn pruned(tree: &UseTree, stays: &mut impl Iterator<Item = bool>) -> Option<String> {
    match tree {
        UseTree::Path(path) => Some(format!("{}::{}", path.ident, pruned(&path.tree, stays)?)),
        UseTree::Group(group) => {
            let parts: Vec<String> =
                group.items.iter().filter_map(|part| pruned(part, stays)).collect();
            match parts.as_slice() {
                [] => None,
                // `a::{b}` becomes `a::b`, but `a::{self}` needs its braces.
                [only] if only != "self" && !only.starts_with("self ") => Some(only.clone()),
                _ => Some(format!("{{{}}}", parts.join(", "))),
            }
        }
        leaf if stays.next()? => Some(leaf.to_token_stream().to_string()),
        _ => None,
    }
}
