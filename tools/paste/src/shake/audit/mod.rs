//! Step 6: checking that the cut program is still the same program.
//!
//! Most wrong cuts do not compile. The audit looks for the others:
//!
//! - An impl is gone, such as that of `Drop`. `lost` finds these.
//! - A constant is gone, so the pattern `WALL` has become a variable that matches anything. rustc's
//!   lint `non_snake_case` shows such a variable.
//! - A method is gone, so a call goes to another method of the same name. `suspects` lists what may
//!   have gone so. Each suspect is marked `#[deprecated]` in the uncut program, and rustc then says
//!   whether code that stayed uses one.
//!
//! The audit compares words and follows no path, so that it does not repeat a mistake of the cut.

mod comparison;
mod lost;
mod suspects;

use super::index::{self, Index, Kind};
use super::mark::Reach;
use crate::merge::Linted;
use crate::rustc::{self, english};
use crate::text::source::Edit;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use comparison::{Comparison, Key};
use std::collections::{BTreeSet, HashSet};

/// What rustc is to report when it compiles the final cut.
pub const AUDIT_LINTS: &[&str] = &["non_snake_case"];

/// The note in the `#[deprecated]` of a suspect.
const MARK: &str = "cut by cargo paste";

/// Describes how the program `after` differs in meaning from `before`, if it is found to.
///
/// `reach` and `diagnostics` are those of the cut program. `lint_uncut` has rustc report some lints
/// on the uncut program with some changes. It is called only if there is a suspicion.
pub fn find_difference(
    before: &Index,
    after: &Index,
    reach: &Reach,
    diagnostics: &[Diagnostic],
    lint_uncut: impl FnOnce(&[Edit], &[&str]) -> Result<Linted>,
) -> Result<Option<String>> {
    let cut = Comparison::new(before, after);
    if let Some(fault) = lost::wrongly_lost_impl(&cut) {
        return Ok(Some(fault));
    }
    let suspects = suspects::starts(&cut, reach, &unused_names(diagnostics));
    let suspect_variables = &capitalised_variables(diagnostics) & &lost::endangered_constants(&cut);
    if suspects.is_empty() && suspect_variables.is_empty() {
        return Ok(None);
    }

    let mark = |at| Edit::insert(at, &format!("#[deprecated(note = {MARK:?})] "));
    let marks = Vec::from_iter(suspects.into_iter().map(mark));
    let uncut = lint_uncut(&marks, &["non_snake_case", "deprecated"])?;
    // After an error, rustc does not get as far as the lint on variables.
    if uncut.first_error().is_none() {
        let old_variables = capitalised_variables(&uncut.diagnostics);
        if let Some(name) = suspect_variables.difference(&old_variables).next() {
            return Ok(Some(format!("the pattern `{name}` has become a variable")));
        }
    }
    use_of_a_suspect(&uncut, &cut.kept_keys)
}

/// The names of the items and imports that rustc calls unused.
fn unused_names(diagnostics: &[Diagnostic]) -> BTreeSet<String> {
    let is_unused = |it| rustc::is_from(it, "dead_code") || rustc::is_from(it, "unused_imports");
    diagnostics.iter().filter(|&it| is_unused(it)).flat_map(rustc::highlighted_words).collect()
}

/// The variables whose names look like those of constants.
fn capitalised_variables(diagnostics: &[Diagnostic]) -> BTreeSet<String> {
    let reports = diagnostics.iter().filter(|it| english::is_about_the_case_of_a_variable(it));
    reports.flat_map(rustc::highlighted_words).collect()
}

/// Describes the first use of a marked suspect by a function or constant that has stayed.
fn use_of_a_suspect(uncut: &Linted, kept_keys: &HashSet<Key>) -> Result<Option<String>> {
    // The marks have moved the bytes, so the index of the unmarked program does not fit.
    let index = index::build(&uncut.joined)?;
    let keys = comparison::keys(&index);
    let holds = |id, byte| {
        let node = &index[id];
        matches!(node.kind, Kind::Value | Kind::Member { .. })
            && node.range.as_ref().is_some_and(|range| range.contains(&byte))
    };
    let is_in_kept_code = |span| {
        let Some(outermost_call) = rustc::in_file(span).last() else { return false };
        let byte = outermost_call.byte_start as usize;
        index.ids().any(|id| holds(id, byte) && kept_keys.contains(&keys[id]))
    };
    for diagnostic in &uncut.diagnostics {
        if let Some(used) = english::deprecation(diagnostic)
            && used.note == MARK
            && diagnostic.spans.iter().any(is_in_kept_code)
        {
            return Ok(Some(format!("`{}` is used, but was cut", used.path)));
        }
    }
    Ok(None)
}
