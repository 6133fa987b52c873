//! Matching a call's arguments against the left side of a rule.

use super::fragments;
use super::repetition::{Repetition, Rounds, token_length};
use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use std::collections::HashMap;

pub struct Matcher(Vec<Part>);

enum Part {
    /// One of rustc's tokens, which the call must repeat exactly.
    Token(Vec<TokenTree>),
    Group(Delimiter, Matcher),
    /// `$name:kind`
    Variable {
        name: String,
        kind: Ident,
    },
    Repetition {
        inside: Matcher,
        separator: Vec<TokenTree>,
        rounds: Rounds,
    },
}

/// What a whole matcher took, or what one round of a repetition took.
#[derive(Default)]
pub struct Bindings {
    variables: HashMap<String, Vec<TokenTree>>,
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

impl Bindings {
    /// The tokens of the variable `name`, unless it is inside a further repetition.
    pub fn value(&self, name: &str) -> Option<&Vec<TokenTree>> {
        self.variables.get(name)
    }
}

impl Part {
    /// The part that starts at `at`, and its length in tokens.
    fn at(tokens: &Tokens, at: usize) -> (Part, usize) {
        if let Some(Repetition { inside, separator, rounds, length }) = Repetition::at(tokens, at) {
            return (Part::Repetition { inside: Matcher::new(inside), separator, rounds }, length);
        }
        if tokens.is(at, "$")
            && tokens.is(at + 2, ":")
            && let Some(name) = tokens.word(at + 1)
            && let Some(TokenTree::Ident(kind)) = tokens.0.get(at + 3)
        {
            return (Part::Variable { name, kind: kind.clone() }, 4);
        }
        if let Some(group) = tokens.group(at) {
            return (Part::Group(group.delimiter(), Matcher::new(group.stream())), 1);
        }
        let length = token_length(tokens, at);
        (Part::Token(tokens.part(at..at + length).0), length)
    }
}

impl Matcher {
    pub fn new(pattern: TokenStream) -> Matcher {
        let tokens = Tokens::new(pattern);
        let mut parts = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let (part, length) = Part::at(&tokens, at);
            parts.push(part);
            at += length;
        }
        Matcher(parts)
    }

    /// How many repetitions stand around each variable.
    pub fn depths(&self) -> HashMap<String, usize> {
        let mut depths: HashMap<String, usize> = HashMap::new();
        for part in &self.0 {
            match part {
                Part::Token(_) => {}
                Part::Group(_, inside) => depths.extend(inside.depths()),
                Part::Variable { name, .. } => {
                    depths.insert(name.clone(), 0);
                }
                Part::Repetition { inside, .. } => {
                    for (name, depth) in inside.depths() {
                        depths.insert(name, depth + 1);
                    }
                }
            }
        }
        depths
    }

    /// The values of the variables, if the matcher takes all of `tokens`.
    pub fn bind(&self, tokens: &Tokens) -> Option<Bindings> {
        let mut bindings = Bindings::default();
        let end = self.take(tokens, 0, &mut bindings)?;
        if end == tokens.len() { Some(bindings) } else { None }
    }

    /// Matches from `at` on, and returns the index at which the match ends. It never needs to step
    /// back, because rustc rejects a call that could be read in two ways.
    fn take(&self, tokens: &Tokens, mut at: usize, bindings: &mut Bindings) -> Option<usize> {
        for part in &self.0 {
            match part {
                Part::Token(token) => at = after_token(tokens, at, token)?,
                Part::Group(delimiter, inside) => {
                    let group = tokens.group(at)?;
                    if group.delimiter() != *delimiter {
                        return None;
                    }
                    let content = Tokens::new(group.stream());
                    if inside.take(&content, 0, bindings)? != content.len() {
                        return None;
                    }
                    at += 1;
                }
                Part::Variable { name, kind } => {
                    let end = at + fragments::length(tokens, at, &kind.to_string())?;
                    let value = fragments::sealed(tokens.0.get(at..end)?, kind);
                    bindings.variables.insert(name.clone(), value);
                    at = end;
                }
                Part::Repetition { inside, separator, rounds: allowed } => {
                    let rounds = inside.repeat(tokens, &mut at, separator, *allowed);
                    if rounds.is_empty() && *allowed == Rounds::AtLeastOne {
                        return None;
                    }
                    let variables: Vec<String> = inside.depths().into_keys().collect();
                    bindings.repetitions.push(Repeated { variables, rounds });
                }
            }
        }
        Some(at)
    }

    /// Matches as many rounds as it can, and moves `at` past them.
    fn repeat(
        &self,
        tokens: &Tokens,
        at: &mut usize,
        separator: &[TokenTree],
        allowed: Rounds,
    ) -> Vec<Bindings> {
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
            if allowed == Rounds::Any && separator.is_empty() && is_closed {
                round.entry = Some(tokens.part(*at..end).0);
            }
            rounds.push(round);
            *at = end;
            if allowed == Rounds::AtMostOne {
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
    if found.len() == token.len() && found.iter().zip(token).all(is_same) {
        Some(end)
    } else {
        None
    }
}
