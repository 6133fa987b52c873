//! What must stay although no path leads to it.

use super::Marker;
use crate::shake::facts::Fact;
use crate::shake::header::{self, Header, Named};
use crate::shake::index::{Call, Id, Index, Kind};
use crate::shake::mentions::CALLED;
use std::collections::HashMap;

impl Marker<'_> {
    /// Adds the rules for a library that has come to be used. Before that, none of its impls can
    /// matter, since each is about a type or trait of its own.
    pub(super) fn imply(&mut self, unit: usize) {
        let (index, root) = (self.index, self.index.unit_roots[unit]);
        let nodes = index.units[unit].as_slice();
        let is_impl = |&id: &Id| matches!(index[id].kind, Kind::Impl);
        let impls = Vec::from_iter(nodes.iter().copied().filter(is_impl));
        let headers = header::all(index, &mut self.resolver, &impls);
        let mut needs: HashMap<Id, Vec<Fact>> = HashMap::new();
        for id in impls {
            let mut facts = Vec::from_iter(headers[&id].needs.iter().map(|it| self.any_of(it)));
            facts.push(root);
            if !headers[&id].is_inherent {
                self.facts.when(&facts, id);
            }
            needs.insert(id, facts);
        }
        for &id in nodes {
            match &index[id].kind {
                Kind::Member { owner } => match headers.get(owner) {
                    Some(header) if !header.is_inherent => self.imply_override(id, *owner, header),
                    _ => self.imply_member(id, needs.get(owner).unwrap_or(&vec![*owner])),
                },
                Kind::Call(call) => self.imply_call(id, call),
                Kind::Unnamed => self.facts.when(&[root], id),
                _ => {}
            }
            if self.inner_impls.are_in(&index[id]) {
                self.facts.when(&[root], id);
            }
        }
    }

    fn any_of(&mut self, named: &Named) -> Fact {
        self.facts.any(&Vec::from_iter(named.iter().copied()))
    }

    /// A member of a trait or of an inherent impl stays if any live code may use one of its name.
    fn imply_member(&mut self, id: Id, needs: &[Fact]) {
        let node = &self.index[id];
        let is_unused = self.hints.unused.contains(&id);
        let called = (!node.name.is_empty()).then(|| self.called(node.unit, &node.name, is_unused));
        self.facts.when(&[called.as_slice(), needs].concat(), id);
    }

    /// Only from a trait of the paste can a member go, in the trait and its impls alike. So `Drop`
    /// and every override of a foreign trait's method stay.
    fn imply_override(&mut self, id: Id, owner: Id, header: &Header) {
        let name = &self.index[id].name;
        let declarations = header.traits.iter().flat_map(|&each| self.index.members(each, name));
        let declarations = Vec::from_iter(declarations.filter(|_| !name.is_empty()));
        for &declaration in &declarations {
            self.facts.when(&[declaration, owner], id);
            self.facts.when(&[id], declaration);
        }
        if declarations.is_empty() || header.own_trait.is_none() {
            self.facts.when(&[owner], id);
        }
    }

    fn imply_call(&mut self, id: Id, call: &Call) {
        let (index, node) = (self.index, &self.index[id]);
        let root = index.unit_roots[node.unit];
        let targets = match call.is_textual {
            true => Default::default(),
            false => self.resolver.path(node.module, &call.path, CALLED).targets,
        };
        let is_missed =
            |id: &Id| matches!(index[*id].kind, Kind::Macro) && !call.macros.contains(id);
        let is_foreign = call.macros.is_empty() && call.owner.is_none();
        if targets.iter().any(is_missed) || call.rules.is_empty() && !is_foreign {
            // There is no telling what it defines or uses.
            for &unit in self.reach[node.unit]
                .iter()
                .filter(|&&unit| self.kept_whole.insert(index.unit_roots[unit]))
            {
                index.units[unit].iter().for_each(|&each| self.facts.when(&[root], each));
            }
        } else if node.name == "compile_error!" {
            self.facts.when(&[node.module], id);
        } else if is_foreign && node.name != "thread_local!"
            || !is_foreign && call.path.len() > 1 && targets.contains(&Index::FOREIGN)
        {
            self.facts.when(&[root], id);
        }
    }
}
