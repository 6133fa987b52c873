//! A trait's methods are called without naming it, so its import is used when one of them may be.

use super::{Cause, Marker};
use crate::shake::index::{Id, Index, Kind, OUTSIDE, TYPE};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// A module, the one from which it is looked at, and whether rustc's hints hold.
pub type View = (Id, Id, bool);

pub struct Traits {
    by_member: HashMap<String, Vec<Id>>,
    /// The names by which each trait is in scope. Those of foreign ones are under `FOREIGN`.
    in_scope: HashMap<View, Rc<HashMap<Id, Vec<String>>>>,
    done: HashSet<(View, Id)>,
}

impl Traits {
    pub fn new(index: &Index) -> Traits {
        let mut by_member: HashMap<String, Vec<Id>> = HashMap::new();
        for id in index.ids() {
            if let Kind::Member { owner } = index[id].kind
                && let Kind::Trait = index[owner].kind
            {
                by_member.entry(index[id].name.clone()).or_default().push(owner);
            }
        }
        Traits { by_member, in_scope: HashMap::new(), done: HashSet::new() }
    }
}

impl Marker<'_> {
    pub(super) fn mark_traits_with(&mut self, member: &str, view: View, cause: &Cause) {
        for id in self.traits.by_member.get(member).cloned().unwrap_or_default() {
            self.mark_trait(id, view, cause);
        }
    }

    /// Nothing is known of their methods, so any code may call one.
    pub(super) fn mark_foreign_traits(&mut self, view: View, cause: &Cause) {
        self.mark_trait(Index::FOREIGN, view, cause);
    }

    fn mark_trait(&mut self, id: Id, view: View, cause: &Cause) {
        if !self.traits.done.insert((view, id)) {
            return;
        }
        let (scope, viewer, is_seen) = view;
        for name in self.traits_in_scope(view).get(&id).into_iter().flatten() {
            let resolver = if is_seen { &mut self.hinted_resolver } else { &mut self.resolver };
            let found = resolver.step(scope, name, viewer, TYPE);
            self.mark(found.passed.iter().copied(), cause);
        }
    }

    fn traits_in_scope(&mut self, view: View) -> Rc<HashMap<Id, Vec<String>>> {
        if let Some(known) = self.traits.in_scope.get(&view) {
            return known.clone();
        }
        // Nothing has the empty name, so it is looked for through just the foreign globs.
        let mut names = HashMap::from([(Index::FOREIGN, vec![String::new()])]);
        let (mut open, mut seen) = (vec![(view.0, view.1)], HashSet::new());
        while let Some((module, viewer)) = open.pop() {
            if !seen.insert((module, viewer)) {
                continue;
            }
            for (name, ids) in self.index.names(module) {
                for &id in ids.iter().filter(|&&id| self.resolver.sees(viewer, id)) {
                    for target in self.traits_bound_by(id) {
                        names.entry(target).or_default().push(name.clone());
                    }
                }
            }
            let globs = self.resolver.globs_of(module, viewer);
            open.extend(globs.into_iter().map(|(_, target, viewer)| (target, viewer)));
        }
        self.traits.in_scope.entry(view).or_insert(Rc::new(names)).clone()
    }

    fn traits_bound_by(&self, id: Id) -> Vec<Id> {
        match &self.index[id].kind {
            Kind::Trait => vec![id],
            Kind::Import(path) => {
                let is_trait = |&target: &Id| match target {
                    Index::FOREIGN => !is_plainly_no_trait(path),
                    _ => matches!(self.index[target].kind, Kind::Trait),
                };
                self.resolver.definitions(id).into_iter().filter(is_trait).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Whether the path is to a crate, or to something in the standard library with a small first
/// letter, which no trait there has.
fn is_plainly_no_trait(path: &[String]) -> bool {
    match path.strip_prefix(&[OUTSIDE.to_owned()]).unwrap_or(path) {
        [] => true,
        [first, .., last] | [first @ last] => {
            ["alloc", "core", "std"].contains(&first.as_str())
                && last.starts_with(char::is_lowercase)
        }
    }
}
