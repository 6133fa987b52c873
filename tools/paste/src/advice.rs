//! What only a compiler can tell: which rules of a macro go unused, and what edition 2024 needs.

use crate::bundle::Bundle;
use crate::tokens::{for_each_level, words};
use crate::{edition, rustc};
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use judge::process::Scratch;
use proc_macro2::{Delimiter, TokenStream};
use std::collections::BTreeSet;
use std::ops::Range;

const UNUSED_RULES: &str = "unused_macro_rules";

/// Has rustc lint the bundle, and makes the changes that follow. The solution itself changes only
/// for a judge that `is_2024`.
pub fn follow(bundle: &mut Bundle, is_2024: bool) -> Result<()> {
    if bundle.libraries.is_empty() && !is_2024 {
        return Ok(());
    }
    let (joined, places) = bundle.joined();
    let scratch = Scratch::new()?;
    let mut rustc = rustc::command(None, &joined.text, scratch.path())?;
    rustc.args(["--emit=metadata", "-Awarnings", "--edition", bundle.edition.as_str()]);
    rustc.args(
        edition::lints(is_2024)
            .into_iter()
            .chain([UNUSED_RULES])
            .map(|lint| format!("--force-warn={lint}")),
    );
    let diagnostics = rustc::diagnostics(rustc)?;

    let is_in_library = |range: &Range<usize>| range.start >= places[0].end;
    let mut edits = edition::fixes(&diagnostics, bundle.edition);
    edits.retain(|(range, _)| is_2024 || is_in_library(range));
    if is_2024 && bundle.solution.text.contains("static mut") {
        edits.push((0..0, "#![allow(static_mut_refs)]\n".to_owned()));
    }
    let rules = unused_rules(&diagnostics, joined.tokens()?).into_iter().filter(is_in_library);
    edits.extend(rules.map(|rule| (joined.removal(rule).range, String::new())));
    bundle.edit(&places, &edits);
    bundle.shake()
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
