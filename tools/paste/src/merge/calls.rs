//! Which crates expand which macros, going by names.

use super::Unit;
use super::survey::keyword_of_rules;
use crate::text::tokens::Tokens;
use proc_macro2::{Group, TokenStream};
use std::collections::{BTreeMap, BTreeSet};

/// The macros that a piece of code calls, each with the byte of its first call.
type Called = BTreeMap<String, usize>;

#[derive(Default)]
pub struct Calls {
    /// For each crate, the calls that stand outside the rules of any macro.
    direct: BTreeMap<Unit, Called>,
    /// For each macro's name, the calls in its rules.
    inside: BTreeMap<String, Called>,
}

impl Calls {
    pub fn add_crate(&mut self, unit: Unit, code: TokenStream) {
        let mut called = Called::new();
        self.walk(code, &mut called);
        self.direct.insert(unit, called);
    }

    pub fn add_macro(&mut self, name: &str, rules: &Group) {
        let mut called = Called::new();
        self.walk(rules.stream(), &mut called);
        self.inside.entry(name.to_owned()).or_default().extend(called);
    }

    fn walk(&mut self, stream: TokenStream, called: &mut Called) {
        let tokens = Tokens::new(stream);
        for at in 0..tokens.len() {
            if let Some(group) = tokens.group(at) {
                match keyword_of_rules(&tokens, at).and(tokens.word(at.wrapping_sub(1))) {
                    Some(name) => self.add_macro(&name, group),
                    None => self.walk(group.stream(), called),
                }
            } else if let Some(name) = tokens.word(at) {
                // After `use name as other`, the macro is called by another name.
                if tokens.macro_arguments(at).is_some() || tokens.is_word(at + 1, "as") {
                    called.entry(name).or_insert(tokens.range(at).start);
                }
            }
        }
    }

    /// The byte of a call in the crate `caller` that leads to the macro `name`, if there is one.
    pub fn call_of(&self, caller: Unit, name: &str) -> Option<usize> {
        let mut seen: BTreeSet<&str> = BTreeSet::new();
        for (first, &byte) in &self.direct[&caller] {
            let mut queue: Vec<&str> = vec![first];
            while let Some(next) = queue.pop() {
                if next == name {
                    return Some(byte);
                }
                if seen.insert(next)
                    && let Some(called) = self.inside.get(next)
                {
                    queue.extend(called.keys().map(String::as_str));
                }
            }
        }
        None
    }
}
