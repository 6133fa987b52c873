//! Reading `$(…),*`, which both sides of a rule may have.

use crate::text::tokens::Tokens;
use proc_macro2::{TokenStream, TokenTree};

/// How many rounds a repetition may have.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounds {
    /// `*`
    Any,
    /// `+`
    AtLeastOne,
    /// `?`
    AtMostOne,
}

pub struct Repetition {
    pub inside: TokenStream,
    /// What stands between two rounds. It may be empty.
    pub separator: Vec<TokenTree>,
    pub rounds: Rounds,
    /// How many tokens the repetition takes, from its `$` to its operator.
    pub length: usize,
}

impl Repetition {
    /// The repetition whose `$` stands at `at`, if one does.
    pub fn at(tokens: &Tokens, at: usize) -> Option<Repetition> {
        if !tokens.is(at, "$") {
            return None;
        }
        let inside = tokens.group(at + 1)?.stream();
        let mut operator = at + 2;
        if rounds_at(tokens, operator).is_none() {
            operator += token_length(tokens, operator);
        }
        let rounds = rounds_at(tokens, operator)?;
        let separator = tokens.0[at + 2..operator].to_vec();
        Some(Repetition { inside, separator, rounds, length: operator + 1 - at })
    }
}

fn rounds_at(tokens: &Tokens, at: usize) -> Option<Rounds> {
    let Some(TokenTree::Punct(operator)) = tokens.0.get(at) else { return None };
    match operator.as_char() {
        '*' => Some(Rounds::Any),
        '+' => Some(Rounds::AtLeastOne),
        '?' => Some(Rounds::AtMostOne),
        _ => None,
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
