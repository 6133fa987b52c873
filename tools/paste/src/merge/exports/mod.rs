//! Keeping a library's `#[macro_export]` macros inside its module.
//!
//! With the attribute, a macro would land at the top of the paste and clash with the solution's
//! imports. Relocating takes the attribute off, and this module gives the macro its path again,
//! in one of two ways. Both import the macro from a module that holds nothing else, because an
//! import beside the definition would also take a function of the same name.
//!
//! - Most macros *move* to the module `exported_macros`, at the top of the library. That is the
//!   shorter text, but it puts the macro in scope in the whole library.
//! - A macro *stays* where it is if that would hide another macro, or if a macro defines it. A chain
//!   of imports then leads from there to the top of the library.

mod find;

pub use find::{Export, Form, find};

use super::Unit;
use super::plan::Plan;
use crate::text::source::{Edit, Source};
use crate::text::tokens::Tokens;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const MODULE: &str = "exported_macros";

/// Adds the edits for the exports of `member` to `edits`, which relocate that crate.
pub fn localise(plan: &Plan, member: Unit, edits: &mut Vec<Edit>) -> Result<()> {
    let source = &plan.crates[member].source;
    let mut moved = Source::default();
    let mut names_by_conditions: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for export in &plan.exports[member] {
        match &export.form {
            Form::Written { item, outer_conditions }
                if !export.can_stay || !plan.has_rival(member, &export.name) =>
            {
                moved.push(&outer_conditions.as_str().into());
                moved.push(&take(source, item, edits));
                names_by_conditions.entry(&export.conditions).or_default().insert(&export.name);
            }
            _ if export.can_stay => edits.extend(chain_of_imports(source, export)),
            // No import can reach such a macro, so `unkept` refuses a call from another crate.
            _ => {}
        }
    }
    if names_by_conditions.is_empty() {
        return Ok(());
    }
    let mut closing = String::from("}\n");
    for (conditions, names) in names_by_conditions {
        let names = Vec::from_iter(names).join(", ");
        moved.push(&format!("{conditions}pub(in crate) use {{{names}}};\n").as_str().into());
        closing += &format!("{conditions}pub(in crate) use self::{MODULE}::{{{names}}};\n");
    }
    let top = Tokens::new(source.tokens()?).inner_attributes_end().unwrap_or(0);
    let replacement = moved.wrapped(&format!("\n#[macro_use]\nmod {MODULE} {{"), &closing);
    edits.push(Edit { range: top..top, replacement });
    Ok(())
}

/// Removes `item` from `source`, and returns its text with the `edits` that were meant for it.
fn take(source: &Source, item: &Range<usize>, edits: &mut Vec<Edit>) -> Source {
    // The removal of a first attribute starts in the indentation before the item.
    let is_inside = |edit: &mut Edit| item.start < edit.range.end && edit.range.start < item.end;
    let mut own: Vec<Edit> = edits.extract_if(.., is_inside).collect();
    own.push(Edit::replace(0..item.start, ""));
    own.push(Edit::replace(item.end..source.text.len(), "\n"));
    edits.push(source.removal(item.clone()));
    source.edited(own)
}

/// Imports the macro in a new module just after it, and passes that module up to the library's top,
/// one level at a time, because the modules on the way may be private.
fn chain_of_imports(source: &Source, export: &Export) -> Vec<Edit> {
    let Export { name, conditions, .. } = export;
    let relay = format!("exported_{}", name.trim_start_matches("r#"));
    let line = |at, item| Edit::insert(at, &format!("\n{conditions}pub(in crate) {item}\n"));
    let mut edits = vec![line(export.end, format!("mod {relay} {{ pub(in crate) use {name}; }}"))];
    for module in &export.modules {
        edits.push(line(module.end, format!("use self::{}::{relay};", module.name)));
    }
    edits.push(line(source.text.len(), format!("use self::{relay}::{name};")));
    edits
}
