//! Marking what the solution can reach.

mod code;
mod implied;
mod inner_impls;
mod traits;

use super::facts::{Fact, Facts};
use super::index::{Id, Index, Kind};
use super::mentions::{CALLED, Mentions};
use super::resolve::Resolver;
use proc_macro2::Span;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The place in the solution at which the chain that keeps something starts.
pub type Cause = Span;

/// What rustc has said of the program. It holds only for the code that rustc saw.
#[derive(Default)]
pub struct Hints {
    /// The imports, rules of macros and methods that nothing uses.
    pub unused: HashSet<Id>,
    /// The functions that rustc found to be used, and so has counted every call in.
    pub used: HashSet<Id>,
}

/// How far the [`Hints`] hold for some code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sight {
    /// Another `cfg` may change it.
    Unseen,
    /// rustc has resolved its names, but may not have counted its calls.
    Seen,
    Used,
}

/// For each node that stays, why. `reach` lists, for each unit, those whose methods it can call.
pub fn find(index: &Index, reach: &[Vec<usize>], hints: &Hints) -> Vec<Option<Cause>> {
    let resolver = Resolver::new(index);
    let mut marker = Marker {
        index,
        reach,
        hints,
        hinted_resolver: resolver.without(hints.unused.clone()),
        resolver,
        facts: Facts::new(index.ids().len()),
        calls: HashMap::new(),
        noted_calls: HashSet::new(),
        rule_code: HashMap::new(),
        kept_whole: HashSet::new(),
        traits: traits::Traits::new(index),
        inner_impls: inner_impls::InnerImpls::new(index),
    };
    marker.mark_solution();
    while let Some((fact, cause)) = marker.facts.next() {
        if index.ids().contains(&fact) {
            marker.visit(fact, &cause);
        }
    }
    index.ids().map(|id| marker.facts.cause(id).cloned()).collect()
}

struct Marker<'a> {
    index: &'a Index,
    reach: &'a [Vec<usize>],
    hints: &'a Hints,
    resolver: Resolver<'a>,
    /// It does not see the imports that rustc found unused.
    hinted_resolver: Resolver<'a>,
    /// The first are that each node stays.
    facts: Facts<Cause>,
    /// That a unit's members of some name may be used: by any code, or (`true`) by code whose calls
    /// rustc may not have counted.
    calls: HashMap<(usize, String, bool), Fact>,
    noted_calls: HashSet<(String, Id, Id, Sight)>,
    rule_code: HashMap<Id, Rc<Mentions>>,
    /// The rules and units from which nothing more is to be cut.
    kept_whole: HashSet<Id>,
    traits: traits::Traits,
    inner_impls: inner_impls::InnerImpls,
}

impl Marker<'_> {
    /// All of the solution stays, but for its unused imports of libraries.
    fn mark_solution(&mut self) {
        let index = self.index;
        self.facts.set(Index::ROOT, &Span::call_site());
        for &id in &index.units[0] {
            let node = &index[id];
            let is_spared = match node.kind {
                Kind::Use => !node.children.is_empty(),
                Kind::Import(_) | Kind::Glob(_) => self.is_idle_import(id),
                _ => false,
            };
            if !is_spared {
                let span = self.written_span(id);
                self.facts.set(id, &span);
            }
        }
    }

    /// Importing a mere module, or what stands for a procedural macro, costs nothing.
    fn is_idle_import(&self, id: Id) -> bool {
        let index = self.index;
        let is_costly = |target: Id| {
            let is_module = matches!(index[target].kind, Kind::Module);
            index[target].unit > 0 && (!is_module || matches!(index[id].kind, Kind::Glob(_)))
        };
        self.hints.unused.contains(&id) && self.resolver.definitions(id).into_iter().any(is_costly)
    }

    /// Where `id` is written, or the call that makes it.
    fn written_span(&self, mut id: Id) -> Span {
        while self.index[id].range.is_none() && id != Index::ROOT {
            id = self.index[id].parent;
        }
        self.index[id].span.unwrap_or_else(Span::call_site)
    }

    fn mark(&mut self, ids: impl IntoIterator<Item = Id>, cause: &Cause) {
        ids.into_iter().for_each(|id| self.facts.set(id, cause));
    }

    fn visit(&mut self, id: Id, cause: &Cause) {
        let node = &self.index[id];
        self.mark(node.pieces.iter().copied().chain([node.parent]), cause);
        // What a macro makes cannot be cut on its own.
        for &child in node.children.iter().filter(|&&child| self.index[child].range.is_none()) {
            self.facts.when(&[&[id], self.index[child].pieces.as_slice()].concat(), child);
        }
        match &node.kind {
            Kind::Module if self.index.unit_roots[node.unit] == id => self.imply(node.unit),
            Kind::Import(_) | Kind::Glob(_) => {
                let passed = self.resolver.import(id).passed;
                self.mark(passed, cause);
            }
            Kind::Call(call) if !call.rules.is_empty() => {
                self.mark(call.rules.iter().copied(), cause);
                if !call.is_textual {
                    let passed = self.resolver.path(node.module, &call.path, CALLED).passed;
                    self.mark(passed, cause);
                }
            }
            // A macro's names mean something only where it is called.
            Kind::Module | Kind::Use | Kind::Macro | Kind::Rule | Kind::Piece => {}
            _ => self.read_code(id, cause),
        }
    }

    fn called(&mut self, unit: usize, name: &str, is_uncounted: bool) -> Fact {
        let key = (unit, name.to_owned(), is_uncounted);
        *self.calls.entry(key).or_insert_with(|| self.facts.add())
    }
}
