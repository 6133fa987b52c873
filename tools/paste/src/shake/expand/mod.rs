//! Expanding `macro_rules!`, to learn which items a call stands for. The paste keeps the call.

mod matcher;
mod template;

use crate::text::tokens::Tokens;
use matcher::{Bindings, Matcher};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashMap;
use std::ops::Range;
use template::Template;

/// One `(…) => {…};` of a macro.
pub struct Rule {
    matcher: Matcher,
    template: Template,
    /// How many repetitions stand around each variable.
    pub depths: HashMap<String, usize>,
    pub body: TokenStream,
}

/// A part of what a call expands to.
pub struct Output {
    pub code: TokenStream,
    /// If the call is a list and this comes of one entry, that entry.
    pub entry: Option<Vec<TokenTree>>,
}

impl Rule {
    /// The indices of each rule's tokens, among those of a macro.
    pub fn places(tokens: &Tokens) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..tokens.len()).step_by(5);
        let rules = starts.filter(|&at| tokens.group(at).and(tokens.group(at + 3)).is_some());
        rules.map(|at| at..tokens.len().min(at + 5))
    }

    pub fn all(tokens: &Tokens) -> Vec<Rule> {
        let rule = |place: Range<usize>| {
            let matcher = Matcher::new(tokens.group(place.start)?.stream());
            let body = tokens.group(place.start + 3)?.stream();
            let (depths, template) = (matcher.depths(), Template::new(body.clone()));
            Some(Rule { matcher, template, depths, body })
        };
        Rule::places(tokens).filter_map(rule).collect()
    }

    pub fn bind(&self, arguments: &Tokens) -> Option<Bindings> {
        self.matcher.bind(arguments)
    }

    /// Each token that it writes takes one from `fuel`; `None` if that runs out.
    pub fn expand(&self, bindings: &Bindings, fuel: &mut usize) -> Option<Vec<Output>> {
        self.template.expand(bindings, fuel)
    }
}

/// The inside of the `$(…)` at `at`, its separator, its operator and its length in tokens.
pub fn repetition(tokens: &Tokens, at: usize) -> Option<(TokenStream, &[TokenTree], char, usize)> {
    let inside = tokens.group(at + 1).filter(|_| tokens.is(at, "$"))?.stream();
    let operator = |at: usize| {
        let found = ['*', '+', '?'].into_iter().zip(["*", "+", "?"]).find(|it| tokens.is(at, it.1));
        found.map(|(operator, _)| operator)
    };
    let end = at + 2 + if operator(at + 2).is_some() { 0 } else { token_length(tokens, at + 2) };
    Some((inside, tokens.0.get(at + 2..end)?, operator(end)?, end + 1 - at))
}

/// To rustc, a lifetime or an operator is one token.
fn token_length(tokens: &Tokens, at: usize) -> usize {
    const OPERATORS: [&str; 25] = [
        "<<=", ">>=", "...", "..=", "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||",
        "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..",
    ];
    match tokens.0.get(at) {
        Some(TokenTree::Punct(punct)) if punct.as_char() == '\'' => 2,
        Some(TokenTree::Punct(_)) => {
            OPERATORS.iter().find(|operator| tokens.is(at, operator)).map_or(1, |it| it.len())
        }
        _ => 1,
    }
}
