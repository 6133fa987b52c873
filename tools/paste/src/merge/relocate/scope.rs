//! What stands around the tokens that are being rewritten.

use super::Relocator;
use crate::merge::Unit;
use crate::merge::globs::Place;
use crate::merge::plan::RulesId;
use crate::merge::survey::ModulePath;
use crate::text::imports::{Import, imports_at};
use crate::text::source::Edit;
use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, Group};
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Scope {
    /// The modules around, counted from the crate's top or from the start of an exported macro.
    pub module: Rc<ModulePath>,
    /// The crates whose names mean something else here, as `num` does after `use std::num;`.
    pub hidden_crates: BTreeSet<String>,
    /// The names that the module imports, of those that the solution also has as macros.
    pub imported_macros: BTreeSet<String>,
    /// The names that are imported from other crates here, and so hide a `#[macro_use]` macro.
    pub foreign_imports: BTreeSet<String>,
    /// The `#[macro_use]` macros that the module imports, so that their calls need no path.
    pub bare_macros: BTreeSet<String>,
    /// A macro's code may end up in any module.
    pub is_in_macro: bool,
    /// Whether the tokens are in the rules of a macro, and not only in a call's arguments.
    pub is_in_rules: bool,
    /// An exported macro's code ends up in other crates.
    pub exported: Option<Exported>,
    /// Whether the tokens are the inside of `a::{…}`, where no path starts.
    pub continues_path: bool,
    /// The kind of list that the tokens are, if each of its entries starts an import.
    pub list: Option<List>,
}

#[derive(Clone, Copy)]
pub struct Exported {
    pub caller: Caller,
    /// Whether the macro has `#[macro_export(local_inner_macros)]`.
    pub has_local_inner_macros: bool,
}

/// The crate in which some code is expanded, which is what its `crate::` means.
#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    One(Unit),
    Several,
}

#[derive(Clone, Copy, PartialEq)]
pub enum List {
    /// The inside of `use {…}`.
    Plain,
    /// The inside of `use ::{…}`, whose entries can only be crates.
    Rooted,
}

impl Relocator<'_> {
    /// The scope inside the group at `at`. This also edits what stands just before the group.
    pub(super) fn scope_inside(&mut self, tokens: &Tokens, at: usize, outer: &Scope) -> Scope {
        let mut inner = Scope { continues_path: false, list: None, ..outer.clone() };
        inner.is_in_macro |= tokens.is_macro_arguments(at);
        if let Some(keyword) = tokens.keyword_of_rules(at)
            && let Some(rules) = tokens.group(at)
        {
            (inner.is_in_macro, inner.is_in_rules) = (true, true);
            if let Some(exported) = self.unexport(tokens, keyword, rules) {
                inner.exported = Some(exported);
                inner.module = Rc::default();
            }
        } else if let Some(name) = tokens.module_with_body_at(at) {
            Rc::make_mut(&mut inner.module).push(name);
            inner.hidden_crates.clear();
            inner.foreign_imports.clear();
        } else if tokens.is_word(at.wrapping_sub(3), "mod") && tokens.is(at - 2, "$") {
            inner.bare_macros.clear();
        } else if tokens.is_group(at, Delimiter::Brace) {
            let follows_colons = tokens.follows(at, "::");
            if follows_colons && tokens.is_word(at.wrapping_sub(3), "use") {
                // Each entry gets a `crate::` of its own in place of these colons.
                self.edits.push(Edit::replace(tokens.range_between(at - 2, at - 1), " "));
                inner.list = Some(List::Rooted);
            } else if follows_colons || outer.continues_path {
                inner.continues_path = true;
            } else if tokens.follows_word(at, "use") {
                inner.list = Some(List::Plain);
            } else {
                inner.list = outer.list;
            }
        }
        inner
    }

    /// Takes `#[macro_export]` off the macro whose `macro_rules` stands at `keyword`, if the file gives
    /// it a path in another way. Returns `None` if it is no exported macro of a library.
    fn unexport(&mut self, tokens: &Tokens, keyword: usize, rules: &Group) -> Option<Exported> {
        if self.member == Unit::Solution {
            return None;
        }
        let brackets = tokens.attribute_before(keyword, "macro_export")?;
        let has_local_inner_macros =
            self.source.text[tokens.range(brackets)].contains("local_inner_macros");
        // No library makes this macro, so only a call from the solution can.
        let Some(callers) = self.plan.callers.get(&RulesId::of(rules)) else {
            return Some(Exported { caller: Caller::One(Unit::Solution), has_local_inner_macros });
        };
        self.edits.push(self.source.removal(tokens.range_between(brackets - 1, brackets)));
        let caller = match callers.len() {
            0 | 1 => Caller::One(callers.first().copied().unwrap_or(Unit::Solution)),
            _ => Caller::Several,
        };
        Some(Exported { caller, has_local_inner_macros })
    }

    /// Notes the names that `tokens` define, where they hide a crate or a macro from outside.
    pub(super) fn note_definitions(&mut self, tokens: &Tokens, scope: &mut Scope) {
        for at in tokens.indices() {
            if tokens.is_word(at, "mod") {
                self.hide(tokens.word(at + 1), scope);
            } else if tokens.is_word(at, "macro_rules") {
                if let Some(name) = tokens.word(at + 2) {
                    self.macro_uses.remove(&name);
                    scope.imported_macros.remove(&name);
                }
            } else if tokens.is_word(at, "use") && !self.externs.is_empty() {
                for Import { name, path, .. } in imports_at(tokens, at) {
                    if path.len() == 2 && !self.is_own_module(&path[0]) {
                        scope.foreign_imports.extend(name.clone());
                    }
                    if name.is_none() {
                        let place = Place { member: self.member, module: scope.module.to_vec() };
                        scope.hidden_crates.extend(self.plan.hidden_crates(&place, &path));
                    } else if path.len() > 1 && name.as_ref() != path.first() {
                        self.hide(name, scope);
                    }
                }
            }
        }
    }

    fn is_own_module(&self, name: &str) -> bool {
        ["crate", "self", "super"].contains(&name)
            || self.plan.surveys[self.member].defines_module(name)
    }

    fn hide(&self, name: Option<String>, scope: &mut Scope) {
        scope.hidden_crates.extend(name.filter(|name| self.externs.contains_key(name)));
    }
}
