//! Bringing code of editions 2021 and 2024 to the one that the site compiles.
//!
//! Under edition 2021, rustc's migration lints find the places that the two read differently, and
//! `guards` finds those that the lints miss.

mod guards;

use super::{Bundle, Joined, Linted, Unit};
use crate::rustc;
use crate::text::source::Edit;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use guards::{Guards, Kept};
use std::collections::BTreeSet;

/// What a place that a lint finds needs.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// A rewrite that holds in both editions and in Rust 1.75. Without it, one would not compile.
    Portable,
    /// A rewrite for edition 2024, without which the code would not compile there.
    Rewrite,
    /// The code compiles in both editions, but the text names something that changes.
    Meaning(&'static str),
    /// Like `Meaning`, for the time of a drop. Only a `Drop` of the user's is likely to show it.
    DropOrder(&'static str),
    /// Edition 2024 denies the code unless the lint is allowed.
    Allowance,
}

/// All of `rust_2024_compatibility` but `unsafe_op_in_unsafe_fn`, which only ever warns.
const LINTS: [(&str, Need); 15] = [
    ("keyword_idents_2024", Need::Portable),
    (PATTERN, Need::Portable),
    ("rust_2024_guarded_string_incompatible_syntax", Need::Portable),
    ("deprecated_safe_2024", Need::Rewrite),
    ("impl_trait_overcaptures", Need::Rewrite),
    ("missing_unsafe_on_extern", Need::Rewrite),
    ("rust_2024_prelude_collisions", Need::Rewrite),
    ("unsafe_attr_outside_unsafe", Need::Rewrite),
    ("boxed_slice_into_iter", Need::Meaning("what this iterates over")),
    ("dependency_on_unit_never_type_fallback", Need::Meaning("the type that is inferred here")),
    ("never_type_fallback_flowing_into_unsafe", Need::Meaning("the type that is inferred here")),
    (EXPR_FRAGMENT, Need::Meaning("whether `expr` takes `_` and `const {}`")),
    ("if_let_rescope", Need::DropOrder("when this `if let` drops its temporary")),
    (TAIL_DROPS, Need::DropOrder("when the temporary of this last expression is dropped")),
    ("static_mut_refs", Need::Allowance),
];
const PATTERN: &str = "rust_2024_incompatible_pat";
const EXPR_FRAGMENT: &str = "edition_2024_expr_fragment_specifier";
const TAIL_DROPS: &str = "tail_expr_drop_order";

/// The changes that are left to make, and what rustc said of the bundle without them.
pub struct Move {
    pub linted: Linted,
    pub changes: Vec<Edit>,
    pub warnings: Vec<String>,
}

/// Plans the move to the bundle's edition. Usually one call of rustc serves both this and the
/// `other_lints` of a later step.
pub fn plan(bundle: &mut Bundle, other_lints: &[&str]) -> Result<Move> {
    let mut warnings = keep_guards(bundle)?;
    let own_lints = wanted_lints(bundle);
    let is_2024 = bundle.edition >= Edition::E2024;
    let is_native = is_2024 && bundle.edition_of(Unit::Solution) >= Edition::E2024;
    if !is_native {
        let whole = lint_with_dyn(bundle, Edition::E2021, &[&own_lints, other_lints].concat())?;
        if !(is_2024 && has_2024(bundle) && whole.first_error().is_some()) {
            return Ok(Planner::run(bundle, whole, warnings, Planner::follow_lint));
        }
        warnings.push("with a crate of edition 2024 in the file, the solution could not be checked for what that edition changes".to_owned());
    }

    // Some code builds only as edition 2024, so the rest has to move without that code.
    let older = bundle.without_2024().lint_as(Edition::E2021, &own_lints)?;
    let first = Planner::run(bundle, older, warnings, Planner::follow_lint);
    bundle.change(&first.linted.joined, &first.changes);
    let whole = lint_with_dyn(bundle, bundle.edition, other_lints)?;
    Ok(Planner::run(bundle, whole, first.warnings, Planner::follow_error))
}

/// Lints the bundle, once it has each `dyn` that code from before edition 2021 leaves out.
fn lint_with_dyn(bundle: &mut Bundle, edition: Edition, lints: &[&str]) -> Result<Linted> {
    let linted = bundle.lint_as(edition, lints)?;
    let errors = linted.diagnostics.iter().filter(|each| rustc::is_from(each, "E0782"));
    let spans = errors.filter_map(rustc::primary_span).filter(|span| rustc::is_in_file(span));
    let starts = BTreeSet::from_iter(spans.map(|span| span.byte_start as usize));
    if starts.is_empty() || bundle.units().all(|unit| bundle.written_in(unit) >= Edition::E2021) {
        return Ok(linted);
    }
    bundle
        .change(&linted.joined, &Vec::from_iter(starts.iter().map(|&at| Edit::insert(at, "dyn "))));
    bundle.lint_as(edition, lints)
}

fn has_2024(bundle: &Bundle) -> bool {
    bundle.units().any(|unit| bundle.edition_of(unit) >= Edition::E2024)
}

/// The lints about drops are slow, so rustc gets only those that can matter to this bundle.
fn wanted_lints(bundle: &Bundle) -> Vec<&'static str> {
    let meets_2024 = bundle.edition >= Edition::E2024 || has_2024(bundle);
    let has_own_drop = bundle.own_sources().any(|source| source.text.contains("Drop"));
    let mut lints = Vec::new();
    for (name, need) in LINTS {
        if need == Need::Portable || meets_2024 && (name != TAIL_DROPS || has_own_drop) {
            lints.push(name);
        }
    }
    lints
}

/// Rewrites the code that holds a guard for another time in the bundle's edition. Returns a warning
/// for each place where that is not possible.
fn keep_guards(bundle: &mut Bundle) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for unit in bundle.units() {
        let (source, from, to) = (bundle.source(unit), bundle.edition_of(unit), bundle.edition);
        if from == to {
            continue;
        }
        let guards = if bundle.is_own(unit) {
            Guards::of(bundle.own_sources())?
        } else {
            Guards::of([source].into_iter())?
        };
        let Kept { edits, changed } = guards.keep(source, to)?;
        for at in changed {
            warnings.push(format!(
                "{}: the file is edition {to}, not {from}, so this `if let` holds its borrow or lock through the `else`; take the value out with a `let` first",
                bundle.place(source, at)
            ));
        }
        bundle.source_mut(unit).edit(edits);
    }
    Ok(warnings)
}

struct Planner<'a> {
    bundle: &'a Bundle<'a>,
    joined: &'a Joined,
    /// This is a set because rustc suggests a macro's fix once for each call.
    fixes: BTreeSet<Fix>,
    warnings: Vec<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fix {
    start: usize,
    end: usize,
    text: String,
}

impl Planner<'_> {
    /// Calls `visit` on each thing that rustc said. `warnings` are those of earlier steps.
    fn run(
        bundle: &Bundle,
        linted: Linted,
        warnings: Vec<String>,
        visit: fn(&mut Planner, &Diagnostic),
    ) -> Move {
        let mut planner =
            Planner { bundle, joined: &linted.joined, fixes: BTreeSet::new(), warnings };
        for diagnostic in &linted.diagnostics {
            visit(&mut planner, diagnostic);
        }
        let Planner { fixes, warnings, .. } = planner;
        let changes = fixes.into_iter().map(|fix| Edit::replace(fix.start..fix.end, &fix.text));
        Move { changes: changes.collect(), linted, warnings }
    }

    /// A pattern in an older crate's macro shows only where newer code calls it, as an error.
    fn follow_error(planner: &mut Planner, diagnostic: &Diagnostic) {
        if rustc::is_error(diagnostic) && diagnostic.code.is_none() {
            planner.rewrite(diagnostic);
        }
    }

    fn follow_lint(planner: &mut Planner, diagnostic: &Diagnostic) {
        let Some(&(lint, need)) = LINTS.iter().find(|(lint, _)| rustc::is_from(diagnostic, lint))
        else {
            return;
        };
        let Some(at) = rustc::primary_span(diagnostic).and_then(start_in_file) else { return };
        let Some(unit) = planner.joined.unit_at(at) else { return };
        let (from, to) = (planner.bundle.edition_of(unit), planner.bundle.edition);
        match need {
            // A library should build in whichever edition the user picks on the site.
            Need::Portable if unit.is_library() || to > from => _ = planner.rewrite(diagnostic),
            Need::Rewrite if to > from => _ = planner.rewrite(diagnostic),
            Need::Allowance if unit == Unit::Solution && to > from => {
                // The problem's heading stays first.
                let lines = planner.joined.source.text.split_inclusive('\n');
                let start = lines.take_while(|line| line.starts_with("// ")).map(str::len).sum();
                let text = "#![allow(static_mut_refs)]\n".to_owned();
                planner.fixes.insert(Fix { start, end: start, text });
            }
            Need::Meaning(what) | Need::DropOrder(what) if to != from => {
                if to > from && planner.rewrite(diagnostic) {
                    return;
                }
                let is_likely = match need {
                    Need::DropOrder(_) => {
                        planner.bundle.is_own(unit) && planner.names_own_drop(diagnostic)
                    }
                    // In the older edition a macro only takes less, which shows as an error.
                    _ => lint != EXPR_FRAGMENT,
                };
                let place = planner.bundle.place(&planner.joined.source, at);
                let warning =
                    format!("{place}: the file is edition {to}, not {from}, which changes {what}");
                if is_likely && !planner.warnings.contains(&warning) {
                    planner.warnings.push(warning);
                }
            }
            _ => {}
        }
    }

    /// Whether one of the notes of `diagnostic` points at an `impl Drop` that the user wrote.
    fn names_own_drop(&self, diagnostic: &Diagnostic) -> bool {
        let spans = diagnostic.children.iter().flat_map(|note| &note.spans);
        spans.filter_map(start_in_file).any(|at| {
            self.joined.source.text[at..].starts_with("impl")
                && self.joined.unit_at(at).is_some_and(|unit| self.bundle.is_own(unit))
        })
    }

    /// Takes rustc's fix, and says whether it had one.
    fn rewrite(&mut self, diagnostic: &Diagnostic) -> bool {
        // rustc doubts any fix inside a macro, but a pattern that is wrong will not compile.
        let is_pattern = rustc::is_from(diagnostic, PATTERN);
        let fixes: Vec<_> = rustc::fixes(diagnostic, is_pattern).collect();
        if fixes.is_empty() || !fixes.iter().all(|(span, _)| rustc::is_in_file(span)) {
            return false;
        }
        for (span, text) in fixes {
            let (start, end) = (span.byte_start as usize, span.byte_end as usize);
            self.fixes.insert(Fix { start, end, text: text.to_owned() });
        }
        true
    }
}

/// The byte of the file at which `span` starts, or else the innermost macro call that led to it.
fn start_in_file(span: &DiagnosticSpan) -> Option<usize> {
    Some(rustc::in_file(span).next()?.byte_start as usize)
}
