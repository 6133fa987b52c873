//! Marking what the code of a live item refers to.

use super::{Cause, Marker, Sight};
use crate::shake::block::{self, Reach};
use crate::shake::index::Id;
use crate::shake::mentions::Mentions;
use proc_macro2::Span;
use std::rc::Rc;

impl Marker<'_> {
    pub(super) fn read_code(&mut self, id: Id, cause: &Cause) {
        let node = &self.index[id];
        let code = Rc::new(Mentions::of(node.tokens.clone(), node.range.is_some()));
        let sight = if node.is_conditional || self.hints.unused.is_empty() {
            Sight::Unseen
        } else if self.hints.used.contains(&id) {
            Sight::Used
        } else {
            Sight::Seen
        };
        let depends_on_cfg = self.follow(id, code.clone(), sight, cause);
        if sight == Sight::Unseen || !depends_on_cfg && code.conditional.is_empty() {
            return;
        }
        // rustc has not seen all that the judge may compile.
        let part = Mentions::of(code.conditional.clone(), false);
        if depends_on_cfg || !part.imports.is_empty() || !code.macros.is_empty() {
            self.follow(id, code, Sight::Unseen, cause);
        } else {
            let (imports, modules) = (code.imports.clone(), code.modules.clone());
            self.follow(id, Rc::new(Mentions { imports, modules, ..part }), Sight::Unseen, cause);
        }
    }

    /// Marks what `code` in the item `id` leads to, and says whether a `cfg` may change that.
    fn follow(&mut self, id: Id, code: Rc<Mentions>, sight: Sight, cause: &Cause) -> bool {
        let (index, hints) = (self.index, self.hints);
        let (node, is_seen) = (&index[id], sight != Sight::Unseen);
        let rules_of = |id: Id| {
            let rules =
                index[id].children.iter().filter(|it| !is_seen || !hints.unused.contains(it));
            let with_code = |&rule: &Id| {
                let read = || Rc::new(Mentions::of(index[rule].tokens.clone(), false));
                (rule, self.rule_code.entry(rule).or_insert_with(read).clone())
            };
            rules.map(with_code).collect()
        };
        let resolver = if is_seen { &mut self.hinted_resolver } else { &mut self.resolver };
        let Reach { references, members, globbed, rules, depends_on_cfg } =
            block::reach(resolver, node.module, code, rules_of);

        let is_start = node.unit == 0 && node.range.is_some();
        let blame = |span: Span| if is_start { span } else { *cause };
        for reference in references {
            self.mark(reference.passed, &blame(reference.span));
        }
        for (rule, span) in rules {
            let cause = blame(span);
            self.facts.set(rule, &cause);
            if let Some(range) = index[rule].range.clone().filter(|_| self.kept_whole.insert(rule))
            {
                self.mark(index.pieces_in(range), &cause);
            }
        }
        let scopes = Vec::from_iter(globbed.into_iter().chain([node.module]));
        for &scope in &scopes {
            self.mark_foreign_traits((scope, node.module, is_seen), cause);
        }
        for (name, span) in members {
            let cause = blame(span);
            for &scope in &scopes {
                self.call(&name, scope, node.module, sight, &cause);
            }
        }
        depends_on_cfg
    }

    /// Code in `module`, with the traits of `scope`, may use a member called `name`.
    fn call(&mut self, name: &str, scope: Id, module: Id, sight: Sight, cause: &Cause) {
        if !self.noted_calls.insert((name.to_owned(), scope, module, sight)) {
            return;
        }
        self.mark_traits_with(name, (scope, module, sight != Sight::Unseen), cause);
        for &reached in &self.reach[self.index[module].unit] {
            for is_uncounted in [false, sight != Sight::Used] {
                let called = self.called(reached, name, is_uncounted);
                self.facts.set(called, cause);
            }
        }
    }
}
