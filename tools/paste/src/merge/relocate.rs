//! Rewriting a crate's paths for its new place, where every crate is a module of one file.

use super::exports;
use crate::text::imports::{Import, imports_at};
use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, for_each_level, for_each_module, words};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream};
use std::collections::{BTreeMap, BTreeSet};

const BUILT_IN: [&str; 5] = ["std", "core", "alloc", "self", "super"];

/// A crate as a module at the top of the paste.
#[derive(Clone, Default)]
pub struct Home {
    pub module: String,
    pub macros: BTreeSet<String>,
}

/// A crate's place among the others.
pub struct Surroundings<'a> {
    /// `None` for the solution, which stays at the top.
    pub own: Option<&'a Home>,
    pub externs: BTreeMap<String, Home>,
    pub is_2015: bool,
    /// They come first in the file, so they would hide a library's macros of the same name.
    pub solutions_macros: &'a BTreeSet<String>,
}

/// The new text, and the lines that it needs at the top of the file.
pub fn relocate(source: &Source, surroundings: Surroundings) -> Result<(Source, BTreeSet<String>)> {
    let Surroundings { own, externs, is_2015, solutions_macros } = surroundings;
    let hidden =
        if own.is_some() { hidden_macros(source, solutions_macros)? } else { BTreeMap::new() };
    let (macro_uses, edits, glue) = Default::default();
    let mut relocator =
        Relocator { source, own, externs, is_2015, macro_uses, hidden, edits, glue };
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
    Ok((source.edited(relocator.edits), relocator.glue))
}

/// For each of `names` that `source` does not define itself, the path that still leads to the macro
/// that it means: one that it imports, or else one of `std`.
fn hidden_macros(
    source: &Source,
    names: &BTreeSet<String>,
) -> Result<BTreeMap<String, &'static str>> {
    let mut hidden: BTreeMap<String, &str> =
        names.iter().map(|name| (name.clone(), " ::std::")).collect();
    if hidden.is_empty() {
        return Ok(hidden);
    }
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in 0..tokens.len() {
            if tokens.is_word(at, "macro_rules") {
                tokens.word(at + 2).and_then(|name| hidden.remove(&name));
            } else if tokens.is_word(at, "use") {
                let leaves = imports_at(tokens, at);
                for name in leaves.into_iter().filter_map(|leaf| leaf.name) {
                    hidden.entry(name).and_modify(|path| *path = "self::");
                }
            }
        }
    });
    Ok(hidden)
}

#[derive(Clone, Default)]
struct Scope {
    /// At the top of the paste, the crates' modules are in scope by themselves.
    is_top: bool,
    /// Modules and macros defined here, which hide other crates' of the same name.
    defined: BTreeSet<String>,
    /// How many modules down from the crate's top.
    depth: usize,
    /// A macro's code may end up at any depth.
    is_in_macro: bool,
    /// An exported macro's code ends up in other crates.
    is_exported: bool,
    /// After `use ::`.
    is_rooted: bool,
}

struct Relocator<'a> {
    source: &'a Source,
    own: Option<&'a Home>,
    externs: BTreeMap<String, Home>,
    is_2015: bool,
    /// The module of each macro that `#[macro_use] extern crate` brings in.
    macro_uses: BTreeMap<String, String>,
    hidden: BTreeMap<String, &'static str>,
    edits: Vec<Edit>,
    glue: BTreeSet<String>,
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
        let macro_use = tokens.attribute_before(at, "macro_use");
        let attribute = |at: usize| tokens.range(at - 1).start..tokens.range(at).end;
        let Some((home, alias)) = home.cloned().zip(tokens.word(end - 1)) else {
            // Only the top of a crate may ask for macros. Those of `std` are there anyway.
            if let Some(brackets) = macro_use.filter(|_| self.own.is_some()) {
                self.edits.push(self.source.removal(attribute(brackets)));
                if !BUILT_IN.contains(&name.as_str()) {
                    self.glue.insert(format!("#[macro_use] extern crate {name} as _;"));
                }
            }
            return;
        };
        if let Some(brackets) = macro_use {
            let listed = words(tokens.stream(brackets..brackets + 1));
            let names =
                home.macros.iter().filter(|name| listed.len() == 1 || listed.contains(*name));
            self.macro_uses.extend(names.map(|name| (name.clone(), home.module.clone())));
        }
        let conditions = (tokens.item_start(at)..at).filter(|&at| tokens.is_attribute(at, "cfg"));
        let conditions: String = conditions.map(|at| &self.source.text[attribute(at)]).collect();
        let range = tokens.range(tokens.item_start(at)).start..tokens.range(end).end;
        self.edits.push(if is_root && self.own.is_none() && alias == home.module {
            self.source.removal(range)
        } else {
            Edit::replace(
                range,
                &format!("{conditions}pub(crate) use crate::{} as {alias};", home.module),
            )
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
            } else if tokens.is_word(at, "use") {
                // As `use std::num;` hides the crate `num`.
                let leaves = imports_at(&tokens, at).into_iter();
                let is_other =
                    |leaf: &Import| leaf.path.len() > 1 && leaf.name.as_ref() != leaf.path.first();
                scope.defined.extend(leaves.filter(is_other).filter_map(|leaf| leaf.name));
            }
        }
        for at in 0..tokens.len() {
            if let Some(group) = tokens.group(at) {
                let is_braced = group.delimiter() == Delimiter::Brace;
                let is_rooted = is_braced
                    && tokens.follows(at, "::")
                    && tokens.is_word(at.wrapping_sub(3), "use");
                let mut inner = Scope { is_rooted, ..scope.clone() };
                if is_rooted {
                    self.edits.push(Edit::replace(
                        tokens.range(at - 2).start..tokens.range(at - 1).end,
                        " ",
                    ));
                } else if is_braced && tokens.is_word(at.wrapping_sub(2), "mod") {
                    (inner.is_top, inner.defined, inner.depth) =
                        (false, BTreeSet::new(), scope.depth + 1);
                    inner.is_exported |= tokens.is_word(at - 1, exports::MODULE);
                } else if tokens.is_macro_arguments(at) && tokens.is_word(at - 2, "stringify") {
                    continue;
                }
                inner.is_in_macro |= tokens.is_macro_arguments(at)
                    || tokens.is_word(at.wrapping_sub(3), "macro_rules");
                let is_continued =
                    is_braced && !is_rooted && (is_continued || tokens.follows(at, "::"));
                self.walk(group.stream(), inner, is_continued);
            } else if let Some(word) = tokens.word(at).filter(|_| !is_continued) {
                self.word(&tokens, at, &word, &scope);
            }
        }
    }

    /// `pub(crate)` would now show an item to the whole file, where it could take the place of a
    /// trait's method, or of a name that a glob brings in.
    fn visibility(&mut self, tokens: &Tokens, at: usize, scope: &Scope) {
        let Some(own) = self.own.filter(|_| !scope.is_exported) else { return };
        if tokens.group(at).is_some_and(|group| group.stream().to_string() == "crate") {
            let reach = match (scope.is_in_macro, scope.depth) {
                (false, 0) => "(self)".to_owned(),
                (false, 1) => "(super)".to_owned(),
                _ => format!("(in crate::{})", own.module),
            };
            self.edits.push(Edit::replace(tokens.range(at), &reach));
        }
    }

    fn word(&mut self, tokens: &Tokens, at: usize, word: &str, scope: &Scope) {
        let range = || tokens.range(at);
        let is_rooted = tokens.follows(at, "::") && !continues_a_path(tokens, at - 2);
        let is_listed = scope.is_rooted && (at == 0 || tokens.follows(at, ","));
        let is_imported = tokens.follows_word(at, "use") || is_listed;
        if word == "crate" {
            if let Some(own) = self
                .own
                .filter(|_| tokens.follows(at, "$") || tokens.is(at + 1, "::") || is_imported)
            {
                self.edits.push(Edit::insert(range().end, &format!("::{}", own.module)));
            }
        } else if word == "pub" && tokens.is_group(at + 1, Delimiter::Parenthesis) {
            self.visibility(tokens, at + 1, scope);
        } else if word == "pub" && tokens.is_word(at + 1, "use") {
            // The macros are no longer public, so their re-exports cannot be.
            let leaves = imports_at(tokens, at + 1);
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
        } else if let Some(path) = self
            .hidden
            .get(word)
            .filter(|_| !scope.is_exported && tokens.macro_arguments(at).is_some())
        {
            self.edits.push(Edit::insert(range().start, path));
        } else if tokens.is(at + 1, "::") && !tokens.is(at + 3, "<") || is_imported || is_rooted {
            let start = if is_rooted { tokens.range(at - 2).start } else { range().start };
            let is_builtin = BUILT_IN.contains(&word);
            let module = match (self.externs.get(word), self.own) {
                (Some(_), _) if !is_rooted && !is_listed && scope.defined.contains(word) => return,
                (Some(home), _) if !is_rooted && scope.is_top && home.module == word => return,
                (Some(home), _)
                    if is_imported && !tokens.is(at + 1, "::") && !tokens.is_word(at + 1, "as") =>
                {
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
        let (own, solutions_macros) = (own.map(home), &["vec".to_owned()].into());
        let surroundings =
            Surroundings { own: own.as_ref(), externs, is_2015: false, solutions_macros };
        relocate(&text.into(), surroundings).unwrap().0.text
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
            r#"use a::{dep::X}; pub(self) fn f() -> crate::dep::Y { crate::lib::g("crate::", a::dep::z) }"#
        );
    }
}
