//! Keeping the imports of traits.
//!
//! `items.sorted()` needs `use itertools::Itertools;`, although it does not name the trait. So the
//! import of a trait stays if code in its scope calls a method of a name that the trait has.

use super::Marker;
use super::facts::Cause;
use super::hints::Sight;
use crate::shake::index::{Id, Index, Kind};
use crate::shake::resolve::FOREIGN_NAME;
use crate::shake::syntax::Sorts;
use crate::shake::syntax::paths::OUTSIDE;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The module `scope`, as code in the module `viewer` sees it. The two differ where a function has
/// `use scope::*;` inside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct View {
    pub scope: Id,
    pub viewer: Id,
    pub sight: Sight,
}

/// The names under which each trait is in scope. All foreign traits count as [`Id::FOREIGN`].
type TraitNames = HashMap<Id, Vec<String>>;

pub struct Traits {
    /// The traits that have a member of each name.
    pub by_member: HashMap<String, Vec<Id>>,
    in_scope: HashMap<View, Rc<TraitNames>>,
    /// The traits whose imports are kept already.
    done: HashMap<View, HashSet<Id>>,
}

impl Traits {
    pub fn new(index: &Index) -> Traits {
        let mut by_member: HashMap<String, Vec<Id>> = HashMap::new();
        for id in index.ids() {
            if let Kind::Member { owner } = index[id].kind
                && let Kind::Trait = index[owner].kind
                && let Some(name) = &index[id].name
            {
                by_member.entry(name.clone()).or_default().push(owner);
            }
        }
        Traits { by_member, in_scope: HashMap::new(), done: HashMap::new() }
    }
}

impl Marker<'_> {
    pub(super) fn keep_imports_of(&mut self, trait_id: Id, view: View, cause: Cause) {
        if !self.traits.done.entry(view).or_default().insert(trait_id) {
            return;
        }
        let in_scope = self.traits_in_scope(view);
        for name in in_scope.get(&trait_id).cloned().unwrap_or_default() {
            let resolver = self.resolver_for(view.sight);
            let found = resolver.step(view.scope, &name, view.viewer, Sorts::TYPE);
            self.keep(found.passed.iter().copied(), cause);
        }
    }

    fn traits_in_scope(&mut self, view: View) -> Rc<TraitNames> {
        if let Some(known) = self.traits.in_scope.get(&view) {
            return known.clone();
        }
        // A glob of a foreign module may bring a trait of any name.
        let mut names = HashMap::from([(Id::FOREIGN, vec![FOREIGN_NAME.to_owned()])]);
        let mut open = vec![view];
        let mut seen = HashSet::new();
        while let Some(next) = open.pop() {
            if !seen.insert(next) {
                continue;
            }
            self.add_traits_named_in(next, &mut names);
            for target in self.resolver.globs_of(next.scope, next.viewer) {
                open.push(View { scope: target.scope, viewer: target.viewer, ..view });
            }
        }
        let names = Rc::new(names);
        self.traits.in_scope.insert(view, names.clone());
        names
    }

    /// Adds the traits that a module defines or imports by name.
    fn add_traits_named_in(&self, view: View, names: &mut TraitNames) {
        for (name, nodes) in self.index.names(view.scope) {
            for &id in nodes {
                if self.resolver.sees(view.viewer, id) {
                    for trait_id in self.traits_meant_by(id) {
                        names.entry(trait_id).or_default().push(name.clone());
                    }
                }
            }
        }
    }

    /// The traits that the node `id` is or imports.
    fn traits_meant_by(&self, id: Id) -> Vec<Id> {
        match &self.index[id].kind {
            Kind::Trait => vec![id],
            Kind::Import(path) => {
                let is_trait = |&target: &Id| match target {
                    Id::FOREIGN => may_be_a_trait(path),
                    _ => matches!(self.index[target].kind, Kind::Trait),
                };
                self.resolver.definitions(id).into_iter().filter(is_trait).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Whether the foreign `path` may lead to a trait. A crate is no trait, and neither is anything in
/// the standard library whose name starts with a small letter.
fn may_be_a_trait(path: &[String]) -> bool {
    let path = path.strip_prefix(&[OUTSIDE.to_owned()]).unwrap_or(path);
    // `extern crate name;` has no segment but `OUTSIDE`.
    let (Some(first), Some(last)) = (path.first(), path.last()) else { return false };
    let is_standard = ["alloc", "core", "std"].contains(&first.as_str());
    !(is_standard && last.starts_with(char::is_lowercase))
}
