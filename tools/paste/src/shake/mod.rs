//! Cutting the libraries down to what the solution can reach.
//!
//! `index` lists the items, expanding the macros that make some. `resolve` and `block` follow paths,
//! `live` marks what stays, and `removals` writes the edits. There are no types to go by, so every
//! doubt keeps code. `advice` cuts again with rustc's help, and `audit` looks for a wrong cut.

mod advice;
mod audit;
mod block;
mod expand;
mod facts;
mod header;
mod index;
mod items;
mod live;
mod mentions;
mod pieces;
mod removals;
mod resolve;

pub use advice::{LINTS, advice};
pub use audit::{AUDIT_LINTS, audit};

use crate::merge::Bundle;
use anyhow::Result;
use index::{Id, Index, Kind, Program};
use live::{Cause, Hints};

/// Cuts what the solution cannot reach.
pub fn cut(bundle: &mut Bundle) -> Result<()> {
    if bundle.libraries.is_empty() {
        return Ok(());
    }
    let (joined, places) = bundle.joined();
    let index = Index::build(&Program { source: &joined, places: &places })?;
    let causes = live::find(&index, &reach(bundle), &Hints::default());
    let is_live = |id: Id| causes[id].is_some();
    let sized = |id: Id| {
        let library = &bundle.libraries[index[id].unit.checked_sub(1)?];
        Some((
            format!("{}: {}", library.module, label(&index, id)?),
            index[id].range.as_ref()?.len(),
        ))
    };
    bundle.item_sizes = index.ids().filter(|&id| is_live(id)).filter_map(sized).collect();
    bundle.edit(&places, &removals::of(&joined, &index, is_live)?);
    let mut roots = index.unit_roots[1..].iter();
    bundle.libraries.retain(|_| roots.next().is_some_and(|&root| is_live(root)));
    Ok(())
}

/// The byte of the solution at which a chain of uses that keeps the library `module` starts.
pub fn kept_by(bundle: &Bundle, module: &str) -> Result<Option<usize>> {
    let (joined, places) = bundle.joined();
    let index = Index::build(&Program { source: &joined, places: &places })?;
    let causes = live::find(&index, &reach(bundle), &Hints::default());
    let root = index.unit_roots[1..].iter().find(|&&root| index[root].name == module);
    let place = |cause: &Cause| cause.byte_range().start;
    Ok(root.and_then(|&root| causes[root].as_ref()).map(place))
}

/// A call can only be to a method of the caller's own crate or of one that it depends on.
fn reach(bundle: &Bundle) -> Vec<Vec<usize>> {
    let units = || (1..).zip(&bundle.libraries);
    let of_library = bundle.libraries.iter().map(|caller| {
        let is_reached =
            |module: &String| *module == caller.module || caller.reach.contains(module);
        units().filter(|(_, library)| is_reached(&library.module)).map(|(unit, _)| unit).collect()
    });
    [Vec::from_iter(0..=bundle.libraries.len())].into_iter().chain(of_library).collect()
}

/// What a report on sizes calls an item, if it lists it.
fn label(index: &Index, id: Id) -> Option<String> {
    let name = Some(index[id].name.clone()).filter(|name| !name.is_empty())?;
    match index[id].kind {
        Kind::Value | Kind::Type { .. } | Kind::Alias | Kind::Macro | Kind::Call(_) => Some(name),
        Kind::Member { owner } => Some(format!("{}::{name}", header::title(index, owner))),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
