//! Rewriting the starts of paths, and the visibilities that name a crate.

use super::scope::{Caller, List, Scope};
use super::{Needs, Relocator};
use crate::merge::Unit;
use crate::merge::plan::imports_any;
use crate::text::imports::imports_at;
use crate::text::source::Edit;
use crate::text::tokens::Tokens;
use cargo_metadata::Edition;
use proc_macro2::Delimiter;
use std::collections::BTreeSet;

const BUILT_IN: [&str; 5] = ["std", "core", "alloc", "self", "super"];
/// The name by which a module knows the top of its own crate, where a macro needs that.
const OWN_TOP: &str = "calling_crate";
/// The module that holds the crates whose names a macro is given.
const PASSED_CRATES: &str = "crates_by_name";

impl Relocator<'_> {
    /// `$crate` means the crate that wrote it, and `crate` means the one in which it is expanded.
    pub(super) fn crate_keyword(&mut self, tokens: &Tokens, at: usize, scope: &Scope) {
        let range = tokens.range(at);
        let is_passed = self.passed_names.contains_key(&range.start);
        let meant = if tokens.follows(at, "$") {
            Caller::One(self.member)
        } else if tokens.is(at + 1, "::") || is_imported(tokens, at, scope) || is_passed {
            self.caller(scope)
        } else {
            return;
        };
        let depth = scope.module.len();
        let path = match meant {
            Caller::One(Unit::Solution) => return,
            // An argument stays one word, because the macro may ask for an `ident` or a `tt`.
            Caller::One(_) if is_passed && !scope.is_in_rules => match depth {
                0 => "self".to_owned(),
                1 => "super".to_owned(),
                _ => {
                    self.needs.own_top = true;
                    OWN_TOP.to_owned()
                }
            },
            Caller::One(member) => format!("crate::{}", self.plan.modules[member]),
            Caller::Several if depth == 0 => format!("self::{OWN_TOP}"),
            Caller::Several => format!("{}{OWN_TOP}", "super::".repeat(depth)),
        };
        self.edits.push(Edit::replace(range, &path));
    }

    fn caller(&self, scope: &Scope) -> Caller {
        scope.exported.map_or(Caller::One(self.member), |exported| exported.caller)
    }

    /// The import of [`OWN_TOP`], or nothing if a module with these `needs` can do without it.
    pub(super) fn import_of_own_top(&self, needs: &Needs) -> String {
        let is_shared =
            |callers: &BTreeSet<Unit>| callers.len() > 1 && callers.contains(&self.member);
        if !needs.own_top && !self.plan.callers.values().any(is_shared) {
            return String::new();
        }
        match self.module_of(self.member) {
            Some(own) => format!("use crate::{own} as {OWN_TOP};\n"),
            None => format!("#[allow(unused_imports)]\nuse crate as {OWN_TOP};\n"),
        }
    }

    /// The items that let a macro's code start a path with one of `names`. They come in by a glob, so
    /// that the macro may import them once more.
    pub(super) fn imports_of_crates(&mut self, names: &BTreeSet<String>) -> String {
        if names.is_empty() {
            return String::new();
        }
        let mut imports = String::new();
        for name in names {
            imports += &format!("pub use crate::{} as {name}; ", self.externs[name]);
            self.reexported.insert(self.externs[name].clone());
        }
        format!("mod {PASSED_CRATES} {{ {imports}}}\npub use self::{PASSED_CRATES}::*;\n")
    }

    /// Rewrites the visibility whose `pub` stands at `at`.
    pub(super) fn visibility(&mut self, tokens: &Tokens, at: usize, scope: &Scope) {
        if tokens.is_word(at + 1, "use") {
            let leaves = imports_at(tokens, at + 1);
            if imports_any(&leaves, &self.plan.private_names) {
                self.edits.push(Edit::insert(tokens.range(at).end, "(crate)"));
            }
            for last in leaves.iter().filter_map(|leaf| leaf.path.last()) {
                self.reexported.extend(self.externs.get(last).cloned());
            }
        } else if tokens.is_group(at + 1, Delimiter::Parenthesis) {
            self.restrict(tokens, at + 1, scope);
        }
    }

    /// `pub(crate)` would now show an item to the whole file, where it could take the place of a
    /// trait's method, or of a name that a glob brings in.
    fn restrict(&mut self, tokens: &Tokens, at: usize, scope: &Scope) {
        let Some(limit) = tokens.group(at) else { return };
        let Caller::One(member) = self.caller(scope) else { return };
        let Some(module) = self.module_of(member) else { return };
        if !["crate", "in crate"].contains(&limit.stream().to_string().as_str()) {
            return;
        }
        let limit = match (scope.is_in_macro, scope.module.len()) {
            (false, 0) => "(self)".to_owned(),
            (false, 1) => "(super)".to_owned(),
            _ => format!("(in crate::{module})"),
        };
        self.edits.push(Edit::replace(tokens.range(at), &limit));
    }

    /// Rewrites `word`, which stands at `at`, if a path starts with it and must now go another way.
    pub(super) fn path_start(&mut self, tokens: &Tokens, at: usize, word: &str, scope: &Scope) {
        let may_change =
            self.externs.contains_key(word) || scope.exported.is_some() || self.is_2015();
        let has_colons = tokens.follows(at, "::");
        if !may_change || has_colons && continues_a_path(tokens, at - 2) {
            return;
        }
        let is_imported = is_imported(tokens, at, scope);
        let goes_on = tokens.is(at + 1, "::") && !tokens.is(at + 3, "<");
        // After `::`, the word can only be a crate.
        let is_rooted_list = scope.list == Some(List::Rooted);
        let is_rooted = has_colons || is_imported && is_rooted_list;
        if !is_rooted && scope.hidden_crates.contains(word) {
            return;
        }
        if !goes_on && !is_imported && !has_colons {
            return self.note_if_passed(tokens, at, word, scope);
        }
        let is_absolute_in_2015 = is_imported || has_colons;
        let Some(mut path) = self.new_start(tokens, at, scope, is_absolute_in_2015) else { return };
        if self.stays_at_top(scope) && !is_rooted_list && !has_colons && path == word {
            // At the top of the file, the crates' modules are in scope by themselves.
            return;
        }

        let last = path.rsplit("::").next().unwrap_or_default();
        if last.trim_start_matches("r#") != word {
            // `use name;` and `use name::{self};` must go on binding `name`.
            if let Some(list) = tokens.group(at + 3) {
                for branch in Tokens::new(list.stream()).split_at_commas() {
                    if branch.len() == 1 && branch.is_word(0, "self") {
                        self.edits.push(Edit::insert(branch.range(0).end, &format!(" as {word}")));
                    }
                }
            }
            let is_whole_import =
                is_imported || has_colons && self::is_imported(tokens, at - 2, scope);
            if is_whole_import && !goes_on && !tokens.is_word(at + 1, "as") {
                path += &format!(" as {word}");
            }
        }
        let (start, gap) = if has_colons { (at - 2, " ") } else { (at, "") };
        let range = tokens.range_between(start, at);
        self.edits.push(Edit::replace(range, &format!("{gap}crate::{path}")));
    }

    fn is_2015(&self) -> bool {
        self.plan.crates[self.member].target.edition == Edition::E2015
    }

    /// Whether code in `scope` surely ends up at the top of the file.
    fn stays_at_top(&self, scope: &Scope) -> bool {
        let may_move = scope.is_in_rules && !self.plan.surveys.solution.modules.is_empty();
        self.member == Unit::Solution && scope.module.is_empty() && !may_move
    }

    /// The path from the top of the file that takes the place of `word`, if that has to change.
    fn new_start(
        &self,
        tokens: &Tokens,
        at: usize,
        scope: &Scope,
        is_absolute: bool,
    ) -> Option<String> {
        let word = &*tokens.word(at)?;
        if let Some(path) = self.externs.get(word) {
            return Some(path.clone());
        }
        if scope.exported.is_some()
            && let Some(module) = self.crate_of_a_user(word)
        {
            return Some(module);
        }
        // In edition 2015, imports and paths that start with `::` start at the crate's top.
        let own = self.module_of(self.member)?;
        if self.is_2015() && is_absolute && !BUILT_IN.contains(&word) {
            return Some(format!("{own}::{}", tokens.0[at]));
        }
        None
    }

    /// An exported macro may name a crate that only its callers depend on, as the lib's macros may
    /// say `cplib::`. This is the module of that crate.
    fn crate_of_a_user(&self, name: &str) -> Option<String> {
        for user in self.plan.crates.users(self.member) {
            if let Some(&other) = self.plan.crates[user].dependencies.get(name)
                && !self.plan.surveys[user].defines_module(name)
            {
                return Some(self.plan.modules[other].clone());
            }
        }
        None
    }

    /// Notes a crate's name that a macro gets as an argument, as in `reexport!(either)`.
    fn note_if_passed(&mut self, tokens: &Tokens, at: usize, word: &str, scope: &Scope) {
        let Some(path) = self.externs.get(word) else { return };
        let is_in_scope = self.stays_at_top(scope) && path == word;
        if !is_in_scope && self.passed_names.contains_key(&tokens.range(at).start) {
            self.needs.crates.insert(word.to_owned());
        }
    }
}

/// Whether an import starts at `at`.
fn is_imported(tokens: &Tokens, at: usize, scope: &Scope) -> bool {
    tokens.follows_word(at, "use") || scope.list.is_some() && (at == 0 || tokens.follows(at, ","))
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
