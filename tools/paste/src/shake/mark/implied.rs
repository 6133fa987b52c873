//! The rules for what must stay although no path leads to it.

use super::facts::Fact;
use super::{Marker, Users};
use crate::merge::Unit;
use crate::shake::index::{Call, Id, Kind};
use crate::shake::resolve::impls::{self, Subject};
use crate::shake::syntax::Sorts;
use std::collections::{BTreeSet, HashMap};

impl Marker<'_> {
    /// States the rules for a unit that has come to be used. Until then none of its impls can matter,
    /// since each is about a type or trait of that unit.
    pub(super) fn state_rules_of(&mut self, unit: Unit) {
        let index = self.index;
        let root = index.unit_roots[unit];
        let nodes = &index.unit_nodes[unit];
        let subjects = impls::subjects(&mut self.resolver, nodes);

        // For each impl, the facts that all hold once code can use it.
        let mut is_usable = HashMap::new();
        for &id in nodes {
            let Some(subject) = subjects.get(&id) else { continue };
            let mut conditions =
                Vec::from_iter(subject.needs.iter().map(|it| self.facts.any_stays(it)));
            conditions.push(root);
            // An inherent impl stays only for the sake of one of its members.
            if subject.has_trait {
                self.facts.when(&conditions, id);
            }
            is_usable.insert(id, conditions);
        }

        for &id in nodes {
            match &index[id].kind {
                &Kind::Member { owner } => match subjects.get(&owner) {
                    Some(it) if it.has_trait => self.keep_with_declaration(id, owner, it),
                    Some(_inherent) => self.keep_if_called(id, &is_usable[&owner]),
                    None => self.keep_if_called(id, &[owner]),
                },
                Kind::Call(call) => self.state_rules_of_call(id, call),
                Kind::Unnamed => self.facts.when(&[root], id),
                _ => {}
            }
            if self.inner_impls.may_be_in(&index[id]) {
                self.facts.when(&[root], id);
            }
        }
    }

    /// A member of a trait or of an inherent impl stays if its owner can be used, and code that stays
    /// uses a member of its name.
    fn keep_if_called(&mut self, member: Id, owner_is_usable: &[Fact]) {
        let node = &self.index[member];
        let mut conditions = Vec::new();
        if let Some(name) = &node.name {
            // If rustc calls the member unused, no call that rustc counted can be to it.
            let is_unused = self.hints.unused.contains(&member);
            let by = if is_unused { Users::UncountedCode } else { Users::AnyCode };
            conditions.push(self.member_use(node.unit, name, by));
        }
        conditions.extend_from_slice(owner_is_usable);
        self.facts.when(&conditions, member);
    }

    /// A member of a trait's impl goes only if the trait loses that member too, which only a trait of
    /// the paste can. So `drop` and every override of a foreign trait's method stay with their impl.
    fn keep_with_declaration(&mut self, member: Id, owner: Id, implemented: &Subject) {
        let mut declarations = Vec::new();
        if let Some(name) = &self.index[member].name {
            for &candidate in &implemented.candidates {
                declarations.extend(self.index.members(candidate, name));
            }
        }
        for &declaration in &declarations {
            self.facts.when(&[declaration, owner], member);
            self.facts.when(&[member], declaration);
        }
        if declarations.is_empty() || implemented.may_be_foreign {
            self.facts.when(&[owner], member);
        }
    }

    /// A call that was expanded stays for the sake of its items. These rules are for the other calls.
    fn state_rules_of_call(&mut self, id: Id, call: &Call) {
        let index = self.index;
        let node = &index[id];
        let mut targets = BTreeSet::new();
        if !call.is_textual {
            targets = self.resolver.path(node.module, &call.path, Sorts::CALLED_MACRO).targets;
        }
        // The index guessed the macro from its name, and may have missed one that is renamed.
        let is_missed =
            |&id: &Id| matches!(index[id].kind, Kind::Macro) && !call.macros.contains(&id);
        let is_foreign = call.macros.is_empty() && call.owner.is_none();
        let has_failed = call.rules.is_empty() && !is_foreign;
        // A foreign macro may write an impl, but `thread_local!` only defines names.
        let may_have_any_effect = if is_foreign {
            !node.is_named("thread_local!")
        } else {
            call.path.len() > 1 && targets.contains(&Id::FOREIGN)
        };

        if has_failed || targets.iter().any(is_missed) {
            self.keep_all_in_reach_of(node.unit);
        } else if node.is_named("compile_error!") {
            self.facts.when(&[node.module], id);
        } else if may_have_any_effect {
            self.facts.when(&[index.unit_root_of(id)], id);
        }
    }

    /// Gives up cutting `user` and the units that it depends on. This is for a call of which the cut
    /// cannot tell what it defines or uses.
    fn keep_all_in_reach_of(&mut self, user: Unit) {
        let index = self.index;
        for &unit in &self.reach[user] {
            if self.whole_units.insert(unit) {
                for &id in &index.unit_nodes[unit] {
                    self.facts.when(&[index.unit_roots[user]], id);
                }
            }
        }
    }
}
