//! Which crates a source file may use, going by its tokens.
//!
//! rustc cannot be asked, because it does not see code that a `cfg` leaves out here.

use rustc_lexer::TokenKind;
use std::collections::BTreeSet;

/// Each name that starts a path, as in `rand::random()`, `use rand as r` or `extern crate rand`.
pub fn crates_named_in(source: &str) -> BTreeSet<String> {
    let mut words = Vec::new();
    let mut rest = source;
    for token in rustc_lexer::tokenize(source) {
        let (text, after) = rest.split_at(token.len);
        rest = after;
        match token.kind {
            TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. } => {}
            _ => words.push(text),
        }
    }
    let mut names: BTreeSet<String> = BTreeSet::new();
    // For each open brace, whether it continues a path, as in `use std::{num::Wrapping}`.
    let mut braces = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        let (before, after) = (&words[..index], &words[index + 1..]);
        match word {
            "{" => braces.push(continues_path(before)),
            "}" => drop(braces.pop()),
            _ if !is_name(word) || continues_path(before) || braces.contains(&true) => {}
            _ if matches!(after, [":", ":", next, ..] if *next != ":")
                || matches!(before, [.., "use" | "crate"]) =>
            {
                names.insert(word.to_owned());
            }
            _ => {}
        }
    }
    names
}

/// Whether `words` end in `name::`. A path that starts with `::` starts with a crate.
fn continues_path(words: &[&str]) -> bool {
    matches!(words, [.., name, ":", ":"] if is_name(name))
}

fn is_name(word: &str) -> bool {
    const BEFORE_A_PATH: [&str; 9] =
        ["use", "in", "return", "as", "mut", "impl", "for", "if", "match"];
    word.starts_with(rustc_lexer::is_id_start)
        && word.chars().all(rustc_lexer::is_id_continue)
        && !BEFORE_A_PATH.contains(&word)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_start_of_a_path_counts() {
        let source = r#"
            use a::B; use ::c::D; use e as f; use {g::H, i::J}; extern crate k;
            use std::{num::Wrapping, collections::{hash_map::Entry}};
            // rand::random()
            fn main() { let regex = l::m::n("either::Left"); let x: ::o::P = q::r!(); }"#;
        let names: Vec<String> = super::crates_named_in(source).into_iter().collect();
        assert_eq!(names, ["a", "c", "e", "g", "i", "k", "l", "o", "q", "std"]);
    }
}
