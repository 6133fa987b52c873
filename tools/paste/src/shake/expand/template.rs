//! Filling in the right side of a rule. Every token keeps the span that it was written with.

use super::matcher::Bindings;
use super::{Output, repetition};
use crate::text::tokens::Tokens;
use proc_macro2::{Group, TokenStream, TokenTree};

pub struct Template {
    parts: Vec<Part>,
    /// The variables in it, at any depth.
    variables: Vec<String>,
}

enum Part {
    Token(TokenTree),
    Group(Group, Template),
    /// With its tokens, which stay if the variable belongs to a macro that this one defines.
    Variable(String, Vec<TokenTree>),
    Repetition(Template, Vec<TokenTree>),
}

impl Template {
    pub fn new(body: TokenStream) -> Template {
        let (tokens, mut at) = (Tokens::new(body), 0);
        let (mut parts, mut variables) = (Vec::new(), Vec::new());
        while at < tokens.len() {
            let variable = if tokens.is(at, "$") { tokens.word(at + 1) } else { None };
            let (part, length) = match (repetition(&tokens, at), variable, tokens.group(at)) {
                (Some((inside, separator, _, length)), ..) => {
                    (Part::Repetition(Template::new(inside), separator.to_vec()), length)
                }
                (_, Some(name), _) if name == "crate" => (Part::Token(tokens.0[at + 1].clone()), 2),
                (_, Some(name), _) => (Part::Variable(name, tokens.0[at..at + 2].to_vec()), 2),
                (.., Some(group)) => (Part::Group(group.clone(), Self::new(group.stream())), 1),
                _ => (Part::Token(tokens.0[at].clone()), 1),
            };
            match &part {
                Part::Token(_) => {}
                Part::Variable(name, _) => variables.push(name.clone()),
                Part::Group(_, inside) | Part::Repetition(inside, _) => {
                    variables.extend(inside.variables.iter().cloned());
                }
            }
            parts.push(part);
            at += length;
        }
        variables.sort();
        variables.dedup();
        Template { parts, variables }
    }

    pub fn expand(&self, bindings: &Bindings, fuel: &mut usize) -> Option<Vec<Output>> {
        if let [Part::Repetition(inside, separator)] = self.parts.as_slice()
            && separator.is_empty()
            && let [(_, rounds)] = bindings.repetitions.as_slice()
        {
            let output = |round: &Bindings| {
                let code = inside.filled(&[bindings, round], fuel)?;
                Some(Output { code, entry: round.entry.clone() })
            };
            return rounds.iter().map(output).collect();
        }
        Some(vec![Output { code: self.filled(&[bindings], fuel)?, entry: None }])
    }

    /// `scopes` holds the whole match, then the current round of each open repetition.
    fn filled(&self, scopes: &[&Bindings], fuel: &mut usize) -> Option<TokenStream> {
        let mut code = Vec::new();
        for part in &self.parts {
            match part {
                Part::Token(token) => code.push(token.clone()),
                Part::Group(written, inside) => {
                    let mut group = Group::new(written.delimiter(), inside.filled(scopes, fuel)?);
                    group.set_span(written.span());
                    code.push(group.into());
                }
                Part::Variable(name, written) => {
                    let mut variables = scopes.iter().flat_map(|scope| &scope.variables);
                    let bound = variables.find(|(bound, _)| bound == name);
                    code.extend_from_slice(bound.map_or(written, |(_, tokens)| tokens));
                }
                Part::Repetition(inside, separator) => {
                    let lists = inside.lists(scopes);
                    for round in 0..lists.first()?.len() {
                        let rounds = lists.iter().filter_map(|list| list.get(round));
                        let scopes = Vec::from_iter(scopes.iter().copied().chain(rounds));
                        code.extend(separator.iter().filter(|_| round > 0).cloned());
                        code.extend(inside.filled(&scopes, fuel)?);
                    }
                }
            }
        }
        *fuel = fuel.checked_sub(code.len())?;
        Some(code.into_iter().collect())
    }

    /// The rounds of the repetitions that a `$(…)*` around this goes through in step: for each
    /// variable, the outermost that is not open yet.
    fn lists<'a>(&self, scopes: &[&'a Bindings]) -> Vec<&'a [Bindings]> {
        let list = |name: &String| {
            for scope in scopes.iter().rev() {
                if scope.variables.iter().any(|(bound, _)| bound == name) {
                    return None;
                } else if let Some(found) = scope.repetitions.iter().find(|it| it.0.contains(name))
                {
                    return Some(found.1.as_slice());
                }
            }
            None
        };
        self.variables.iter().filter_map(list).collect()
    }
}
