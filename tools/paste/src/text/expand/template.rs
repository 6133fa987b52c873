//! Filling in the right side of a rule. Every token keeps the span that it was written with.

use super::matcher::Bindings;
use super::repetition::Repetition;
use crate::text::tokens::Tokens;
use proc_macro2::{Group, TokenStream, TokenTree};
use std::collections::BTreeSet;

/// A part of what a call expands to.
pub struct Output {
    pub code: TokenStream,
    /// The [entry](Bindings::entry) of the call from which the code is made, if there is one.
    pub entry: Option<Vec<TokenTree>>,
}

pub struct Template {
    parts: Vec<Part>,
    /// The variables in the template, at any depth.
    variables: BTreeSet<String>,
}

enum Part {
    Token(TokenTree),
    Group {
        written: Group,
        inside: Template,
    },
    /// `$name` stays as `written` if it is a variable of a macro that this macro defines.
    Variable {
        name: String,
        written: Vec<TokenTree>,
    },
    Repetition {
        inside: Template,
        separator: Vec<TokenTree>,
    },
}

impl Part {
    /// The part that starts at `at`, and its length in tokens.
    fn at(tokens: &Tokens, at: usize) -> (Part, usize) {
        if let Some(Repetition { inside, separator, length, .. }) = Repetition::at(tokens, at) {
            return (Part::Repetition { inside: Template::new(inside), separator }, length);
        }
        if tokens.is(at, "$")
            && let Some(name) = tokens.word(at + 1)
        {
            // A bundle is one crate, so `$crate` is plain `crate`.
            if name == "crate" {
                return (Part::Token(tokens.0[at + 1].clone()), 2);
            }
            return (Part::Variable { name, written: tokens.part(at..at + 2).0 }, 2);
        }
        if let Some(group) = tokens.group(at) {
            let inside = Template::new(group.stream());
            return (Part::Group { written: group.clone(), inside }, 1);
        }
        (Part::Token(tokens.0[at].clone()), 1)
    }
}

impl Template {
    pub fn new(body: TokenStream) -> Template {
        let tokens = Tokens::new(body);
        let mut template = Template { parts: Vec::new(), variables: BTreeSet::new() };
        let mut at = 0;
        while at < tokens.len() {
            let (part, length) = Part::at(&tokens, at);
            match &part {
                Part::Token(_) => {}
                Part::Variable { name, .. } => {
                    template.variables.insert(name.clone());
                }
                Part::Group { inside, .. } | Part::Repetition { inside, .. } => {
                    template.variables.extend(inside.variables.iter().cloned());
                }
            }
            template.parts.push(part);
            at += length;
        }
        template
    }

    /// A template that is nothing but one `$(…)*` gives an output for each round. Any other gives
    /// one output.
    pub fn expand(&self, bindings: &Bindings, fuel: &mut usize) -> Option<Vec<Output>> {
        let mut outputs = Vec::new();
        if let [Part::Repetition { inside, separator }] = self.parts.as_slice()
            && separator.is_empty()
            && let [list] = bindings.repetitions.as_slice()
        {
            for round in &list.rounds {
                let code = inside.filled(&[bindings, round], fuel)?;
                outputs.push(Output { code, entry: round.entry.clone() });
            }
        } else {
            outputs.push(Output { code: self.filled(&[bindings], fuel)?, entry: None });
        }
        Some(outputs)
    }

    /// `scopes` holds the whole match, and then the current round of each open repetition.
    fn filled(&self, scopes: &[&Bindings], fuel: &mut usize) -> Option<TokenStream> {
        let mut code = Vec::new();
        for part in &self.parts {
            match part {
                Part::Token(token) => code.push(token.clone()),
                Part::Group { written, inside } => {
                    let mut group = Group::new(written.delimiter(), inside.filled(scopes, fuel)?);
                    group.set_span(written.span());
                    code.push(group.into());
                }
                Part::Variable { name, written } => {
                    let value = scopes.iter().find_map(|scope| scope.value(name));
                    code.extend_from_slice(value.unwrap_or(written));
                }
                Part::Repetition { inside, separator } => {
                    // `$($a $b)*` goes through the rounds of `$a` and of `$b` in step.
                    let lists = inside.lists(scopes);
                    for round in 0..lists.first()?.len() {
                        if round > 0 {
                            code.extend_from_slice(separator);
                        }
                        let mut within = scopes.to_vec();
                        within.extend(lists.iter().filter_map(|list| list.get(round)));
                        code.extend(inside.filled(&within, fuel)?);
                    }
                }
            }
        }
        *fuel = fuel.checked_sub(code.len())?;
        Some(code.into_iter().collect())
    }

    /// The rounds of each of the template's variables that still repeats within `scopes`.
    fn lists<'a>(&self, scopes: &[&'a Bindings]) -> Vec<&'a [Bindings]> {
        self.variables.iter().filter_map(|name| rounds_of(name, scopes)).collect()
    }
}

/// The rounds of the outermost repetition around the variable `name` that is not open yet.
fn rounds_of<'a>(name: &String, scopes: &[&'a Bindings]) -> Option<&'a [Bindings]> {
    for scope in scopes.iter().rev() {
        if scope.value(name).is_some() {
            return None;
        }
        for repeated in &scope.repetitions {
            if repeated.variables.contains(name) {
                return Some(&repeated.rounds);
            }
        }
    }
    None
}
