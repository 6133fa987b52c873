//! What has to be known of all the crates before any one of them can become a module.

use super::calls::Calls;
use super::exports::{self, Export};
use super::globs::Globs;
use super::module_names;
use super::survey::{Macro, Survey, Use};
use super::{Member, PerUnit, Unit};
use crate::load::passed_names::may_start_a_path_with_a_variable;
use crate::text::imports::{INSIDE, Import};
use crate::text::source::Source;
use crate::text::tokens::{for_each_level, for_each_module};
use anyhow::Result;
use proc_macro2::Group;
use std::collections::{BTreeMap, BTreeSet};

pub struct Plan<'a> {
    pub members: &'a PerUnit<Member>,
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
    pub fn new(members: &'a PerUnit<Member>, reserved: BTreeSet<String>) -> Result<Plan<'a>> {
        let mut surveys = PerUnit::new(Survey::of(&members.solution.source)?);
        for library in &members.libraries {
            surveys.push(Survey::of(&library.source)?);
        }
        let mut plan = Plan {
            members,
            surveys,
            modules: PerUnit::default(),
            exports: PerUnit::default(),
            private_names: BTreeSet::new(),
            solutions_macros: top_level_macros(&members.solution.source)?,
            callers: BTreeMap::new(),
        };
        plan.modules = module_names::choose(&plan.globs(), reserved)?;
        plan.find_exports()?;
        plan.find_private_names();
        plan.find_callers()?;
        Ok(plan)
    }

    pub fn units(&self) -> impl Iterator<Item = Unit> + use<'a> {
        self.members.iter().map(|(unit, _)| unit)
    }

    pub fn globs(&self) -> Globs<'_> {
        Globs { members: self.members, surveys: &self.surveys }
    }

    /// The members that `member` depends on, directly or not.
    pub fn reach(&self, member: Unit) -> BTreeSet<Unit> {
        let (mut found, mut queue) = (BTreeSet::new(), vec![member]);
        while let Some(user) = queue.pop() {
            for &other in self.members[user].dependencies.values() {
                if found.insert(other) {
                    queue.push(other);
                }
            }
        }
        found
    }

    /// The macros that `#[macro_use] extern crate` takes from `member`: its own, and those that it
    /// exports again.
    pub fn macros_at_top(&self, member: Unit) -> BTreeSet<String> {
        let mut names: BTreeSet<String> = self.exported_names(member).cloned().collect();
        let mut all: BTreeSet<&String> = self.exported_names(member).collect();
        for other in self.reach(member) {
            all.extend(self.exported_names(other));
        }
        let is_at_top = |statement: &&Use| statement.is_public && statement.module.is_empty();
        for statement in self.surveys[member].uses.iter().filter(is_at_top) {
            for Import { name, path } in &statement.leaves {
                match path.as_slice() {
                    [first, last] if last == INSIDE => {
                        if let Some(&other) = self.members[member].dependencies.get(first) {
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

    /// The exported macros of other crates that may start a path with an argument from `member`.
    pub fn foreign_macros_that_take_paths(&self, member: Unit) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for other in self.reach(member) {
            let text = &self.members[other].source.text;
            for each in self.surveys[other].macros.iter().filter(|each| each.is_exported) {
                if may_start_a_path_with_a_variable(&text[each.rules.span().byte_range()]) {
                    names.insert(each.name.clone());
                }
            }
        }
        names
    }

    /// Whether some crate has `#[macro_use] extern crate` for `member`.
    pub fn is_macro_used(&self, member: Unit) -> bool {
        self.members.iter().any(|(unit, user)| {
            let is_member = |name: &String| user.dependencies.get(name) == Some(&member);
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
        let exports_it = |other: Unit| self.exported_names(other).any(|each| each == name);
        is_standard_macro(name)
            || survey.macros.iter().any(is_private_twin)
            || survey.uses.iter().any(|statement| statement.leaves.iter().any(is_foreign_import))
            || self.reach(member).into_iter().any(exports_it)
    }

    fn find_exports(&mut self) -> Result<()> {
        for member in self.units().filter(|unit| unit.is_library()) {
            let (own, mut known) = (&self.surveys[member], Vec::<&Macro>::new());
            let others: Vec<&Survey> =
                self.reach(member).into_iter().map(|other| &self.surveys[other]).collect();
            if own.exports_through_macro || others.iter().any(|other| other.exports_through_macro) {
                for other in others {
                    known.extend(other.macros.iter().filter(|each| each.is_exported));
                }
                known.extend(&own.macros);
            }
            self.exports.push(exports::find(&self.members[member].source, &known)?);
        }
        Ok(())
    }

    fn find_private_names(&mut self) {
        let mut names = BTreeSet::new();
        for member in self.units() {
            names.extend(self.exported_names(member).cloned());
        }
        let mut public: Vec<&Use> =
            self.surveys.iter().flat_map(|(_, survey)| &survey.uses).collect();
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
        let is_needed =
            self.exports.libraries.iter().flatten().any(|export| says_crate(&export.rules));
        let calls = if is_needed { Some(self.calls()?) } else { None };
        for (owner, exports) in self.exports.iter() {
            for export in exports {
                let mut callers = BTreeSet::new();
                if let Some(calls) = &calls
                    && says_crate(&export.rules)
                {
                    callers.extend(self.units().filter(|&caller| {
                        (caller == owner || self.reach(caller).contains(&owner))
                            && calls.call_of(caller, &export.name).is_some()
                    }));
                }
                self.callers.entry(RulesId::of(&export.rules)).or_default().extend(callers);
            }
        }
        Ok(())
    }

    fn calls(&self) -> Result<Calls> {
        let mut calls = Calls::default();
        for (unit, member) in self.members.iter() {
            calls.add_crate(unit, member.source.tokens()?);
        }
        for export in self.exports.libraries.iter().flatten() {
            calls.add_macro(&export.name, &export.rules);
        }
        Ok(calls)
    }
}

/// Whether one of `leaves` imports one of `names`.
pub fn imports_any(leaves: &[Import], names: &BTreeSet<String>) -> bool {
    leaves.iter().any(|leaf| leaf.path.last().is_some_and(|last| names.contains(last)))
}

/// Whether every crate has the macro `name!` without importing it.
pub fn is_standard_macro(name: &str) -> bool {
    const NAMES: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert \
        debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include \
        include_bytes include_str line matches module_path option_env panic print println stringify \
        thread_local todo unimplemented unreachable vec write writeln";
    NAMES.split(' ').any(|each| each == name)
}

/// Whether `rules` have the word `crate` without a `$` before it.
fn says_crate(rules: &Group) -> bool {
    let mut found = false;
    for_each_level(rules.stream(), &mut |tokens| {
        found |=
            (0..tokens.len()).any(|at| tokens.is_word(at, "crate") && !tokens.follows(at, "$"));
    });
    found
}

/// The macros that are defined outside of functions, and so may be in scope in all that follows.
fn top_level_macros(source: &Source) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_module(source.tokens()?, &mut |tokens| {
        for at in (0..tokens.len()).filter(|&at| tokens.is_word(at, "macro_rules")) {
            names.extend(tokens.word(at + 2));
        }
    });
    Ok(names)
}
