//! Small questions about a run of tokens.
//!
//! Most steps work on tokens and not on a syntax tree, because tokens also reach into macros. A token
//! is a word, a literal, one character of punctuation, or a *group*: a pair of brackets with all that
//! is inside. So `a::b(1, 2)` has five tokens, and its group stands at index 4.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;
use std::ops::Range;

/// The tokens at one level of nesting.
///
/// A question such as [`is`](Self::is) or [`word`](Self::word) may be asked about any index. Past the
/// end, the answer is no. That also holds for an index that has wrapped below zero.
pub struct Tokens(pub Vec<TokenTree>);

impl Tokens {
    pub fn new(stream: TokenStream) -> Tokens {
        Tokens(stream.into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.len()
    }

    /// The identifier or keyword at `at`, without any `r#`.
    pub fn word(&self, at: usize) -> Option<String> {
        match self.0.get(at)? {
            TokenTree::Ident(ident) => Some(name(ident)),
            _ => None,
        }
    }

    /// Whether any identifier or keyword stands at `at`.
    pub fn is_identifier(&self, at: usize) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Ident(_)))
    }

    pub fn is_word(&self, at: usize, word: &str) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Ident(ident)) if ident == word)
    }

    pub fn is_any_word(&self, at: usize, words: &[&str]) -> bool {
        self.is_identifier(at) && words.iter().any(|word| self.is_word(at, word))
    }

    /// The index of the first `word`.
    pub fn find_word(&self, word: &str) -> Option<usize> {
        self.indices().find(|&at| self.is_word(at, word))
    }

    /// Whether `symbol`, such as `!` or `::`, starts at `at`.
    #[inline]
    pub fn is(&self, at: usize, symbol: &str) -> bool {
        for (offset, wanted) in symbol.bytes().enumerate() {
            let Some(TokenTree::Punct(punct)) = self.0.get(at.saturating_add(offset)) else {
                return false;
            };
            // `: :` is not `::`.
            let has_gap = offset + 1 < symbol.len() && punct.spacing() == Spacing::Alone;
            if punct.as_char() != char::from(wanted) || has_gap {
                return false;
            }
        }
        true
    }

    /// Whether a `:` stands at `at` that does not start a `::`.
    pub fn is_colon(&self, at: usize) -> bool {
        self.is(at, ":") && !self.is(at, "::")
    }

    /// Whether `symbol` ends just before `at`.
    #[inline]
    pub fn follows(&self, at: usize, symbol: &str) -> bool {
        self.is(at.wrapping_sub(symbol.len()), symbol)
    }

    /// Whether `word` stands just before `at`.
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

    /// The brackets of a macro's call, if the macro's name stands at `at`.
    pub fn macro_arguments(&self, at: usize) -> Option<&Group> {
        let brackets = self.group(at + 2)?;
        // `if !(…)` has the same shape, and is no call.
        let is_call = self.is(at + 1, "!")
            && self.is_identifier(at)
            && !self.is_any_word(at, &["if", "while", "match", "return", "in"]);
        if is_call { Some(brackets) } else { None }
    }

    /// Whether the group at `at` holds the arguments of a macro's call.
    pub fn is_macro_arguments(&self, at: usize) -> bool {
        at >= 2 && self.macro_arguments(at - 2).is_some()
    }

    /// Whether the brackets of the attribute `name` stand at `at`.
    pub fn is_attribute(&self, at: usize, name: &str) -> bool {
        let starts_with_name = |group: &Group| Tokens::new(group.stream()).is_word(0, name);
        self.is_group(at, Delimiter::Bracket) && self.group(at).is_some_and(starts_with_name)
    }

    /// The index at which the item with its keyword at `at` starts, with its `pub` and its attributes.
    pub fn item_start(&self, mut at: usize) -> usize {
        if self.follows_word(at, "pub") {
            at -= 1;
        } else if self.is_word(at.wrapping_sub(2), "pub") {
            // As in `pub(crate)`.
            at -= 2;
        }
        while self.is(at.wrapping_sub(2), "#") && self.is_group(at - 1, Delimiter::Bracket) {
            at -= 2;
        }
        at
    }

    /// The module's name, if the group at `at` is the body of `mod name {…}`.
    pub fn module_with_body_at(&self, at: usize) -> Option<String> {
        if self.is_word(at.wrapping_sub(2), "mod") { self.word(at - 1) } else { None }
    }

    /// The index of the brackets of the attribute `name`, on the item with its keyword at `at`.
    pub fn attribute_before(&self, at: usize, name: &str) -> Option<usize> {
        (self.item_start(at)..at).find(|&index| self.is_attribute(index, name))
    }

    /// Whether the rules of a `#[macro_export]` macro stand at `at`.
    pub fn is_exported_body(&self, at: usize) -> bool {
        let is_exported = |keyword| self.attribute_before(keyword, "macro_export").is_some();
        self.keyword_of_rules(at).is_some_and(is_exported)
    }

    /// The index of `macro_rules`, if the group at `at` holds the rules of `macro_rules! name` or of
    /// `macro_rules! $name`.
    pub fn keyword_of_rules(&self, at: usize) -> Option<usize> {
        let name_length = if self.is(at.wrapping_sub(2), "$") { 2 } else { 1 };
        let keyword = at.checked_sub(name_length + 2)?;
        if self.is_word(keyword, "macro_rules") { Some(keyword) } else { None }
    }

    /// The index of the brackets of each `#![…]` that these tokens start with.
    pub fn inner_attributes(&self) -> impl Iterator<Item = usize> {
        // Each such attribute is three tokens.
        (2..).step_by(3).take_while(|&at| self.is(at - 2, "#") && self.follows(at, "!"))
    }

    /// The byte after the last `#![…]` that these tokens start with.
    pub fn inner_attributes_end(&self) -> Option<usize> {
        Some(self.range(self.inner_attributes().last()?).end)
    }

    /// The index of the first `;` from `at` on. If there is none, it is the number of tokens.
    pub fn statement_end(&self, at: usize) -> usize {
        (at..self.len()).find(|&index| self.is(index, ";")).unwrap_or(self.len())
    }

    /// The bytes of the token at `at`, which must exist.
    pub fn range(&self, at: usize) -> Range<usize> {
        self.0[at].span().byte_range()
    }

    /// The bytes from the token at `first` through the token at `last`.
    pub fn range_between(&self, first: usize, last: usize) -> Range<usize> {
        self.range(first).start..self.range(last).end
    }

    pub fn part(&self, indices: Range<usize>) -> Tokens {
        Tokens(self.0[indices].to_vec())
    }

    pub fn stream(&self, indices: Range<usize>) -> TokenStream {
        self.0[indices].iter().cloned().collect()
    }

    pub fn whole(&self) -> TokenStream {
        self.stream(self.indices())
    }

    /// The parts between commas. Empty parts are left out.
    pub fn split_at_commas(&self) -> Vec<Tokens> {
        let is_comma =
            |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
        let parts = self.0.split(is_comma).filter(|part| !part.is_empty());
        parts.map(|part| Tokens(part.to_vec())).collect()
    }
}

/// The text of `ident` without any `r#`, since `r#name` and `name` are the same name.
pub fn name(ident: &proc_macro2::Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

/// The bytes that a piece of syntax covers, with its attributes.
pub fn range_of(syntax: &impl ToTokens) -> Range<usize> {
    let tokens = Tokens::new(syntax.to_token_stream());
    tokens.range_between(0, tokens.len() - 1)
}

/// Calls `visit` on `stream`, and on the inside of every group in it at any depth.
pub fn for_each_level(stream: TokenStream, visit: &mut impl FnMut(&Tokens)) {
    let tokens = Tokens::new(stream);
    visit(&tokens);
    for token in &tokens.0 {
        if let TokenTree::Group(group) = token {
            for_each_level(group.stream(), visit);
        }
    }
}

/// Calls `visit` on every token of `stream`, at any depth. It gets the token's level and its index.
pub fn for_each_token(stream: TokenStream, mut visit: impl FnMut(&Tokens, usize)) {
    for_each_level(stream, &mut |tokens| tokens.indices().for_each(|at| visit(tokens, at)));
}

/// Whether `is_wanted` holds for a token of `stream`, at any depth.
pub fn has_token(stream: TokenStream, is_wanted: impl Fn(&Tokens, usize) -> bool) -> bool {
    let mut found = false;
    for_each_token(stream, |tokens, at| found |= is_wanted(tokens, at));
    found
}

/// Like [`for_each_token`], but it enters no other brackets than those of modules.
pub fn for_each_token_of_modules(stream: TokenStream, visit: &mut impl FnMut(&Tokens, usize)) {
    let tokens = Tokens::new(stream);
    for at in tokens.indices() {
        visit(&tokens, at);
        if tokens.is_word(at, "mod")
            && let Some(body) = tokens.group(at + 2)
        {
            for_each_token_of_modules(body.stream(), visit);
        }
    }
}

/// Every identifier and keyword in `stream`, at any depth.
pub fn words(stream: TokenStream) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for_each_token(stream, |tokens, at| words.extend(tokens.word(at)));
    words
}

/// Whether `character` cannot be a part of a name.
pub fn is_outside_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// Whether every crate has the macro `name!` without importing it.
pub fn is_standard_macro(name: &str) -> bool {
    const NAMES: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert \
        debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include \
        include_bytes include_str line matches module_path option_env panic print println stringify \
        thread_local todo unimplemented unreachable vec write writeln";
    NAMES.split(' ').any(|each| each == name)
}

/// The value of `token`, if it is a string literal.
pub fn string_value(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    match syn::Lit::new(literal.clone()) {
        syn::Lit::Str(string) => Some(string.value()),
        _ => None,
    }
}
