//! Expanding `macro_rules!`, to learn which items a call stands for. The paste keeps the call.
//!
//! A [`Rule`] has two sides, which `side` reads. `matcher` takes a call's arguments apart by the
//! pattern, with the help of `fragments`, and `template` puts the parts into the body.

mod fragments;
mod matcher;
mod side;
mod template;

pub use side::Repetition;
pub use template::Output;

use crate::text::tokens::Tokens;
use proc_macro2::Group;
use side::Side;
use std::ops::Range;

/// How deep calls may nest. This is rustc's own limit.
pub const MAX_DEPTH: usize = 128;
/// Expansion stops after about this many tokens, so a macro that grows without end costs bounded time.
pub const FUEL: usize = 1 << 20;

/// One `(…) => {…};` of a macro.
pub struct Rule {
    pub pattern: Side,
    pub template: Side,
    /// The body as written.
    pub body: Group,
    pub range: Range<usize>,
}

impl Rule {
    /// The rules in the `braces` of a `macro_rules! name {…}`.
    pub fn all(braces: &Group) -> Vec<Rule> {
        /// The pattern, `=`, `>`, the body and `;`.
        const LENGTH: usize = 5;
        let tokens = Tokens::new(braces.stream());
        let mut rules = Vec::new();
        for first in tokens.indices().step_by(LENGTH) {
            if let (Some(pattern), Some(body)) = (tokens.group(first), tokens.group(first + 3)) {
                rules.push(Rule {
                    pattern: Side::read(pattern.stream(), true),
                    template: Side::read(body.stream(), false),
                    body: body.clone(),
                    range: tokens.range_between(first, tokens.len().min(first + LENGTH) - 1),
                });
            }
        }
        rules
    }
}
