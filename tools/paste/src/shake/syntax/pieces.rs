//! Finding the items in a macro's body that can be cut from it.
//!
//! ```text
//! macro_rules! number { ($t:ty) => { impl Number for $t { fn gcd(…) {…} fn lcm(…) {…} } } }
//! ```
//!
//! This body has one *piece*, the impl, with the pieces `gcd` and `lcm` inside it. If no call of the
//! macro makes an `lcm` that is needed, that piece is cut from the body, for all calls at once.

use super::items::Item;
use crate::text::expand::{Repetition, Rule};
use crate::text::tokens::{Tokens, has_token};
use proc_macro2::TokenStream;
use std::ops::Range;

/// An item in a macro's body, or a `$(…)*` around items.
pub struct Piece {
    pub range: Range<usize>,
    /// The byte at which the item's keyword starts. A repetition has no keyword.
    pub keyword: Option<usize>,
    pub inside: Vec<Piece>,
}

/// Where in a macro's body some code stands.
#[derive(Clone, Copy)]
struct Position {
    /// How many repetitions are around the code.
    depth: usize,
    /// Whether the code is directly inside a repetition.
    is_repeated: bool,
}

pub fn of(rule: &Rule) -> Vec<Piece> {
    let top = Position { depth: 0, is_repeated: false };
    pieces_in(rule, rule.body.stream(), top).unwrap_or_default()
}

/// Reads items for as long as it is plain where each starts.
///
/// The inside of a repetition gives `None` unless it stays valid whichever pieces go. So it must
/// hold nothing but items, and each item must have a variable that drives the repetition.
fn pieces_in(rule: &Rule, code: TokenStream, position: Position) -> Option<Vec<Piece>> {
    let tokens = Tokens::new(code);
    let mut pieces = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        if let Some(item) = Item::at(&tokens, at) {
            pieces.push(piece_of_item(rule, &tokens, &item, position)?);
            at = item.last + 1;
        } else if position.is_repeated {
            return None;
        } else if let Some(repetition) = Repetition::at(&tokens, at)
            && repetition.separator.is_empty()
            && let within = (Position { depth: position.depth + 1, is_repeated: true })
            && let Some(inside) = pieces_in(rule, repetition.inside, within)
        {
            let range = tokens.range_between(at, at + repetition.length - 1);
            pieces.push(Piece { range, keyword: None, inside });
            at += repetition.length;
        } else {
            break;
        }
    }
    Some(pieces)
}

/// The result is `None` for an item in a repetition that cannot drive that repetition by itself.
fn piece_of_item(rule: &Rule, tokens: &Tokens, item: &Item, position: Position) -> Option<Piece> {
    let mut inside = Vec::new();
    // The members may all be cut, so a variable in them does not count below.
    let mut lasting_end = item.last + 1;
    if tokens.is_any_word(item.keyword, &["impl", "mod", "trait"])
        && let Some(members) = tokens.group(item.last)
    {
        let within = Position { is_repeated: false, ..position };
        inside = pieces_in(rule, members.stream(), within).unwrap_or_default();
        lasting_end = item.last;
    }
    if position.is_repeated && !drives(rule, tokens.stream(item.start..lasting_end), position.depth)
    {
        return None;
    }
    // The expansion of `$crate::name!(…)` has no `$`, so the piece is known by the word after it.
    let keyword = if tokens.is(item.keyword, "$") { item.keyword + 1 } else { item.keyword };
    Some(Piece { range: item.range(tokens), keyword: Some(tokens.range(keyword).start), inside })
}

/// Whether `code` has a variable that repeats at `depth`. rustc needs one in each `$(…)*`.
fn drives(rule: &Rule, code: TokenStream, depth: usize) -> bool {
    has_token(code, |tokens, at| {
        let own_depth = tokens.word(at + 1).and_then(|name| rule.pattern.depths.get(&name));
        tokens.is(at, "$") && own_depth.is_some_and(|&own_depth| own_depth >= depth)
    })
}
