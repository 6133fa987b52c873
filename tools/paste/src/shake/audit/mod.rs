//! A net under the cut. It compares the program before and after by its words, follows no path, and
//! leaves the verdict on a suspicion to rustc.

mod suspects;

use super::advice::{DEAD_CODE, UNUSED_IMPORTS};
use super::index::{Id, Index, Kind, Program};
use crate::merge::{Bundle, Change, Linted};
use crate::rustc::{self, english};
use crate::text::tokens::words;
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::collections::{BTreeSet, HashSet};

/// It points at each name in a pattern that binds, and looks like a constant.
pub const BINDINGS: &str = "non_snake_case";
const DEPRECATED: &str = "deprecated";
const MARK: &str = "cut by cargo paste";

/// For the compilation of the final cut.
pub const AUDIT_LINTS: &[&str] = &[BINDINGS];

/// Says how `cut` differs in meaning from `uncut`, if it is found to. `diagnostics` are rustc's on
/// the cut code. rustc is called only if there is a suspicion.
pub fn audit(uncut: &Bundle, cut: &Bundle, diagnostics: &[Diagnostic]) -> Result<Option<String>> {
    if cut.libraries.is_empty() {
        return Ok(None);
    }
    let ((old_text, old_places), (new_text, new_places)) = (uncut.joined(), cut.joined());
    let lint = |marks: &[Change], lints: &[&str]| {
        let mut marked = uncut.clone();
        marked.setup = cut.setup.clone();
        marked.edit(&old_places, marks);
        marked.lint(lints)
    };
    let before = Program { source: &old_text, places: &old_places };
    let after = Program { source: &new_text, places: &new_places };
    compare([&before, &after], &super::reach(cut), diagnostics, lint)
}

/// `lint` compiles the first of `programs` with some changes.
pub(super) fn compare(
    programs: [&Program; 2],
    reach: &[Vec<usize>],
    diagnostics: &[Diagnostic],
    lint: impl FnOnce(&[Change], &[&str]) -> Result<Linted>,
) -> Result<Option<String>> {
    let (before, after) = (Index::build(programs[0])?, Index::build(programs[1])?);
    let cut = Cut::new(&before, &after);
    if let Some(fault) = suspects::lost_impl(&cut) {
        return Ok(Some(fault));
    }
    let vouched = pointed_at(diagnostics, &[DEAD_CODE, UNUSED_IMPORTS]);
    let marks = suspects::still_named(&cut, reach, &vouched);
    let bindings = &pointed_at(diagnostics, &[BINDINGS]) & &suspects::lost_constants(&cut);
    if marks.is_empty() && bindings.is_empty() {
        return Ok(None);
    }
    let mark = |at: usize| (at..at, format!("#[deprecated(note = {MARK:?})] "));
    let linted = lint(&Vec::from_iter(marks.into_iter().map(mark)), &[BINDINGS, DEPRECATED])?;
    let old_bindings = pointed_at(&linted.diagnostics, &[BINDINGS]);
    // After an error, rustc does not get as far as that lint.
    let new_binding = bindings.difference(&old_bindings).next();
    if let Some(name) = new_binding.filter(|_| linted.first_error().is_none()) {
        return Ok(Some(format!("the pattern `{name}` has become a variable")));
    }
    use_of_marked(&linted, &cut.new_keys)
}

/// The two programs, with a key for each item that is the same in both.
struct Cut<'a> {
    before: &'a Index,
    after: &'a Index,
    old_keys: Vec<String>,
    new_keys: HashSet<String>,
}

impl<'a> Cut<'a> {
    fn new(before: &'a Index, after: &'a Index) -> Cut<'a> {
        Cut { before, after, old_keys: keys(before), new_keys: keys(after).into_iter().collect() }
    }

    fn is_lost(&self, id: Id) -> bool {
        !self.new_keys.contains(&self.old_keys[id])
    }

    fn lost(&self) -> impl Iterator<Item = Id> {
        self.before.ids().filter(|&id| self.is_lost(id))
    }
}

/// What only holds or makes items has the key of its parent.
fn keys(index: &Index) -> Vec<String> {
    let mut keys = vec![String::new(); index.ids().len()];
    for id in index.ids().skip(1) {
        let node = &index[id];
        let own = match node.kind {
            Kind::Use | Kind::Call(_) | Kind::Piece | Kind::Rule => String::new(),
            Kind::Impl => format!("/{:?}", words(node.tokens.clone())),
            _ => format!("/{} {}", node.sorts, node.name),
        };
        keys[id] = keys[node.parent].clone() + &own;
    }
    keys
}

/// The words that any of `lints` points at.
fn pointed_at(diagnostics: &[Diagnostic], lints: &[&str]) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for diagnostic in diagnostics {
        let is_wanted = lints.iter().any(|lint| rustc::is_from(diagnostic, lint));
        if is_wanted && !english::is_about_the_case_of_an_item(diagnostic) {
            found.extend(rustc::highlighted_words(diagnostic));
        }
    }
    found
}

/// What rustc says of a marked item, if a function or constant that has stayed uses one.
fn use_of_marked(linted: &Linted, kept: &HashSet<String>) -> Result<Option<String>> {
    let index = Index::build(&Program { source: &linted.joined, places: &linted.places })?;
    let keys = keys(&index);
    let is_in_kept_code = |span: &DiagnosticSpan| {
        let Some(call) = rustc::in_file(span).last() else { return false };
        let at = call.byte_start as usize;
        index.ids().any(|id| {
            matches!(index[id].kind, Kind::Value | Kind::Member { .. })
                && index[id].range.as_ref().is_some_and(|range| range.contains(&at))
                && kept.contains(&keys[id])
        })
    };
    for diagnostic in &linted.diagnostics {
        if let Some(used) = english::deprecation(diagnostic)
            && used.note == MARK
            && diagnostic.spans.iter().any(is_in_kept_code)
        {
            return Ok(Some(format!("`{}` is used, but was cut", used.path)));
        }
    }
    Ok(None)
}
