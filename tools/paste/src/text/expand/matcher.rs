//! Matching a call's arguments against the left side of a rule.

use super::fragments;
use super::side::{Part, Repetition, Side, token_length};
use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, TokenTree};
use std::collections::HashMap;

/// What a whole pattern took, or what one round of a repetition took.
#[derive(Default)]
pub struct Bindings {
    /// The tokens of each variable that is not inside a further repetition.
    pub values: HashMap<String, Vec<TokenTree>>,
    pub repetitions: Vec<Repeated>,
    /// The tokens of this round, if it is an *entry*: a round that can be cut from the call without
    /// disturbing its neighbours, such as `a = 1;` in `constants! { a = 1; b = 2; }`.
    pub entry: Option<Vec<TokenTree>>,
}

/// What one `$(…)*` took.
pub struct Repeated {
    /// The variables inside the repetition, at any depth.
    pub variables: Vec<String>,
    pub rounds: Vec<Bindings>,
}

impl Side {
    /// The values of the variables, if this pattern takes all of `tokens`.
    pub fn bind(&self, tokens: &Tokens) -> Option<Bindings> {
        let mut bindings = Bindings::default();
        let end = self.take(tokens, 0, &mut bindings)?;
        if end == tokens.len() { Some(bindings) } else { None }
    }

    /// Matches from `at` on, and returns the index at which the match ends. It never needs to step
    /// back, because rustc rejects a call that could be read in two ways.
    fn take(&self, tokens: &Tokens, mut at: usize, bindings: &mut Bindings) -> Option<usize> {
        for part in &self.parts {
            match part {
                Part::Token(token) => at = after_token(tokens, at, token)?,
                Part::Group { written, inside } => {
                    if !tokens.is_group(at, written.delimiter()) {
                        return None;
                    }
                    let content = Tokens::new(tokens.group(at)?.stream());
                    if inside.take(&content, 0, bindings)? != content.len() {
                        return None;
                    }
                    at += 1;
                }
                Part::Variable { name, kind, .. } => {
                    let kind = kind.as_ref()?;
                    let end = at + fragments::length(tokens, at, &kind.to_string())?;
                    let value = fragments::sealed(tokens.0.get(at..end)?, kind);
                    bindings.values.insert(name.clone(), value);
                    at = end;
                }
                Part::Repetition { repetition, inside } => {
                    let rounds = inside.repeat(tokens, &mut at, repetition);
                    if rounds.is_empty() && repetition.operator == '+' {
                        return None;
                    }
                    let variables = inside.depths.keys().cloned().collect();
                    bindings.repetitions.push(Repeated { variables, rounds });
                }
            }
        }
        Some(at)
    }

    /// Matches as many rounds as it can, and moves `at` past them.
    fn repeat(&self, tokens: &Tokens, at: &mut usize, repetition: &Repetition) -> Vec<Bindings> {
        let Repetition { separator, operator, .. } = repetition;
        let mut rounds = Vec::new();
        while *at < tokens.len() {
            let mut start = *at;
            if !rounds.is_empty() && !separator.is_empty() {
                let Some(after) = after_token(tokens, start, separator) else { break };
                start = after;
            }
            let mut round = Bindings::default();
            let Some(end) = self.take(tokens, start, &mut round) else { break };
            // A round that takes nothing would repeat for ever.
            if end == *at {
                break;
            }
            let is_closed = tokens.is(end - 1, ";") || tokens.is_group(end - 1, Delimiter::Brace);
            if *operator == '*' && separator.is_empty() && is_closed {
                round.entry = Some(tokens.part(*at..end).0);
            }
            rounds.push(round);
            *at = end;
            if *operator == '?' {
                break;
            }
        }
        rounds
    }
}

/// The index after `token`, if that stands at `at`.
fn after_token(tokens: &Tokens, at: usize, token: &[TokenTree]) -> Option<usize> {
    let end = at + token_length(tokens, at);
    let found = tokens.0.get(at..end)?;
    let is_same = |pair: (&TokenTree, &TokenTree)| match pair {
        (TokenTree::Ident(a), TokenTree::Ident(b)) => a == b,
        (TokenTree::Punct(a), TokenTree::Punct(b)) => a.as_char() == b.as_char(),
        (TokenTree::Literal(a), TokenTree::Literal(b)) => a.to_string() == b.to_string(),
        _ => false,
    };
    let is_match = found.len() == token.len() && found.iter().zip(token).all(is_same);
    is_match.then_some(end)
}
