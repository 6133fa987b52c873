//! Bringing code of editions 2021 and 2024 to the one that the site compiles.
//!
//! Under edition 2021, rustc's migration lints find each place that the two read differently.

use super::{Bundle, Change, Linted};
use crate::rustc;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;

/// What a place that a lint finds needs.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// A rewrite that holds in both editions and in Rust 1.75. Without it, one would not compile.
    Portable,
    /// A rewrite for edition 2024, without which it would not compile.
    Rewrite,
    /// It compiles in both, but does something else, which this names.
    Meaning(&'static str),
    /// Edition 2024 denies it unless it is allowed.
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
    ("if_let_rescope", Need::Meaning("when this `if let` drops its temporary")),
    (
        "tail_expr_drop_order",
        Need::Meaning("when the temporary of this last expression is dropped"),
    ),
    ("static_mut_refs", Need::Allowance),
];
const PATTERN: &str = "rust_2024_incompatible_pat";
const EXPR_FRAGMENT: &str = "edition_2024_expr_fragment_specifier";

/// The changes that are left to make, and what rustc said of the bundle without them.
pub struct Move {
    pub linted: Linted,
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
}

/// One call of rustc mostly serves this and the `other_lints` of a later step.
pub fn plan(bundle: &mut Bundle, other_lints: &[&str]) -> Result<Move> {
    let editions = bundle.editions();
    let (is_2024, has_2024) =
        (bundle.edition >= Edition::E2024, editions.contains(&Edition::E2024));
    // The lints about drops are slow, and a paste that stays in its edition has no use for them.
    let wanted = LINTS.iter().filter(|(_, need)| is_2024 || has_2024 || *need == Need::Portable);
    let own_lints: Vec<&str> = wanted.map(|(name, _)| *name).collect();
    let all_lints = [own_lints.as_slice(), other_lints].concat();

    let is_native = is_2024 && editions[0] >= Edition::E2024;
    if !is_native {
        let whole = bundle.lint_as(Edition::E2021, &all_lints)?;
        if !(is_2024 && has_2024 && whole.first_error().is_some()) {
            return Ok(Planner::moves(bundle, whole, |planner, said| planner.follow(said)));
        }
    }

    // Some of it builds only as edition 2024, so the rest has to move without that.
    let older = bundle.without_2024().lint_as(Edition::E2021, &own_lints)?;
    let Move { linted: older, changes, mut warnings } =
        Planner::moves(bundle, older, |planner, said| planner.follow(said));
    bundle.edit(&older.places, &changes);
    if !is_native {
        warnings.push("with a crate of edition 2024 in the file, the solution could not be checked for what that edition changes".to_owned());
    }
    // A pattern in an older crate's macro shows only where newer code calls it, as an error.
    let rest = Planner::moves(bundle, bundle.lint(other_lints)?, |planner, said| {
        (rustc::is_error(said) && said.code.is_none()).then(|| _ = planner.rewrite(said))
    });
    Ok(Move { warnings, ..rest })
}

struct Planner<'a> {
    bundle: &'a Bundle<'a>,
    linted: &'a Linted,
    /// A macro's fix is suggested once for each call.
    changes: BTreeSet<(usize, usize, String)>,
    warnings: BTreeSet<String>,
}

impl Planner<'_> {
    fn moves(
        bundle: &Bundle,
        linted: Linted,
        visit: fn(&mut Planner, &Diagnostic) -> Option<()>,
    ) -> Move {
        let (changes, warnings) = Default::default();
        let mut planner = Planner { bundle, linted: &linted, changes, warnings };
        for diagnostic in &linted.diagnostics {
            visit(&mut planner, diagnostic);
        }
        let Planner { changes, warnings, .. } = planner;
        let changes = changes.into_iter().map(|(start, end, text)| (start..end, text)).collect();
        Move { linted, changes, warnings: warnings.into_iter().collect() }
    }

    fn follow(&mut self, diagnostic: &Diagnostic) -> Option<()> {
        let code = &diagnostic.code.as_ref()?.code;
        let need = LINTS.iter().find(|(name, _)| name == code)?.1;
        let span = diagnostic.spans.iter().find(|span| span.is_primary)?;
        let at = rustc::in_file(span).next()?.byte_start as usize;
        let unit = self.linted.unit_at(at)?;
        let (from, to) = (self.bundle.editions()[unit], self.bundle.edition);
        match need {
            // A library should build in whichever edition the user picks on the site.
            Need::Portable if unit > 0 || to > from => _ = self.rewrite(diagnostic),
            Need::Rewrite if to > from => _ = self.rewrite(diagnostic),
            Need::Allowance if unit == 0 && to > from => {
                self.changes.insert((0, 0, "#![allow(static_mut_refs)]\n".to_owned()));
            }
            Need::Meaning(_) if to == from || to > from && self.rewrite(diagnostic) => {}
            // Going back, a macro only takes less, which shows as an error.
            Need::Meaning(what) if code != EXPR_FRAGMENT => {
                let place = self.bundle.place(&self.linted.joined, at);
                self.warnings.insert(format!(
                    "{place}: the file is edition {to}, not {from}, which changes {what}"
                ));
            }
            _ => {}
        }
        None
    }

    /// Takes rustc's fix, and says whether it had one.
    fn rewrite(&mut self, diagnostic: &Diagnostic) -> bool {
        // rustc doubts any fix inside a macro, but a pattern that is wrong will not compile.
        let is_pattern = rustc::is_from(diagnostic, PATTERN);
        let fixes: Vec<_> = rustc::fixes(diagnostic, is_pattern).collect();
        let is_usable = !fixes.is_empty() && fixes.iter().all(|(span, _)| rustc::is_in_file(span));
        for (span, text) in fixes.into_iter().filter(|_| is_usable) {
            self.changes.insert((
                span.byte_start as usize,
                span.byte_end as usize,
                text.to_owned(),
            ));
        }
        is_usable
    }
}
