//! Making each call of a macro by its bare name reach the macro that it meant.

use super::Relocator;
use super::scope::Scope;
use crate::merge::Unit;
use crate::text::imports::imports_at;
use crate::text::source::Edit;
use crate::text::tokens::{Tokens, is_standard_macro};
use anyhow::Result;
use std::collections::BTreeSet;

impl Relocator<'_> {
    /// The solution comes first in the file, so its own `println!` would be in scope in every library.
    /// Each library therefore starts with a macro of that name that calls the one of `std`.
    pub(super) fn restore_standard_macros(&mut self) -> Result<()> {
        if self.member == Unit::Solution {
            return Ok(());
        }
        let top = Tokens::new(self.source.tokens()?).inner_attributes_end().unwrap_or(0);
        for name in self.plan.solutions_macros.iter().filter(|name| is_standard_macro(name)) {
            let rule = format!("($($all:tt)*) => {{ ::std::{name}! {{ $($all)* }} }}");
            self.edits.push(Edit::insert(top, &format!("\nmacro_rules! {name} {{ {rule} }}\n")));
        }
        Ok(())
    }

    /// The names of the solution's macros that the library's module with `items` imports.
    pub(super) fn imported_macros(&self, items: &Tokens, scope: &Scope) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        if self.plan.solutions_macros.is_empty() {
            return names;
        }
        if scope.module.is_empty() {
            names.extend(self.plan.exported_names(self.member).cloned());
        }
        for at in (0..items.len()).filter(|&at| items.is_word(at, "use")) {
            for leaf in imports_at(items, at) {
                names.extend(leaf.name);
            }
        }
        &names & &self.plan.solutions_macros
    }

    /// Imports the `#[macro_use]` macros into the solution's module with `items`, which starts at the
    /// byte `start`. So its lines stay as typed, and other crates' macros find them too. Returns
    /// their names. The cut removes those that are not used.
    pub(super) fn import_macro_uses(&mut self, items: &Tokens, start: usize) -> BTreeSet<String> {
        let mut wanted = self.macro_uses.clone();
        for at in items.indices().filter(|&at| items.is_word(at, "use")) {
            let leaves = imports_at(items, at);
            wanted.retain(|name, _| leaves.iter().all(|leaf| leaf.name.as_ref() != Some(name)));
        }
        wanted.retain(|name, module| {
            self.member == Unit::Solution
                && !self.plan.solutions_macros.contains(name)
                && !self.plan.may_export_item(module, name)
        });
        let first_item = items.inner_attributes().last().map_or(0, |last| last + 1);
        // The head of the file is where the `extern crate` stood.
        let is_extern = |&at: &usize| items.is_word(at, "extern") && items.is_word(at + 1, "crate");
        let at = items.indices().find(is_extern).map(|at| items.statement_end(at));
        let at = match at.or(first_item.checked_sub(1)).filter(|&at| at < items.len()) {
            Some(at) if self.source.text[items.range(at).end..].starts_with('\n') => {
                items.range(at).end + 1
            }
            Some(at) => items.range(at).end,
            None => start,
        };
        for module in BTreeSet::from_iter(wanted.values()) {
            let names =
                Vec::from_iter(wanted.keys().filter(|name| wanted[*name] == *module).cloned());
            let line = format!("use crate::{module}::{{{}}};\n", names.join(", "));
            self.edits.push(Edit::insert(at, &line));
        }
        wanted.into_keys().collect()
    }

    /// Gives a path to the call of `name!` at `at`, if the bare name would now mean something else.
    pub(super) fn macro_call(&mut self, tokens: &Tokens, at: usize, name: &str, scope: &Scope) {
        let path = if self.means_own_export(name, scope) {
            format!("$crate::{}::", self.plan.modules[self.member])
        } else if let Some(module) = self.macro_uses.get(name)
            && !scope.foreign_imports.contains(name)
        {
            if scope.bare_macros.contains(name) {
                return;
            }
            format!("crate::{module}::")
        } else if self.solution_would_hide(name, scope) {
            "self::".to_owned()
        } else {
            return;
        };
        self.edits.push(Edit::insert(tokens.range(at).start, &path));
    }

    /// Whether an exported macro's call of `name!` is to another macro of its own crate, which the
    /// caller will not have in scope.
    fn means_own_export(&self, name: &str, scope: &Scope) -> bool {
        let Some(exported) = scope.exported else { return false };
        exported.has_local_inner_macros
            || self.plan.is_macro_used(self.member)
                && self.plan.exports_macro(self.member, name)
                && !self.plan.solutions_macros.contains(name)
    }

    /// Whether a library calls an imported macro whose name the solution has defined too.
    fn solution_would_hide(&self, name: &str, scope: &Scope) -> bool {
        if self.member == Unit::Solution
            || scope.exported.is_some()
            || !self.plan.solutions_macros.contains(name)
        {
            return false;
        }
        if scope.imported_macros.contains(name) {
            return true;
        }
        // The rules of a macro may be expanded below a definition that is not in scope here.
        let is_own = self.macros_in_scope.iter().any(|each| each == name)
            || scope.is_in_rules && self.plan.surveys[self.member].defines_macro(name)
            || self.plan.exports_macro(self.member, name);
        // Any other macro but those of `std` has come in by a glob.
        !is_own && !is_standard_macro(name)
    }
}
