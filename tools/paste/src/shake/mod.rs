//! Cutting the libraries down to what the solution can reach.
//!
//! There are no types to go by, so every doubt keeps code. Paths are resolved through modules and
//! imports; a method stays if any live code calls one of its name; an `impl` stays if its trait
//! and its type do. Impls of foreign traits stay whole, which keeps `Drop` and every override.

mod advice;
mod index;
mod live;
mod mentions;
mod outline;
mod resolve;

pub use advice::{LINTS, advice};

use crate::merge::{Bundle, Library};
use crate::text::source::{Edit, Source};
use crate::text::tokens::range_of;
use anyhow::Result;
use index::{Id, Index, Kind};
use std::collections::BTreeSet;

struct Shaken {
    /// `None` for a library of which nothing is used.
    pub libraries: Vec<Option<Source>>,
    pub item_sizes: Vec<(String, usize)>,
}

pub struct Unit<'a> {
    pub module: &'a str,
    pub source: &'a Source,
    /// The modules of the libraries that it depends on, directly or not.
    pub reach: &'a BTreeSet<String>,
}

/// Cuts what the solution cannot reach.
pub fn cut(bundle: &mut Bundle) -> Result<()> {
    let units = bundle.libraries.iter().map(|each| Unit {
        module: &each.module,
        source: &each.source,
        reach: &each.reach,
    });
    let shaken = shake(&bundle.solution, &units.collect::<Vec<_>>())?;
    let pairs = bundle.libraries.drain(..).zip(shaken.libraries);
    bundle.libraries = pairs
        .filter_map(|(library, source)| Some(Library { source: source?, ..library }))
        .collect();
    bundle.item_sizes = shaken.item_sizes;
    Ok(())
}

fn shake(solution: &Source, libraries: &[Unit]) -> Result<Shaken> {
    let index = Index::build(solution, libraries)?;
    // A call can only be to a method of the caller's own crate or of one that it depends on.
    let reached_by = |caller: usize| {
        let is_reached = |&unit: &usize| {
            caller == 0
                || unit == caller
                || libraries[caller - 1].reach.contains(libraries[unit - 1].module)
        };
        (1..=libraries.len()).filter(is_reached).collect()
    };
    let live = live::find(&index, (0..=libraries.len()).map(reached_by).collect());
    let cut = |(unit, library): (usize, &Unit)| {
        live[index.unit_roots[unit]].then(|| without_dead(library.source, unit, &index, &live))
    };
    let is_listed = |&id: &Id| live[id] && index[id].unit > 0 && !index[id].label.is_empty();
    let sized = |id: Id| {
        (
            format!("{}: {}", libraries[index[id].unit - 1].module, index[id].label),
            index[id].range.len(),
        )
    };
    Ok(Shaken {
        libraries: (1..).zip(libraries).map(cut).collect(),
        item_sizes: index.ids().filter(is_listed).map(sized).collect(),
    })
}

fn without_dead(source: &Source, unit: usize, index: &Index, live: &[bool]) -> Source {
    let is_import = |id: Id| matches!(index[id].kind, Kind::Import(_) | Kind::Glob(_));
    let dead = index.ids().filter(|&id| index[id].unit == unit && !live[id] && !is_import(id));
    let mut edits: Vec<Edit> = dead.map(|id| source.removal(index[id].range.clone())).collect();
    for (item, leaves) in index
        .uses
        .iter()
        .filter(|(_, leaves)| leaves.first().is_some_and(|&id| index[id].unit == unit))
    {
        if leaves.iter().all(|&leaf| live[leaf]) {
            continue;
        }
        edits.push(match pruned(&item.tree, &mut leaves.iter().map(|&leaf| live[leaf])) {
            Some(tree) => Edit::replace(range_of(&item.tree), &tree),
            None => source.removal(range_of(item)),
        });
    }
    source.edited(edits)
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

#[cfg(test)]
mod tests;
