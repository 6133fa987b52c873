//! Expanding `macro_rules!`, to learn which items a call stands for. The paste keeps the call.
//!
//! A [`Rule`] has two sides. Its `matcher` takes a call's arguments apart, with the help of
//! `fragments`, and its `template` puts the parts into the rule's body.

mod fragments;
mod matcher;
mod repetition;
mod template;

pub use repetition::Repetition;
pub use template::Output;

use crate::text::tokens::Tokens;
use matcher::{Bindings, Matcher};
use proc_macro2::{Group, TokenStream};
use std::collections::HashMap;
use template::Template;

/// One `(…) => {…};` of a macro, as written.
pub struct RuleText<'a> {
    pub pattern: &'a Group,
    pub body: &'a Group,
    /// The index of the rule's first token.
    pub first: usize,
    /// The index of the rule's last token, which is its `;` if it has one.
    pub last: usize,
}

impl RuleText<'_> {
    /// `tokens` are the inside of a `macro_rules! name {…}`.
    pub fn all(tokens: &Tokens) -> Vec<RuleText<'_>> {
        /// The pattern, `=`, `>`, the body and `;`.
        const LENGTH: usize = 5;
        let mut rules = Vec::new();
        for first in tokens.indices().step_by(LENGTH) {
            if let (Some(pattern), Some(body)) = (tokens.group(first), tokens.group(first + 3)) {
                let last = tokens.len().min(first + LENGTH) - 1;
                rules.push(RuleText { pattern, body, first, last });
            }
        }
        rules
    }
}

/// A rule that is ready to expand calls.
pub struct Rule {
    matcher: Matcher,
    template: Template,
    /// How many repetitions stand around each variable of the pattern.
    pub depths: HashMap<String, usize>,
    pub body: TokenStream,
}

impl Rule {
    pub fn new(text: &RuleText) -> Rule {
        let matcher = Matcher::new(text.pattern.stream());
        let body = text.body.stream();
        Rule { depths: matcher.depths(), matcher, template: Template::new(body.clone()), body }
    }

    /// The values of the rule's variables, if the rule matches `arguments`.
    pub fn bind(&self, arguments: &Tokens) -> Option<Bindings> {
        self.matcher.bind(arguments)
    }

    /// Each token that is written takes one from `fuel`. The result is `None` if that runs out.
    pub fn expand(&self, bindings: &Bindings, fuel: &mut usize) -> Option<Vec<Output>> {
        self.template.expand(bindings, fuel)
    }
}
