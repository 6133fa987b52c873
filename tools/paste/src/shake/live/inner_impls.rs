//! An impl inside a function holds whether or not the function is ever called.

use crate::shake::index::{Index, Kind, Node};
use crate::shake::items::{Item, is_any};
use crate::text::tokens::{Tokens, for_each_level, words};
use proc_macro2::{Delimiter, TokenStream};
use std::collections::{BTreeSet, HashMap, HashSet};

pub struct InnerImpls {
    /// The names of the macros that may write an impl, by themselves or through others.
    writers: HashSet<String>,
}

impl InnerImpls {
    pub fn new(index: &Index) -> InnerImpls {
        let mut users: HashMap<String, Vec<&String>> = HashMap::new();
        let mut found: Vec<&String> = Vec::new();
        for node in index.ids().map(|id| &index[id]) {
            let (name, used) = match &node.kind {
                Kind::Rule => {
                    let (name, code) = (&index[node.parent].name, Code::of(node.tokens.clone()));
                    found.extend(code.has_outer_impl.then_some(name));
                    (name, code.macros)
                }
                Kind::Import(path) => (&node.name, path.last().cloned().into_iter().collect()),
                _ => continue,
            };
            used.into_iter().for_each(|used| users.entry(used).or_default().push(name));
        }
        let mut writers = HashSet::new();
        while let Some(name) = found.pop() {
            writers.insert(name.clone());
            found.extend(users.remove(name).unwrap_or_default());
        }
        InnerImpls { writers }
    }

    /// Whether the body of `node` may have an impl for a type from outside it.
    pub fn are_in(&self, node: &Node) -> bool {
        matches!(node.kind, Kind::Value | Kind::Member { .. }) && {
            let code = Code::of(node.tokens.clone());
            code.has_outer_impl || code.macros.iter().any(|name| self.writers.contains(name))
        }
    }
}

struct Code {
    /// A statement is an impl that names no type or trait which the code defines.
    has_outer_impl: bool,
    /// Those that it calls, and the words that it gives them, which they may call.
    macros: BTreeSet<String>,
}

impl Code {
    fn of(code: TokenStream) -> Code {
        let (mut defined, mut headers, mut macros) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
        for_each_level(code, &mut |tokens| {
            for at in 0..tokens.len() {
                if is_any(tokens, at, &["enum", "struct", "trait", "union"]) {
                    defined.extend(tokens.word(at + 1 + usize::from(tokens.is(at + 1, "$"))));
                } else if starts_a_statement(tokens, at) {
                    let item = Item::at(tokens, at).filter(|it| tokens.is_word(it.keyword, "impl"));
                    headers.extend(item.map(|item| words(tokens.stream(item.keyword..item.last))));
                }
                if let Some(arguments) = tokens.macro_arguments(at) {
                    macros.extend(words(arguments.stream()).into_iter().chain(tokens.word(at)));
                }
            }
        });
        Code { has_outer_impl: headers.iter().any(|header| header.is_disjoint(&defined)), macros }
    }
}

/// In a macro, one may also follow a variable or a repetition.
fn starts_a_statement(tokens: &Tokens, at: usize) -> bool {
    at == 0
        || tokens.follows(at, ";")
        || tokens.is_group(at - 1, Delimiter::Brace)
        || [2, 3].iter().any(|&back| tokens.is(at.wrapping_sub(back), "$"))
}
