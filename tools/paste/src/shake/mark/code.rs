//! Keeping what the code of an item uses.

use super::facts::Cause;
use super::hints::Sight;
use super::traits::View;
use super::{Marker, Users};
use crate::merge::Unit;
use crate::shake::index::{Id, Node};
use crate::shake::resolve::block::{self, RuleCode, Uses};
use crate::shake::syntax::Spanned;
use crate::shake::syntax::mentions::Mentions;
use std::rc::Rc;

/// Code that stays may call a member of this `name`, with the traits of `view` in scope.
#[derive(PartialEq, Eq, Hash)]
pub struct MemberCall {
    name: String,
    view: View,
}

impl Marker<'_> {
    pub(super) fn keep_used_by_code(&mut self, id: Id, cause: Cause) {
        let node = &self.index[id];
        let read = if node.is_written() { Mentions::of_written } else { Mentions::of };
        let code = Rc::new(read(node.tokens.clone()));
        let sight = self.hints.sight_of(id, node);
        let uses = self.find_uses(node.module, code.clone(), sight);
        self.keep_uses(node, &uses, sight, cause);

        // rustc's hints do not hold for what the judge's `cfg`s may switch on. That code is read again.
        if sight != Sight::Unseen
            && let Some(unseen) = unseen_part(code, uses.depends_on_cfg)
        {
            let uses = self.find_uses(node.module, unseen, Sight::Unseen);
            self.keep_uses(node, &uses, Sight::Unseen, cause);
        }
    }

    fn find_uses(&mut self, module: Id, code: Rc<Mentions>, sight: Sight) -> Uses {
        let Marker { index, hints, rule_code, resolver, hinted_resolver, .. } = self;
        let trusts_hints = sight != Sight::Unseen;
        let rules_of = |id: Id| {
            let mut rules = Vec::new();
            for &rule in &index[id].children {
                if trusts_hints && hints.unused.contains(&rule) {
                    continue;
                }
                let read = || Rc::new(Mentions::of(index[rule].tokens.clone()));
                rules.push(RuleCode {
                    rule,
                    code: rule_code.entry(rule).or_insert_with(read).clone(),
                });
            }
            rules
        };
        block::uses(if trusts_hints { hinted_resolver } else { resolver }, module, code, rules_of)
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
        let mut views = Vec::new();
        for &scope in uses.globbed.iter().chain([&user.module]) {
            views.push(View { scope, viewer: user.module, sight });
        }
        for &view in &views {
            self.keep_imports_of_foreign_traits(view, cause);
        }
        for Spanned { value: name, span } in &uses.members {
            for &view in &views {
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
        self.keep_imports_of_traits_with(name, view, cause);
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

/// The part of `code` that may mean something else under other `cfg`s, if there is one.
fn unseen_part(code: Rc<Mentions>, depends_on_cfg: bool) -> Option<Rc<Mentions>> {
    if depends_on_cfg {
        return Some(code);
    }
    if code.conditional.is_empty() {
        return None;
    }
    let conditional = Mentions::of(code.conditional.clone());
    // An import under a `cfg` changes the rest of the code, and a local macro may hold the rest.
    if !conditional.imports.is_empty() || !code.macros.is_empty() {
        return Some(code);
    }
    let (imports, modules) = (code.imports.clone(), code.modules.clone());
    Some(Rc::new(Mentions { imports, modules, ..conditional }))
}
