//! The words that a crate passes to macros which may start a path with them.
//!
//! In `reexport!(either)`, nothing shows that `either` is a crate. Only the macro's rules do, with
//! `pub use $name;` or `$name::Either`.

use super::exported_macros::{Exported, exported_macros};
use super::{Crates, Unit};
use crate::text::tokens::{Tokens, for_each_token, is_outside_name};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// Each such word of `user`, by the byte at which it starts.
pub fn find(crates: &Crates, user: Unit) -> Result<BTreeMap<usize, String>> {
    let mut defined = BTreeSet::new();
    for library in crates.reach(user) {
        let source = &crates[library].source;
        if may_start_a_path_with_a_variable(&source.text) {
            for Exported { name, rules } in exported_macros(source)? {
                if may_start_a_path_with_a_variable(&source.text[rules.span().byte_range()]) {
                    defined.extend(name);
                }
            }
        }
    }
    let (source, mut found) = (&crates[user].source, BTreeMap::new());
    let own_macros_count = may_start_a_path_with_a_variable(&source.text);
    if !own_macros_count && defined.is_empty() {
        return Ok(found);
    }
    let mut calls = Vec::new();
    for_each_token(source.tokens()?, |tokens, at| {
        if own_macros_count && tokens.is_word(at, "macro_rules") {
            defined.extend(tokens.word(at + 2));
        } else if let Some(arguments) = tokens.macro_arguments(at) {
            calls.extend(tokens.word(at).zip(Some(arguments.stream())));
        }
    });
    for (_, arguments) in calls.into_iter().filter(|(name, _)| defined.contains(name)) {
        for_each_token(arguments, |tokens, at| {
            if stands_alone(tokens, at)
                && let Some(word) = tokens.word(at)
            {
                found.insert(tokens.range(at).start, word);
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
fn may_start_a_path_with_a_variable(text: &str) -> bool {
    text.match_indices('$').any(|(at, _)| {
        let after = &text[at + 1..];
        let rest = after.trim_start_matches(|each| !is_outside_name(each));
        let is_imported = text[..at].trim_end_matches([' ', '{']).ends_with("use");
        &after[..after.len() - rest.len()] != "crate"
            && (is_imported || rest.trim_start_matches(')').starts_with("::"))
    })
}
