//! Finding the functions that hold an impl for a type from outside.
//!
//! `fn never_called() { impl Drop for Guard {…} }` changes what `Guard` does, although nothing calls
//! the function. So such a function must stay.

use crate::shake::index::{Index, Kind, Node};
use crate::shake::syntax::items::Item;
use crate::text::tokens::{Tokens, for_each_token, words};
use proc_macro2::{Delimiter, TokenStream};
use std::collections::{BTreeSet, HashMap, HashSet};

pub struct InnerImpls {
    /// The names of the macros that may write such an impl, by themselves or through other macros.
    writers: HashSet<String>,
}

impl InnerImpls {
    pub fn new(index: &Index) -> InnerImpls {
        // For each name, the macros that call it and the imports that rename it.
        let mut users: HashMap<String, Vec<&String>> = HashMap::new();
        let mut new_writers = Vec::new();
        for id in index.ids() {
            let node = &index[id];
            if let Kind::Rule = node.kind
                && let Some(name) = &index[node.parent].name
            {
                let body = Body::read(node.tokens.clone());
                if body.has_outer_impl {
                    new_writers.push(name);
                }
                for called in body.macros {
                    users.entry(called).or_default().push(name);
                }
            } else if let Kind::Import(path) = &node.kind
                && let (Some(original), Some(name)) = (path.last(), &node.name)
            {
                users.entry(original.clone()).or_default().push(name);
            }
        }
        let mut writers = HashSet::new();
        while let Some(name) = new_writers.pop() {
            writers.insert(name.clone());
            new_writers.extend(users.remove(name).unwrap_or_default());
        }
        InnerImpls { writers }
    }

    /// Whether the body of `node` may have an impl for a type from outside it.
    pub fn may_be_in(&self, node: &Node) -> bool {
        if !matches!(node.kind, Kind::Value | Kind::Member { .. }) {
            return false;
        }
        let body = Body::read(node.tokens.clone());
        body.has_outer_impl || body.macros.iter().any(|name| self.writers.contains(name))
    }
}

/// What matters here of a function or of a macro's rule.
struct Body {
    /// Whether it has an impl that names none of the types and traits that the body itself defines.
    has_outer_impl: bool,
    /// The macros that it calls. The words among their arguments count too, since a macro may call
    /// one of them.
    macros: BTreeSet<String>,
}

impl Body {
    fn read(code: TokenStream) -> Body {
        let mut defined = BTreeSet::new();
        let mut impl_headers = Vec::new();
        let mut macros = BTreeSet::new();
        for_each_token(code, |tokens, at| {
            if tokens.is_any_word(at, &["enum", "struct", "trait", "union"]) {
                let name = if tokens.is(at + 1, "$") { at + 2 } else { at + 1 };
                defined.extend(tokens.word(name));
            } else if may_start_a_statement(tokens, at)
                && let Some(item) = Item::at(tokens, at)
                && tokens.is_word(item.keyword, "impl")
            {
                impl_headers.push(words(tokens.stream(item.keyword..item.last)));
            }
            if let Some(arguments) = tokens.macro_arguments(at) {
                macros.extend(tokens.word(at));
                macros.extend(words(arguments.stream()));
            }
        });
        let is_outer = |header: &BTreeSet<String>| header.is_disjoint(&defined);
        Body { has_outer_impl: impl_headers.iter().any(is_outer), macros }
    }
}

fn may_start_a_statement(tokens: &Tokens, at: usize) -> bool {
    // In a macro's body, a statement may also follow `$name` or `$(…)*`.
    let follows_variable = tokens.is(at.wrapping_sub(2), "$") || tokens.is(at.wrapping_sub(3), "$");
    at == 0
        || tokens.follows(at, ";")
        || tokens.is_group(at - 1, Delimiter::Brace)
        || follows_variable
}
