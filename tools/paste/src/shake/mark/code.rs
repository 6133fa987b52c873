//! Keeping what the code of an item uses.

use super::facts::Cause;
use super::hints::Sight;
use super::traits::View;
use super::{Marker, Users};
use crate::merge::Unit;
use crate::shake::index::{Id, Node};
use crate::shake::resolve::block::{self, Spanned, Uses};
use crate::shake::syntax::mentions::Mentions;

/// Code that stays may call a member of this `name`, with the traits of `view` in scope.
#[derive(PartialEq, Eq, Hash)]
pub struct MemberCall {
    name: String,
    view: View,
}

impl Marker<'_> {
    pub(super) fn keep_used_by_code(&mut self, id: Id, cause: Cause) {
        let node = &self.index[id];
        let (code, sight) = (node.mentions(), self.hints.sight_of(id, node));
        let uses = block::uses(self.resolver_for(sight), node.module, code);
        self.keep_uses(node, &uses, sight, cause);

        // rustc's hints do not hold for what the judge's `cfg`s may switch on. That code is read again.
        if sight != Sight::Unseen && (uses.depends_on_cfg || !code.conditional.is_empty()) {
            let mut part = Mentions::of(code.conditional.clone());
            // An import under a `cfg` changes the rest of the code, and a local macro may hold the rest.
            let is_all = uses.depends_on_cfg || !part.imports.is_empty() || !code.macros.is_empty();
            (part.imports, part.modules) = (code.imports.clone(), code.modules.clone());
            let uses =
                block::uses(&mut self.resolver, node.module, if is_all { code } else { &part });
            self.keep_uses(node, &uses, Sight::Unseen, cause);
        }
    }

    /// `cause` is that of `user` itself.
    fn keep_uses(&mut self, user: &Node, uses: &Uses, sight: Sight, cause: Cause) {
        // A chain of uses starts at a place in the solution, and that place is handed on.
        let starts_chains = user.unit == Unit::Solution && user.is_written();
        let cause_at = |span| if starts_chains { span } else { cause };

        for &Spanned { value: id, span } in &uses.nodes {
            self.keep([id], cause_at(span));
        }
        for &Spanned { value: rule, span } in &uses.rules {
            self.keep_whole_rule(rule, cause_at(span));
        }
        for &scope in uses.globbed.iter().chain([&user.module]) {
            let view = View { scope, viewer: user.module, sight };
            // The methods of a foreign trait are not known, so any code may call one.
            self.keep_imports_of(Id::FOREIGN, view, cause);
            for Spanned { value: name, span } in &uses.members {
                self.note_call(name, view, cause_at(*span));
            }
        }
    }

    /// A call inside a function is not expanded, so it may need every piece of `rule`.
    fn keep_whole_rule(&mut self, rule: Id, cause: Cause) {
        self.keep([rule], cause);
        if let Some(range) = self.index[rule].range.clone()
            && self.whole_rules.insert(rule)
        {
            self.keep(self.index.pieces_in(range), cause);
        }
    }

    fn note_call(&mut self, name: &str, view: View, cause: Cause) {
        if !self.noted_calls.insert(MemberCall { name: name.to_owned(), view }) {
            return;
        }
        for id in self.traits.by_member.get(name).cloned().unwrap_or_default() {
            self.keep_imports_of(id, view, cause);
        }
        for &unit in &self.reach[self.index[view.viewer].unit] {
            let by_any = self.member_use(unit, name, Users::AnyCode);
            self.facts.set(by_any, cause);
            if view.sight != Sight::CallsCounted {
                let by_uncounted = self.member_use(unit, name, Users::UncountedCode);
                self.facts.set(by_uncounted, cause);
            }
        }
    }
}
