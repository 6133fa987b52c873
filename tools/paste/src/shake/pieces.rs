//! The items in a macro's body that can be cut from it, for all of its calls at once.

use super::expand::{Rule, repetition};
use super::items::{Item, is_any};
use crate::text::tokens::{Tokens, for_each_level};
use proc_macro2::TokenStream;
use std::ops::Range;

pub struct Piece {
    pub range: Range<usize>,
    /// The byte at which the item's keyword starts; a repetition has none.
    pub keyword: Option<usize>,
    pub inside: Vec<Piece>,
}

pub fn of(rule: &Rule) -> Vec<Piece> {
    level(rule, rule.body.clone(), 0, false).unwrap_or_default()
}

/// Reads items for as long as it is plain where each starts. `depth` counts the repetitions around
/// them. The inside of a repetition gives `None` unless it stays valid whichever pieces go.
fn level(rule: &Rule, code: TokenStream, depth: usize, is_repeated: bool) -> Option<Vec<Piece>> {
    let (tokens, mut pieces, mut at) = (Tokens::new(code), Vec::new(), 0);
    while at < tokens.len() {
        if let Some(item) = Item::at(&tokens, at) {
            let has_members = is_any(&tokens, item.keyword, &["impl", "mod", "trait"]);
            let body = tokens.group(item.last).filter(|_| has_members);
            let header = tokens.stream(at..item.last + usize::from(body.is_none()));
            if is_repeated && !repeats(rule, header, depth) {
                return None;
            }
            let inside = body.and_then(|body| level(rule, body.stream(), depth, false));
            let keyword = item.keyword + usize::from(tokens.is(item.keyword, "$"));
            pieces.push(Piece {
                range: item.range(&tokens),
                keyword: Some(tokens.range(keyword).start),
                inside: inside.unwrap_or_default(),
            });
            at = item.last + 1;
        } else if let Some((code, [], _, length)) = repetition(&tokens, at).filter(|_| !is_repeated)
            && let Some(inside) = level(rule, code, depth + 1, true)
        {
            let range = tokens.range(at).start..tokens.range(at + length - 1).end;
            pieces.push(Piece { range, keyword: None, inside });
            at += length;
        } else {
            return (!is_repeated).then_some(pieces);
        }
    }
    Some(pieces)
}

/// Whether `code` has a variable that can drive the repetition at `depth`.
fn repeats(rule: &Rule, code: TokenStream, depth: usize) -> bool {
    let mut found = false;
    for_each_level(code, &mut |tokens| {
        let variables = (0..tokens.len()).filter(|&at| tokens.follows(at, "$"));
        let mut names = variables.filter_map(|at| tokens.word(at));
        found |= names.any(|name| rule.depths.get(&name).is_some_and(|&own| own >= depth));
    });
    found
}
