//! Which crates expand which macros, going by names.

use super::Unit;
use crate::text::tokens::Tokens;
use proc_macro2::{Group, TokenStream};
use std::collections::{BTreeMap, BTreeSet};

/// The names in a piece of code that may be macros, each with the byte at which it first stands.
#[derive(Default)]
struct Called {
    written: BTreeMap<String, usize>,
    /// The words that are arguments of a macro, which may call them as `$callback!()`.
    passed: BTreeMap<String, usize>,
}

#[derive(Default)]
pub struct Calls {
    /// For each crate, the calls that stand outside the rules of any macro.
    direct: BTreeMap<Unit, Called>,
    /// For each macro's name, the calls in its rules.
    inside: BTreeMap<String, Called>,
    /// Whether any macro has a call such as `$callback!()`.
    has_callback: bool,
}

impl Calls {
    pub fn add_crate(&mut self, unit: Unit, code: TokenStream) {
        let mut called = Called::default();
        self.walk(code, &mut called, false);
        self.direct.insert(unit, called);
    }

    pub fn add_macro(&mut self, name: &str, rules: &Group) {
        let mut called = self.inside.remove(name).unwrap_or_default();
        self.walk(rules.stream(), &mut called, false);
        self.inside.insert(name.to_owned(), called);
    }

    fn walk(&mut self, stream: TokenStream, called: &mut Called, is_argument: bool) {
        let tokens = Tokens::new(stream);
        for at in tokens.indices() {
            if let Some(group) = tokens.group(at) {
                let is_argument = is_argument || tokens.is_macro_arguments(at);
                match tokens.keyword_of_rules(at).and(tokens.word(at.wrapping_sub(1))) {
                    Some(name) => self.add_macro(&name, group),
                    None => self.walk(group.stream(), called, is_argument),
                }
            } else if let Some(name) = tokens.word(at) {
                let is_call = tokens.macro_arguments(at).is_some();
                self.has_callback |= is_call && tokens.follows(at, "$");
                // After `use name as other`, the macro is called by another name.
                if is_call || tokens.is_word(at + 1, "as") {
                    called.written.entry(name).or_insert(tokens.range(at).start);
                } else if is_argument {
                    called.passed.entry(name).or_insert(tokens.range(at).start);
                }
            }
        }
    }

    /// The byte of a call in the crate `caller` that leads to the macro `name`, if there is one.
    pub fn call_of(&self, caller: Unit, name: &str) -> Option<usize> {
        let mut seen = BTreeSet::new();
        for (first, &byte) in self.macros_in(&self.direct[&caller]) {
            let mut queue = vec![first];
            while let Some(next) = queue.pop() {
                if next == name {
                    return Some(byte);
                }
                if seen.insert(next)
                    && let Some(called) = self.inside.get(next)
                {
                    queue.extend(self.macros_in(called).into_keys());
                }
            }
        }
        None
    }

    fn macros_in<'a>(&self, called: &'a Called) -> BTreeMap<&'a String, &'a usize> {
        let mut macros = BTreeMap::new();
        if self.has_callback {
            macros.extend(&called.passed);
        }
        macros.extend(&called.written);
        macros
    }
}
