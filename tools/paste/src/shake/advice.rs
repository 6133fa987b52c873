//! What only a compiler can tell: which rules of a macro go unused.

use crate::merge::{Change, Linted};
use crate::text::tokens::{for_each_level, words};
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use proc_macro2::{Delimiter, TokenStream};
use std::collections::BTreeSet;
use std::ops::Range;

const UNUSED_RULES: &str = "unused_macro_rules";

pub const LINTS: &[&str] = &[UNUSED_RULES];

/// The removals that [`LINTS`] allow.
pub fn advice(linted: &Linted) -> Result<Vec<Change>> {
    let rules = unused_rules(&linted.diagnostics, linted.joined.tokens()?).into_iter();
    let rules = rules.filter(|rule| linted.is_in_library(rule));
    Ok(rules.map(|rule| (linted.joined.removal(rule).range, String::new())).collect())
}

fn unused_rules(diagnostics: &[Diagnostic], program: TokenStream) -> Vec<Range<usize>> {
    // After an error, or behind a `cfg` that is off here, there are calls that rustc did not see.
    if diagnostics.iter().any(|each| each.level == DiagnosticLevel::Error)
        || has_conditional_call(program.clone())
    {
        return Vec::new();
    }
    let reports = diagnostics
        .iter()
        .filter(|each| each.code.as_ref().is_some_and(|code| code.code == UNUSED_RULES));
    let starts: BTreeSet<usize> =
        reports.flat_map(|each| &each.spans).map(|span| span.byte_start as usize).collect();
    let mut rules = Vec::new();
    for_each_level(program, &mut |tokens| {
        for at in (0..tokens.len())
            .filter(|&at| tokens.is(at + 1, "=>") && tokens.group(at + 3).is_some())
        {
            if starts.contains(&tokens.range(at).start) {
                let last = at + 3 + usize::from(tokens.is(at + 4, ";"));
                rules.push(tokens.range(at).start..tokens.range(last).end);
            }
        }
    });
    rules
}

/// Whether code under `#[cfg]` names one of the program's macros.
fn has_conditional_call(program: TokenStream) -> bool {
    let (mut macros, mut conditional) = (BTreeSet::new(), BTreeSet::new());
    for_each_level(program, &mut |tokens| {
        for at in 0..tokens.len() {
            if tokens.is_word(at, "macro_rules") {
                macros.extend(tokens.word(at + 2));
            } else if tokens.is_attribute(at, "cfg") {
                // An inner attribute covers all that follows; an outer one, at most its statement.
                let is_end = |&index: &usize| {
                    tokens.is(index, ";")
                        || tokens.is_group(index, Delimiter::Brace)
                            && !tokens.is_word(index + 1, "else")
                };
                let end = (at..tokens.len()).find(is_end).filter(|_| !tokens.follows(at, "!"));
                conditional
                    .extend(words(tokens.stream(at + 1..end.map_or(tokens.len(), |end| end + 1))));
            }
        }
    });
    !macros.is_disjoint(&conditional)
}
