//! The words that a crate passes to macros which may start a path with them.
//!
//! In `reexport!(either)`, nothing shows that `either` is a crate. Only the macro's rules do, with
//! `pub use $name;` or `$name::Either`.

use crate::text::source::Source;
use crate::text::tokens::{Tokens, for_each_level};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// Each such word, by the byte at which it starts. `foreign` has the macros of other crates that
/// count, beside the crate's own.
pub fn find(source: &Source, foreign: &BTreeSet<String>) -> Result<BTreeMap<usize, String>> {
    let mut found = BTreeMap::new();
    let own_macros_count = may_start_a_path_with_a_variable(&source.text);
    if !own_macros_count && foreign.is_empty() {
        return Ok(found);
    }
    let mut defined = foreign.clone();
    let mut calls = Vec::new();
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in (0..tokens.len()).filter(|&at| tokens.is(at + 1, "!")) {
            if own_macros_count && tokens.is_word(at, "macro_rules") {
                defined.extend(tokens.word(at + 2));
            } else {
                calls.extend(tokens.word(at).zip(tokens.macro_arguments(at).cloned()));
            }
        }
    });
    for (_, arguments) in calls.iter().filter(|(name, _)| defined.contains(name)) {
        for_each_level(arguments.stream(), &mut |tokens| {
            for at in (0..tokens.len()).filter(|&at| stands_alone(tokens, at)) {
                if let Some(word) = tokens.word(at) {
                    found.insert(tokens.range(at).start, word);
                }
            }
        });
    }
    // The `crate` of `pub(crate)` is no path.
    found.retain(|&byte, _| !source.text[..byte].trim_end_matches([' ', '(']).ends_with("pub"));
    Ok(found)
}

/// Whether the token at `at` follows a separator, and is followed by a separator or a word.
fn stands_alone(tokens: &Tokens, at: usize) -> bool {
    let before = at == 0 || [",", ";", "=>", "="].iter().any(|sign| tokens.follows(at, sign));
    let after = at + 1 == tokens.len()
        || [",", ";", "=>"].iter().any(|sign| tokens.is(at + 1, sign))
        || tokens.word(at + 1).is_some();
    before && after
}

/// Whether `text` has `use $name`, `use {$name`, `$name::` or `$($name)::*`, for any name but `crate`.
pub fn may_start_a_path_with_a_variable(text: &str) -> bool {
    text.match_indices('$').any(|(at, _)| {
        let after = &text[at + 1..];
        let rest = after.trim_start_matches(|each: char| each.is_alphanumeric() || each == '_');
        let is_imported = text[..at].trim_end_matches([' ', '{']).ends_with("use");
        &after[..after.len() - rest.len()] != "crate"
            && (is_imported || rest.trim_start_matches(')').starts_with("::"))
    })
}
