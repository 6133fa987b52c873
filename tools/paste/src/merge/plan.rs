//! What has to be known of all the crates before any one of them can become a module.

use super::calls::Calls;
use super::exports::{self, Export};
use super::module_names;
use super::survey::{Macro, Survey, Use};
use super::{PerUnit, Unit};
use crate::load::Crates;
use crate::text::imports::{INSIDE, Import};
use crate::text::source::Source;
use crate::text::tokens::{Tokens, for_each_token_of_modules, has_token, is_standard_macro};
use anyhow::Result;
use proc_macro2::Group;
use std::collections::{BTreeMap, BTreeSet};

pub struct Plan<'a> {
    pub crates: &'a Crates<'a>,
    pub surveys: PerUnit<Survey>,
    /// The name of each member's module. The solution has none, and its entry is empty.
    pub modules: PerUnit<String>,
    /// Each member's exported macros. The solution's stay as they are, so its list is empty.
    pub exports: PerUnit<Vec<Export>>,
    /// The names that `pub use` can no longer export, because exported macros become private to
    /// the file, and with them every other name of a statement that imports one.
    pub private_names: BTreeSet<String>,
    /// The solution's macros that are still in scope where the libraries start.
    pub solutions_macros: BTreeSet<String>,
    /// For the rules of each exported macro, the members that call it. The set is filled only if the
    /// rules say `crate`, which means the caller's crate.
    pub callers: BTreeMap<RulesId, BTreeSet<Unit>>,
}

/// Tells the written rules of one macro from all others, in whichever expansion they turn up.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct RulesId {
    /// The name that the tokeniser gave to the crate's text.
    text: String,
    start: usize,
}

impl RulesId {
    pub fn of(rules: &Group) -> RulesId {
        RulesId { text: rules.span().file(), start: rules.span().byte_range().start }
    }
}

impl<'a> Plan<'a> {
    /// No module takes one of the names in `reserved`.
    pub fn new(crates: &'a Crates, reserved: BTreeSet<String>) -> Result<Plan<'a>> {
        let mut surveys = PerUnit::new(Survey::of(&crates.solution.source)?);
        for library in &crates.libraries {
            surveys.push(Survey::of(&library.source)?);
        }
        let mut plan = Plan {
            crates,
            surveys,
            modules: PerUnit::default(),
            exports: PerUnit::default(),
            private_names: BTreeSet::new(),
            solutions_macros: top_level_macros(&crates.solution.source)?,
            callers: BTreeMap::new(),
        };
        plan.modules = module_names::choose(&plan, reserved)?;
        plan.find_exports()?;
        plan.find_private_names();
        plan.find_callers()?;
        Ok(plan)
    }

    /// The macros that `#[macro_use] extern crate` takes from `member`: its own, and those that it
    /// exports again.
    pub fn macros_at_top(&self, member: Unit) -> BTreeSet<String> {
        let mut names: BTreeSet<String> = self.exported_names(member).cloned().collect();
        let mut all = names.clone();
        for other in self.crates.reach(member) {
            all.extend(self.exported_names(other).cloned());
        }
        let is_at_top = |statement: &&Use| statement.is_public && statement.module.is_empty();
        for statement in self.surveys[member].uses.iter().filter(is_at_top) {
            for Import { name, path, .. } in &statement.leaves {
                match path.as_slice() {
                    [first, last] if last == INSIDE => {
                        if let Some(&other) = self.crates[member].dependencies.get(first) {
                            names.extend(self.macros_at_top(other));
                        }
                    }
                    [.., last] if all.contains(last) => names.extend(name.clone()),
                    _ => {}
                }
            }
        }
        names
    }

    pub fn exported_names(&self, member: Unit) -> impl Iterator<Item = &String> {
        self.exports[member].iter().map(|export| &export.name)
    }

    pub fn exports_macro(&self, member: Unit, name: &str) -> bool {
        self.exported_names(member).any(|each| each == name)
    }

    /// Whether an import of the macro `name` from `module` might bring a function along.
    pub fn may_export_item(&self, module: &str, name: &str) -> bool {
        let Some((member, _)) = self.modules.iter().find(|(_, it)| *it == module) else {
            return true;
        };
        let is_at_top = |statement: &&Use| statement.is_public && statement.module.is_empty();
        let mut leaves =
            self.surveys[member].uses.iter().filter(is_at_top).flat_map(|it| &it.leaves);
        let top = Tokens::new(self.crates[member].source.tokens().unwrap_or_default());
        leaves.any(|leaf| leaf.name.as_deref().is_none_or(|it| it == name))
            || top.indices().any(|at| {
                top.is_word(at, name) && top.is_any_word(at.wrapping_sub(1), &["fn", "mod"])
            })
    }

    /// Whether some crate has `#[macro_use] extern crate` for `member`.
    pub fn is_macro_used(&self, member: Unit) -> bool {
        self.crates.iter().any(|(unit, user)| {
            let is_member = |name| user.dependencies.get(name) == Some(&member);
            self.surveys[unit].macro_uses.iter().any(is_member)
        })
    }

    /// Whether `name!`, which `member` exports, may mean another macro somewhere in that crate.
    pub fn has_rival(&self, member: Unit, name: &str) -> bool {
        let survey = &self.surveys[member];
        let is_private_twin = |each: &Macro| each.name == name && !each.is_exported;
        let is_foreign_import = |leaf: &Import| {
            leaf.name.as_deref() == Some(name)
                && (leaf.path.last() != leaf.name.as_ref()
                    || leaf.path.len() > 1
                        && !["crate", "self", "super"].contains(&leaf.path[0].as_str()))
        };
        is_standard_macro(name)
            || survey.macros.iter().any(is_private_twin)
            || survey.uses.iter().any(|statement| statement.leaves.iter().any(is_foreign_import))
            || self.crates.reach(member).into_iter().any(|other| self.exports_macro(other, name))
    }

    fn find_exports(&mut self) -> Result<()> {
        for member in self.crates.units().filter(|unit| unit.is_library()) {
            let (own, mut known) = (&self.surveys[member], Vec::new());
            let others =
                Vec::from_iter(self.crates.reach(member).iter().map(|&it| &self.surveys[it]));
            if own.exports_through_macro || others.iter().any(|other| other.exports_through_macro) {
                for other in others {
                    known.extend(other.macros.iter().filter(|each| each.is_exported));
                }
                known.extend(&own.macros);
            }
            self.exports.push(exports::find(&self.crates[member].source, &known)?);
        }
        Ok(())
    }

    fn find_private_names(&mut self) {
        let exports = self.exports.libraries.iter().flatten();
        let mut names = BTreeSet::from_iter(exports.map(|export| export.name.clone()));
        let mut public = Vec::from_iter(self.surveys.iter().flat_map(|(_, survey)| &survey.uses));
        public.retain(|statement| statement.is_public);
        while let Some(position) = public.iter().position(|each| imports_any(&each.leaves, &names))
        {
            for leaf in &public.swap_remove(position).leaves {
                names.extend(leaf.name.clone());
            }
        }
        self.private_names = names;
    }

    fn find_callers(&mut self) -> Result<()> {
        let exports = || self.exports.libraries.iter().flatten();
        let mut calls = Calls::default();
        if exports().any(|export| says_crate(&export.rules)) {
            for (unit, member) in self.crates.iter() {
                calls.add_crate(unit, member.source.tokens()?);
            }
            exports().for_each(|export| calls.add_macro(&export.name, &export.rules));
        }
        for (owner, exports) in self.exports.iter() {
            for Export { name, rules, .. } in exports {
                let callers = self.callers.entry(RulesId::of(rules)).or_default();
                if says_crate(rules) {
                    let users = self.crates.users(owner).chain([owner]);
                    callers.extend(users.filter(|&user| calls.call_of(user, name).is_some()));
                }
            }
        }
        Ok(())
    }
}

/// Whether one of `leaves` imports one of `names`.
pub fn imports_any(leaves: &[Import], names: &BTreeSet<String>) -> bool {
    leaves.iter().any(|leaf| leaf.path.last().is_some_and(|last| names.contains(last)))
}

/// Whether `rules` have the word `crate` without a `$` before it.
fn says_crate(rules: &Group) -> bool {
    has_token(rules.stream(), |tokens, at| tokens.is_word(at, "crate") && !tokens.follows(at, "$"))
}

/// The macros that are defined outside of functions, and so may be in scope in all that follows.
fn top_level_macros(source: &Source) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_token_of_modules(source.tokens()?, &mut |tokens, at| {
        if tokens.is_word(at, "macro_rules") {
            names.extend(tokens.word(at + 2));
        }
    });
    Ok(names)
}
