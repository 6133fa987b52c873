//! Filling in the right side of a rule. Every token keeps the span that it was written with.

use super::matcher::Bindings;
use super::side::{Part, Side};
use proc_macro2::{Group, TokenStream, TokenTree};

/// A part of what a call expands to.
pub struct Output {
    pub code: TokenStream,
    /// The [entry](Bindings::entry) of the call from which the code is made, if there is one.
    pub entry: Option<Vec<TokenTree>>,
}

impl Side {
    /// A body that is nothing but one `$(…)*` gives an output for each round. Any other gives one
    /// output. Each token that is written takes one from `fuel`. The result is `None` if that runs out.
    pub fn expand(&self, bindings: &Bindings, fuel: &mut usize) -> Option<Vec<Output>> {
        let mut outputs = Vec::new();
        if let [Part::Repetition { repetition, inside }] = self.parts.as_slice()
            && repetition.separator.is_empty()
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
                Part::Token(token) => code.extend_from_slice(token),
                Part::Group { written, inside } => {
                    let mut group = Group::new(written.delimiter(), inside.filled(scopes, fuel)?);
                    group.set_span(written.span());
                    code.push(group.into());
                }
                // A variable without a value is one of a macro that this macro defines.
                Part::Variable { name, written, .. } => {
                    let value = scopes.iter().find_map(|scope| scope.values.get(name));
                    code.extend_from_slice(value.unwrap_or(written));
                }
                Part::Repetition { repetition, inside } => {
                    // `$($a $b)*` goes through the rounds of `$a` and of `$b` in step.
                    let lists = inside.depths.keys().filter_map(|name| rounds_of(name, scopes));
                    let lists = Vec::from_iter(lists);
                    for round in 0..lists.first()?.len() {
                        if round > 0 {
                            code.extend_from_slice(&repetition.separator);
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
}

/// The rounds of the outermost repetition around the variable `name` that is not open yet.
fn rounds_of<'a>(name: &String, scopes: &[&'a Bindings]) -> Option<&'a [Bindings]> {
    for scope in scopes.iter().rev() {
        if scope.values.contains_key(name) {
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
