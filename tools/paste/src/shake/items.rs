//! Splitting tokens into items. Unlike a parser, this leaves the inside of a function unread, and
//! also works on the body of a macro.

use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::ops::Range;

const QUALIFIERS: [&str; 7] = ["async", "auto", "const", "default", "extern", "safe", "unsafe"];
const END_AT_SEMICOLON: [&str; 5] = ["const", "crate", "static", "type", "use"];
const END_AT_BRACES: [&str; 7] = ["enum", "fn", "impl", "mod", "struct", "trait", "union"];

/// Indices into the tokens that hold the item.
pub struct Item {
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
            keyword += 1 + usize::from(tokens.is_group(keyword + 1, Delimiter::Parenthesis));
        }
        if let Some(bang) = bang_after_path(tokens, keyword) {
            let group = (bang + 1..bang + 4).find(|&at| tokens.group(at).is_some())?;
            let last = group + usize::from(tokens.is(group + 1, ";"));
            return Some(Item { start, keyword, bang: Some(bang), last });
        }
        while is_qualifier(tokens, keyword) {
            keyword += 1;
        }
        let mut rest = keyword..tokens.len();
        let last = if is_any(tokens, keyword, &END_AT_SEMICOLON) {
            rest.find(|&at| tokens.is(at, ";"))?
        } else if is_any(tokens, keyword, &END_AT_BRACES) || is_body(tokens, keyword) {
            rest.find(|&at| tokens.is(at, ";") || is_body(tokens, at))?
        } else {
            return None;
        };
        Some(Item { start, keyword, bang: None, last })
    }

    pub fn range(&self, tokens: &Tokens) -> Range<usize> {
        tokens.range(self.start).start..tokens.range(self.last).end
    }

    /// The insides of its outer attributes.
    pub fn attributes<'a>(&self, tokens: &'a Tokens) -> impl Iterator<Item = Tokens> + use<'a> {
        let brackets = (self.start..self.keyword).filter(|&at| tokens.follows(at, "#"));
        brackets.filter_map(|at| tokens.group(at)).map(|group| opened(group.stream()))
    }
}

/// All the items of a module, impl or trait; `None` if it holds something else.
pub fn split(tokens: &Tokens) -> Option<Vec<Item>> {
    let (mut items, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        if tokens.is(at, "#") && tokens.is(at + 1, "!") {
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

/// The tokens, without the invisible brackets that hold a macro's arguments together.
pub fn opened(stream: TokenStream) -> Tokens {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(opened(group.stream()).0);
            }
            token => tokens.push(token),
        }
    }
    Tokens(tokens)
}

/// The same at every depth.
pub fn without_seals(stream: TokenStream) -> TokenStream {
    let plain = |token: TokenTree| match token {
        TokenTree::Group(it) => Group::new(it.delimiter(), without_seals(it.stream())).into(),
        token => token,
    };
    opened(stream).0.into_iter().map(plain).collect()
}

pub fn is_any(tokens: &Tokens, at: usize, words: &[&str]) -> bool {
    words.iter().any(|word| tokens.is_word(at, word))
}

fn after_attributes(tokens: &Tokens, mut at: usize) -> usize {
    loop {
        let is_all_attributes = |stream: TokenStream| {
            let inside = Tokens::new(stream);
            after_attributes(&inside, 0) == inside.len()
        };
        if tokens.is(at, "#") && tokens.is_group(at + 1, Delimiter::Bracket) {
            at += 2;
        } else if tokens.is(at, "$")
            && tokens.is(at + 2, "*")
            && tokens.group(at + 1).is_some_and(|group| is_all_attributes(group.stream()))
        {
            at += 3;
        } else {
            return at;
        }
    }
}

fn bang_after_path(tokens: &Tokens, mut at: usize) -> Option<usize> {
    at += usize::from(tokens.is(at, "$") && tokens.is_word(at + 1, "crate"));
    at += if tokens.is(at, "::") { 2 } else { 0 };
    let is_word = |at: usize| matches!(tokens.0.get(at), Some(TokenTree::Ident(_)));
    if is_any(tokens, at, &["impl", "use"]) {
        return None;
    }
    while is_word(at) && tokens.is(at + 1, "::") {
        at += 3;
    }
    (is_word(at) && tokens.is(at + 1, "!")).then_some(at + 1)
}

fn is_qualifier(tokens: &Tokens, at: usize) -> bool {
    if tokens.is_word(at, "const") {
        return is_any(tokens, at + 1, &["async", "extern", "fn", "unsafe"]);
    }
    let is_abi = matches!(tokens.0.get(at), Some(TokenTree::Literal(_)));
    is_any(tokens, at, &QUALIFIERS) || is_abi && tokens.follows_word(at, "extern")
}

/// Braces also hold a generic argument, or the arguments of a macro that stands for a type.
fn is_body(tokens: &Tokens, at: usize) -> bool {
    tokens.is_group(at, Delimiter::Brace)
        && !tokens.is(at + 1, ">")
        && !tokens.is(at + 1, ",")
        && !tokens.is_macro_arguments(at)
}
