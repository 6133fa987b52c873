//! Rewriting a crate's paths for its new place, where every crate is a module of one file.

use crate::text::imports::imports;
use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, for_each_module};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream};
use std::collections::{BTreeMap, BTreeSet};

/// A crate as a module at the top of the paste.
#[derive(Clone, Default)]
pub struct Home {
    pub module: String,
    pub macros: BTreeSet<String>,
}

/// `own` is `None` for the solution, which stays at the top.
pub fn relocate(
    source: &Source,
    own: Option<&Home>,
    externs: BTreeMap<String, Home>,
    is_2015: bool,
) -> Result<Source> {
    let mut relocator =
        Relocator { source, own, externs, is_2015, macro_uses: BTreeMap::new(), edits: Vec::new() };
    let mut is_root = true;
    for_each_module(source.tokens()?, &mut |tokens| {
        for at in (0..tokens.len())
            .filter(|&at| tokens.is_word(at, "extern") && tokens.is_word(at + 1, "crate"))
        {
            relocator.extern_crate(tokens, at, is_root);
        }
        is_root = false;
    });
    relocator.walk(source.tokens()?, Scope { is_top: own.is_none(), ..Scope::default() }, false);
    Ok(source.edited(relocator.edits))
}

#[derive(Clone, Default)]
struct Scope {
    /// At the top of the paste, the crates' modules are in scope by themselves.
    is_top: bool,
    /// Modules and macros defined here, which hide other crates' of the same name.
    defined: BTreeSet<String>,
}

struct Relocator<'a> {
    source: &'a Source,
    own: Option<&'a Home>,
    externs: BTreeMap<String, Home>,
    is_2015: bool,
    /// The module of each macro that `#[macro_use] extern crate` brings in.
    macro_uses: BTreeMap<String, String>,
    edits: Vec<Edit>,
}

impl Relocator<'_> {
    fn extern_crate(&mut self, tokens: &Tokens, at: usize, is_root: bool) {
        let (name, end) = (tokens.word(at + 2).unwrap_or_default(), tokens.statement_end(at));
        // The bundle has `alloc` at its top, for a library that renames it.
        let alloc = Home { module: name.clone(), ..Home::default() };
        let home = match name.as_str() {
            "self" => self.own,
            "alloc" if self.own.is_some() && end > at + 3 => Some(&alloc),
            _ => self.externs.get(&name),
        };
        let Some((home, alias)) = home.cloned().zip(tokens.word(end - 1)) else { return };
        if tokens.attribute_before(at, "macro_use").is_some() {
            self.macro_uses
                .extend(home.macros.iter().map(|name| (name.clone(), home.module.clone())));
        }
        let range = tokens.range(tokens.item_start(at)).start..tokens.range(end).end;
        self.edits.push(if is_root && self.own.is_none() && alias == home.module {
            self.source.removal(range)
        } else {
            Edit::replace(range, &format!("pub(crate) use crate::{} as {alias};", home.module))
        });
        self.externs.insert(alias, home);
    }

    /// `is_continued` marks the inside of `a::{…}`, where a path does not start.
    fn walk(&mut self, stream: TokenStream, mut scope: Scope, is_continued: bool) {
        let tokens = Tokens::new(stream);
        for at in 0..tokens.len() {
            if tokens.follows_word(at, "mod") {
                scope.defined.extend(tokens.word(at));
            } else if tokens.is_word(at, "macro_rules") {
                tokens.word(at + 2).and_then(|name| self.macro_uses.remove(&name));
            }
        }
        for at in 0..tokens.len() {
            if let Some(group) = tokens.group(at) {
                let is_braced = group.delimiter() == Delimiter::Brace;
                let is_module = is_braced && tokens.is_word(at.wrapping_sub(2), "mod");
                let inner = if is_module { Scope::default() } else { scope.clone() };
                self.walk(
                    group.stream(),
                    inner,
                    is_braced && (is_continued || tokens.follows(at, "::")),
                );
            } else if let Some(word) = tokens.word(at).filter(|_| !is_continued) {
                self.word(&tokens, at, &word, &scope);
            }
        }
    }

    fn word(&mut self, tokens: &Tokens, at: usize, word: &str, scope: &Scope) {
        let range = || tokens.range(at);
        let is_rooted = tokens.follows(at, "::") && !continues_a_path(tokens, at - 2);
        let is_imported = tokens.follows_word(at, "use");
        if word == "crate" {
            if let Some(own) = self
                .own
                .filter(|_| tokens.follows(at, "$") || tokens.is(at + 1, "::") || is_imported)
            {
                self.edits.push(Edit::insert(range().end, &format!("::{}", own.module)));
            }
        } else if word == "pub" && tokens.is_word(at + 1, "use") {
            // The macros are no longer public, so their re-exports cannot be.
            let leaves = imports(tokens.stream(at + 2..tokens.statement_end(at)));
            let mut homes = self.own.into_iter().chain(self.externs.values());
            if homes.any(|home| {
                leaves
                    .iter()
                    .filter_map(|leaf| leaf.path.last())
                    .any(|name| home.macros.contains(name))
            }) {
                self.edits.push(Edit::insert(range().end, "(crate)"));
            }
        } else if tokens.follows(at, "$") || tokens.follows(at, "::") && !is_rooted {
        } else if let Some(module) =
            self.macro_uses.get(word).filter(|_| tokens.macro_arguments(at).is_some())
        {
            self.edits.push(Edit::insert(range().start, &format!("crate::{module}::")));
        } else if tokens.is(at + 1, "::") && !tokens.is(at + 3, "<") || is_imported || is_rooted {
            let start = if is_rooted { tokens.range(at - 2).start } else { range().start };
            let is_builtin = ["std", "core", "alloc", "self", "super"].contains(&word);
            let module = match (self.externs.get(word), self.own) {
                (Some(_), _) if !is_rooted && scope.defined.contains(word) => return,
                (Some(home), _) if !is_rooted && scope.is_top && home.module == word => return,
                (Some(home), _) if is_imported && tokens.is(at + 1, ";") => {
                    format!("{} as {word}", home.module)
                }
                (Some(home), _) => home.module.clone(),
                // In edition 2015, imports and rooted paths start at the crate's top.
                (None, Some(own)) if self.is_2015 && (is_imported || is_rooted) && !is_builtin => {
                    format!("{}::{}", own.module, tokens.0[at])
                }
                _ => return,
            };
            if let Some(branches) = tokens.group(at + 3).filter(|_| module != word) {
                // `name::{self}` must go on binding `name`.
                let branches = Tokens::new(branches.stream()).split_at_commas();
                let own =
                    branches.iter().filter(|branch| branch.len() == 1 && branch.is_word(0, "self"));
                self.edits.extend(
                    own.map(|branch| Edit::insert(branch.range(0).end, &format!(" as {word}"))),
                );
            }
            let gap = if is_rooted { " " } else { "" };
            self.edits.push(Edit::replace(start..range().end, &format!("{gap}crate::{module}")));
        }
    }
}

/// Whether the `::` at `at` has a path before it, as in `a::b` and `<T>::b` but not `-> ::b`.
fn continues_a_path(tokens: &Tokens, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    match tokens.word(before) {
        Some(word) => {
            ["self", "Self", "super", "crate"].contains(&word.as_str())
                || tokens.follows(before, "$")
                || syn::parse2::<syn::Ident>(tokens.stream(before..at)).is_ok()
        }
        None => {
            tokens.follows(at, ">")
                && !tokens.follows(at, "->")
                && !tokens.follows(at, "=>")
                && tokens.range(before).end == tokens.range(at).start
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn relocated(own: Option<&str>, text: &str) -> String {
        let home = |module: &str| Home { module: module.into(), macros: ["shout".into()].into() };
        let externs = [("dep".to_owned(), home("dep"))].into();
        relocate(&text.into(), own.map(home).as_ref(), externs, false).unwrap().text
    }

    #[test]
    fn the_solutions_top_level_stays_as_written() {
        assert_eq!(
            relocated(None, "use dep::A; use crate::m::B; mod m { use dep::B; }"),
            "use dep::A; use crate::m::B; mod m { use crate::dep::B; }"
        );
    }

    #[test]
    fn only_the_start_of_a_path_moves() {
        assert_eq!(
            relocated(
                Some("lib"),
                r#"use a::{dep::X}; pub(crate) fn f() ->::dep::Y { crate::g("crate::", a::dep::z) }"#
            ),
            r#"use a::{dep::X}; pub(crate) fn f() -> crate::dep::Y { crate::lib::g("crate::", a::dep::z) }"#
        );
    }
}
