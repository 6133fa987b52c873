//! Splitting tokens into items. Unlike a parser, this leaves the inside of a function unread, and
//! also works on the body of a macro.

use crate::text::seals::unsealed;
use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, Group, TokenTree};
use std::ops::Range;

/// The words that may stand between an item's visibility and its keyword.
const QUALIFIERS: [&str; 7] = ["async", "auto", "const", "default", "extern", "safe", "unsafe"];
/// The keywords of the items that always end with `;`. `crate` is that of `extern crate`.
const END_AT_SEMICOLON: [&str; 5] = ["const", "crate", "static", "type", "use"];
/// The keywords of the items that end with `{…}`, or with `;` if they have no body.
const END_AT_BRACES: [&str; 7] = ["enum", "fn", "impl", "mod", "struct", "trait", "union"];

/// Where an item stands. Each field is an index into the tokens that hold the item.
pub struct Item {
    /// The first token, which may be the `#` of an attribute.
    pub start: usize,
    /// `fn`, `impl` and so on, the braces of an `extern` block, or the start of a macro's path.
    pub keyword: usize,
    /// The `!` of a macro call or of `macro_rules!`.
    pub bang: Option<usize>,
    pub last: usize,
}

impl Item {
    /// The item that starts at `start`, if one does.
    pub fn at(tokens: &Tokens, start: usize) -> Option<Item> {
        let mut keyword = after_attributes(tokens, start);
        if tokens.is_word(keyword, "pub") {
            let is_limited = tokens.is_group(keyword + 1, Delimiter::Parenthesis);
            keyword += if is_limited { 2 } else { 1 };
        }
        if let Some(bang) = bang_after_path(tokens, keyword) {
            // In `macro_rules! $name {…}`, two tokens stand between the `!` and the brackets.
            let brackets = (bang + 1..bang + 4).find(|&at| tokens.group(at).is_some())?;
            let last = if tokens.is(brackets + 1, ";") { brackets + 1 } else { brackets };
            return Some(Item { start, keyword, bang: Some(bang), last });
        }
        while is_qualifier(tokens, keyword) {
            keyword += 1;
        }
        let mut rest = keyword..tokens.len();
        let last = if tokens.is_any_word(keyword, &END_AT_SEMICOLON) {
            rest.find(|&at| tokens.is(at, ";"))?
        } else if tokens.is_any_word(keyword, &END_AT_BRACES) || is_body(tokens, keyword) {
            rest.find(|&at| tokens.is(at, ";") || is_body(tokens, at))?
        } else {
            return None;
        };
        Some(Item { start, keyword, bang: None, last })
    }

    /// All the items of a module, impl or trait. The result is `None` if `tokens` hold anything else.
    pub fn all(tokens: &Tokens) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            if tokens.is(at, "#") && tokens.is(at + 1, "!") {
                // Skip an inner attribute.
                at += 3;
            } else if tokens.is(at, ";") {
                at += 1;
            } else {
                let item = Item::at(tokens, at)?;
                at = item.last + 1;
                items.push(item);
            }
        }
        Some(items)
    }

    /// The item's bytes in the source.
    pub fn range(&self, tokens: &Tokens) -> Range<usize> {
        tokens.range_between(self.start, self.last)
    }

    /// The inside of each `#[…]` on the item.
    pub fn attributes(&self, tokens: &Tokens) -> Vec<Tokens> {
        let mut attributes = Vec::new();
        for at in self.start..self.keyword {
            if tokens.follows(at, "#")
                && let Some(brackets) = tokens.group(at)
            {
                attributes.push(unsealed(brackets.stream()));
            }
        }
        attributes
    }
}

/// Skips each `#[…]` from `at` on, and each `$(#[…])*` in a macro's body.
fn after_attributes(tokens: &Tokens, mut at: usize) -> usize {
    let holds_only_attributes = |group: &Group| {
        let inside = Tokens::new(group.stream());
        after_attributes(&inside, 0) == inside.len()
    };
    loop {
        if tokens.is(at, "#") && tokens.is_group(at + 1, Delimiter::Bracket) {
            at += 2;
        } else if tokens.is(at, "$")
            && tokens.is(at + 2, "*")
            && tokens.group(at + 1).is_some_and(holds_only_attributes)
        {
            at += 3;
        } else {
            return at;
        }
    }
}

/// The index of the `!`, if a macro's path such as `$crate::a::name!` starts at `at`.
fn bang_after_path(tokens: &Tokens, mut at: usize) -> Option<usize> {
    if tokens.is(at, "$") && tokens.is_word(at + 1, "crate") {
        at += 1;
    }
    if tokens.is(at, "::") {
        at += 2;
    }
    // `impl !Send` and `impl ::a::name!()` start with a keyword, not with a path.
    if tokens.is_any_word(at, &["impl", "use"]) {
        return None;
    }
    while tokens.is_identifier(at) && tokens.is(at + 1, "::") {
        at += 3;
    }
    if tokens.is_identifier(at) && tokens.is(at + 1, "!") { Some(at + 1) } else { None }
}

fn is_qualifier(tokens: &Tokens, at: usize) -> bool {
    // `const` is a qualifier in `const fn`, and the keyword in `const N`.
    if tokens.is_word(at, "const") {
        return tokens.is_any_word(at + 1, &["async", "extern", "fn", "unsafe"]);
    }
    let is_literal = matches!(tokens.0.get(at), Some(TokenTree::Literal(_)));
    let is_abi = is_literal && tokens.follows_word(at, "extern");
    is_abi || tokens.is_any_word(at, &QUALIFIERS)
}

/// Whether braces stand at `at` that end an item. The braces in `Row<{ N }>` and in `-> name!{…}`
/// do not.
fn is_body(tokens: &Tokens, at: usize) -> bool {
    tokens.is_group(at, Delimiter::Brace)
        && !tokens.is(at + 1, ">")
        && !tokens.is(at + 1, ",")
        && !tokens.is_macro_arguments(at)
}
