//! Bringing code of several editions to the one that the judge compiles.

use super::{Bundle, Change, Linted};
use crate::text::source::{Edit, Source};
use crate::text::tokens::for_each_level;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use std::collections::BTreeSet;

/// Their fixes are valid in every edition, and in Rust 1.75.
const PORTABLE_LINTS: [&str; 2] = ["rust_2024_incompatible_pat", "keyword_idents_2024"];
const LINTS_FOR_2024: [&str; 6] = [
    "boxed_slice_into_iter",
    "deprecated_safe_2024",
    "if_let_rescope",
    "impl_trait_overcaptures",
    "missing_unsafe_on_extern",
    "unsafe_attr_outside_unsafe",
];

/// Respells the tokens whose meaning changed in edition 2021.
pub fn modernise(source: &Source, edition: Edition) -> Result<Source> {
    let mut edits = Vec::new();
    if edition < Edition::E2021 {
        for_each_level(source.tokens()?, &mut |tokens| {
            for at in 0..tokens.len() {
                if tokens.is(at, "$") && tokens.is(at + 2, ":") && tokens.is_word(at + 3, "pat") {
                    edits.push(Edit::replace(tokens.range(at + 3), "pat_param"));
                } else if tokens.is(at, "...")
                    && matches!(tokens.0.get(at + 3), Some(proc_macro2::TokenTree::Literal(_)))
                {
                    edits.push(Edit::replace(tokens.range(at + 2), "="));
                }
            }
        });
    }
    Ok(source.edited(edits))
}

/// The lints whose fixes to make. A judge that is not known to need edition 2024 gets only those
/// that cannot harm.
pub fn lints(is_2024: bool) -> Vec<&'static str> {
    PORTABLE_LINTS.into_iter().chain(LINTS_FOR_2024.into_iter().filter(|_| is_2024)).collect()
}

/// The solution itself changes only for a site that `is_2024`.
pub fn edits(bundle: &Bundle, linted: &Linted, is_2024: bool) -> Vec<Change> {
    let mut edits = fixes(&linted.diagnostics, bundle.edition);
    edits.retain(|(range, _)| is_2024 || linted.is_in_library(range));
    if is_2024 && bundle.solution.text.contains("static mut") {
        edits.push((0..0, "#![allow(static_mut_refs)]\n".to_owned()));
    }
    edits
}

/// The changes that `cargo fix --edition` would make, for code of `edition`.
fn fixes(diagnostics: &[Diagnostic], edition: Edition) -> Vec<Change> {
    // Under edition 2024 itself, the same faults are errors without a code.
    let is_wanted = |diagnostic: &&Diagnostic| match &diagnostic.code {
        Some(code) => lints(true).contains(&code.code.as_str()),
        None => edition >= Edition::E2024,
    };
    let spans = diagnostics
        .iter()
        .filter(is_wanted)
        .flat_map(|each| &each.children)
        .flat_map(|child| &child.spans);
    let sure = spans
        .filter(|span| span.suggestion_applicability == Some(Applicability::MachineApplicable));
    // A macro's fix is suggested once for each call.
    let fixes: BTreeSet<_> = sure
        .filter_map(|span| {
            Some((span.byte_start, span.byte_end, span.suggested_replacement.clone()?))
        })
        .collect();
    fixes.into_iter().map(|(start, end, text)| (start as usize..end as usize, text)).collect()
}
