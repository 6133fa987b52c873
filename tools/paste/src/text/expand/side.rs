//! Reading one side of a rule. Its pattern and its body are made of the same kinds of part.

use crate::text::tokens::Tokens;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Side {
    pub parts: Vec<Part>,
    /// Each variable, with the number of repetitions that stand around it.
    pub depths: BTreeMap<String, usize>,
}

pub enum Part {
    /// One of rustc's tokens. See [`token_length`].
    Token(Vec<TokenTree>),
    Group {
        written: Group,
        inside: Side,
    },
    /// `$name:kind` in a pattern, and `$name` in a body.
    Variable {
        name: String,
        kind: Option<Ident>,
        written: Vec<TokenTree>,
    },
    Repetition {
        repetition: Repetition,
        inside: Side,
    },
}

/// `$(…),*`
pub struct Repetition {
    pub inside: TokenStream,
    /// What stands between two rounds. It may be empty.
    pub separator: Vec<TokenTree>,
    /// `*`, `+` or `?`.
    pub operator: char,
    /// How many tokens the repetition takes, from its `$` to its operator.
    pub length: usize,
}

impl Side {
    pub fn read(code: TokenStream, is_pattern: bool) -> Side {
        let tokens = Tokens::new(code);
        let mut side = Side::default();
        let mut at = 0;
        while at < tokens.len() {
            at += side.add_part(&tokens, at, is_pattern);
        }
        side
    }

    /// Adds the part that starts at `at`, and returns its length in tokens.
    fn add_part(&mut self, tokens: &Tokens, at: usize, is_pattern: bool) -> usize {
        let mut length = token_length(tokens, at);
        let part = if let Some(repetition) = Repetition::at(tokens, at) {
            let inside = Side::read(repetition.inside.clone(), is_pattern);
            self.depths.extend(inside.depths.iter().map(|(name, depth)| (name.clone(), depth + 1)));
            length = repetition.length;
            Part::Repetition { repetition, inside }
        } else if let Some(group) = tokens.group(at) {
            let inside = Side::read(group.stream(), is_pattern);
            self.depths.extend(inside.depths.clone());
            Part::Group { written: group.clone(), inside }
        } else if tokens.is(at, "$") && tokens.is_word(at + 1, "crate") {
            // A bundle is one crate, so `$crate` is plain `crate`.
            return 1;
        } else if tokens.is(at, "$")
            && let Some(name) = tokens.word(at + 1)
        {
            let kind = match tokens.0.get(at + 3) {
                Some(TokenTree::Ident(kind)) if is_pattern => Some(kind.clone()),
                _ => None,
            };
            length = if kind.is_some() { 4 } else { 2 };
            self.depths.insert(name.clone(), 0);
            Part::Variable { name, kind, written: tokens.part(at..at + length).0 }
        } else {
            Part::Token(tokens.part(at..at + length).0)
        };
        self.parts.push(part);
        length
    }
}

impl Repetition {
    /// The repetition whose `$` stands at `at`, if one does.
    pub fn at(tokens: &Tokens, at: usize) -> Option<Repetition> {
        if !tokens.is(at, "$") {
            return None;
        }
        let inside = tokens.group(at + 1)?.stream();
        let operator_at = |at| match tokens.0.get(at) {
            Some(TokenTree::Punct(punct)) if "*+?".contains(punct.as_char()) => {
                Some(punct.as_char())
            }
            _ => None,
        };
        let mut last = at + 2;
        if operator_at(last).is_none() {
            last += token_length(tokens, last);
        }
        let operator = operator_at(last)?;
        let separator = tokens.part(at + 2..last).0;
        Some(Repetition { inside, separator, operator, length: last + 1 - at })
    }
}

/// How many of our tokens make the one token that rustc sees at `at`. To rustc, a lifetime such as
/// `'a` and an operator such as `<<=` are one token each.
pub fn token_length(tokens: &Tokens, at: usize) -> usize {
    /// An operator comes before those that it starts with.
    const OPERATORS: [&str; 25] = [
        "<<=", ">>=", "...", "..=", "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||",
        "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..",
    ];
    match tokens.0.get(at) {
        Some(TokenTree::Punct(punct)) if punct.as_char() == '\'' => 2,
        Some(TokenTree::Punct(_)) => {
            let operator = OPERATORS.into_iter().find(|operator| tokens.is(at, operator));
            operator.map_or(1, str::len)
        }
        _ => 1,
    }
}
