//! Small questions about a run of tokens.
//!
//! Most steps work on tokens and not on a syntax tree, because that also reaches into macros.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;

/// The tokens at one level of nesting. Any index may be asked about; none is out of range.
pub struct Tokens(pub Vec<TokenTree>);

impl Tokens {
    pub fn new(stream: TokenStream) -> Tokens {
        Tokens(stream.into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The identifier or keyword at `at`, without any `r#`.
    pub fn word(&self, at: usize) -> Option<String> {
        match self.0.get(at)? {
            TokenTree::Ident(ident) => Some(name(ident)),
            _ => None,
        }
    }

    pub fn is_word(&self, at: usize, word: &str) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Ident(ident)) if ident == word)
    }

    /// Whether `symbol`, such as `!` or `::`, starts at `at`.
    pub fn is(&self, at: usize, symbol: &str) -> bool {
        symbol.char_indices().all(|(offset, wanted)| match self.0.get(at.saturating_add(offset)) {
            Some(TokenTree::Punct(punct)) => {
                punct.as_char() == wanted
                    && (offset + 1 == symbol.len() || punct.spacing() == Spacing::Joint)
            }
            _ => false,
        })
    }

    /// Whether `symbol` ends just before `at`.
    pub fn follows(&self, at: usize, symbol: &str) -> bool {
        self.is(at.wrapping_sub(symbol.len()), symbol)
    }

    pub fn follows_word(&self, at: usize, word: &str) -> bool {
        self.is_word(at.wrapping_sub(1), word)
    }

    pub fn group(&self, at: usize) -> Option<&Group> {
        match self.0.get(at)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn is_group(&self, at: usize, delimiter: Delimiter) -> bool {
        self.group(at).is_some_and(|group| group.delimiter() == delimiter)
    }

    /// The arguments, if a macro's name stands at `at`.
    pub fn macro_arguments(&self, at: usize) -> Option<&Group> {
        let is_keyword =
            || ["if", "while", "match", "return", "in"].iter().any(|word| self.is_word(at, word));
        self.group(at + 2)
            .filter(|_| self.is(at + 1, "!") && self.word(at).is_some() && !is_keyword())
    }

    /// Whether the group at `at` holds the arguments of a macro call.
    pub fn is_macro_arguments(&self, at: usize) -> bool {
        at >= 2 && self.macro_arguments(at - 2).is_some()
    }

    /// Whether the brackets of the attribute `name` stand at `at`.
    pub fn is_attribute(&self, at: usize, name: &str) -> bool {
        self.is_group(at, Delimiter::Bracket)
            && self.group(at).is_some_and(|group| Tokens::new(group.stream()).is_word(0, name))
    }

    /// Where the item with the keyword at `at` starts, its visibility and attributes included.
    pub fn item_start(&self, mut at: usize) -> usize {
        if let Some(length) =
            [1, 2].into_iter().find(|&length| self.is_word(at.wrapping_sub(length), "pub"))
        {
            at -= length;
        }
        while self.is(at.wrapping_sub(2), "#") && self.is_group(at - 1, Delimiter::Bracket) {
            at -= 2;
        }
        at
    }

    /// The brackets of the attribute `name` on the item with the keyword at `at`.
    pub fn attribute_before(&self, at: usize, name: &str) -> Option<usize> {
        (self.item_start(at)..at).find(|&index| self.is_attribute(index, name))
    }

    /// Whether the rules of a `#[macro_export]` macro stand at `at`.
    pub fn is_exported_body(&self, at: usize) -> bool {
        self.is_word(at.wrapping_sub(3), "macro_rules")
            && self.attribute_before(at - 3, "macro_export").is_some()
    }

    /// The brackets of each `#![…]` that these tokens start with.
    pub fn inner_attributes(&self) -> impl Iterator<Item = usize> {
        (2..).step_by(3).take_while(|&at| self.is(at - 2, "#") && self.follows(at, "!"))
    }

    /// The byte after the last of them.
    pub fn inner_attributes_end(&self) -> Option<usize> {
        self.inner_attributes().last().map(|at| self.range(at).end)
    }

    /// The index of the `;` that ends the statement around `at`, or else the length.
    pub fn statement_end(&self, at: usize) -> usize {
        (at..self.len()).find(|&index| self.is(index, ";")).unwrap_or(self.len())
    }

    pub fn range(&self, at: usize) -> Range<usize> {
        self.0[at].span().byte_range()
    }

    pub fn stream(&self, indices: Range<usize>) -> TokenStream {
        self.0[indices].iter().cloned().collect()
    }

    /// The non-empty parts between commas.
    pub fn split_at_commas(&self) -> Vec<Tokens> {
        let parts = self
            .0
            .split(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ','));
        parts.filter(|part| !part.is_empty()).map(|part| Tokens(part.to_vec())).collect()
    }
}

/// An identifier as names compare: without any `r#`.
pub fn name(ident: &proc_macro2::Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map(str::to_owned).unwrap_or(name)
}

/// The bytes that a piece of syntax covers, attributes included.
pub fn range_of(syntax: &impl ToTokens) -> Range<usize> {
    let tokens = Tokens::new(syntax.to_token_stream());
    tokens.range(0).start..tokens.range(tokens.len() - 1).end
}

/// Calls `visit` on `stream` and on the inside of every bracket in it.
pub fn for_each_level(stream: TokenStream, visit: &mut impl FnMut(&Tokens)) {
    let tokens = Tokens::new(stream);
    visit(&tokens);
    for group in (0..tokens.len()).filter_map(|at| tokens.group(at)) {
        for_each_level(group.stream(), visit);
    }
}

/// Calls `visit` on `stream` and on the inside of every module in it.
pub fn for_each_module(stream: TokenStream, visit: &mut impl FnMut(&Tokens)) {
    let tokens = Tokens::new(stream);
    visit(&tokens);
    for body in (0..tokens.len())
        .filter(|&at| tokens.is_word(at, "mod"))
        .filter_map(|at| tokens.group(at + 2))
    {
        for_each_module(body.stream(), visit);
    }
}

/// Every identifier in `stream`, at any depth.
pub fn words(stream: TokenStream) -> std::collections::BTreeSet<String> {
    let mut words = std::collections::BTreeSet::new();
    for_each_level(stream, &mut |tokens| {
        words.extend((0..tokens.len()).filter_map(|at| tokens.word(at)))
    });
    words
}

/// The value of a string literal.
pub fn string_value(token: &TokenTree) -> Option<String> {
    match token {
        TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(string) => Some(string.value()),
            _ => None,
        },
        _ => None,
    }
}
