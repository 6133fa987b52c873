//! Step 3: marking the nodes that stay.
//!
//! The solution stays. Each node that comes to stay is visited once, and may make others stay. One
//! [`Marker`] does this, with its methods in several files:
//!
//! - `code` keeps what an item's code names;
//! - `traits` keeps the imports of the traits whose methods that code may call;
//! - `implied` keeps what no path leads to: impls, methods, and items with an effect.

mod code;
mod facts;
mod hints;
mod implied;
mod inner_impls;
mod traits;

pub use facts::Facts;
pub use hints::Hints;

use super::index::{Call, Id, Index, Kind};
use super::resolve::Resolver;
use super::syntax::Sorts;
use crate::merge::{PerUnit, Unit};
use facts::{Cause, Fact};
use hints::Sight;
use inner_impls::InnerImpls;
use proc_macro2::Span;
use std::collections::{HashMap, HashSet};

/// For each unit, the units whose methods it can call: itself, and those that it depends on.
pub type Reach = PerUnit<Vec<Unit>>;

/// Finds which nodes stay, and why.
pub fn mark(index: &Index, reach: &Reach, hints: &Hints) -> Facts {
    let resolver = Resolver::new(index);
    let mut marker = Marker {
        index,
        reach,
        hints,
        hinted_resolver: resolver.without(hints.unused.clone()),
        resolver,
        facts: Facts::new(index),
        member_uses: HashMap::new(),
        noted_calls: HashSet::new(),
        whole_rules: HashSet::new(),
        whole_units: HashSet::new(),
        traits: traits::Traits::new(index),
        inner_impls: InnerImpls::new(index),
    };
    marker.keep_solution();
    let last_node = index.ids().last();
    while let Some((fact, cause)) = marker.facts.next() {
        if Some(fact) <= last_node {
            marker.visit(fact, cause);
        }
    }
    marker.facts
}

struct Marker<'a> {
    index: &'a Index,
    reach: &'a Reach,
    hints: &'a Hints,
    resolver: Resolver<'a>,
    /// This resolver does not see the imports and rules that rustc found unused.
    hinted_resolver: Resolver<'a>,
    facts: Facts,
    /// The fact that stands for each possible use of a member.
    member_uses: HashMap<MemberUse, Fact>,
    /// The calls that have been handled. Most code repeats the same few.
    noted_calls: HashSet<code::MemberCall>,
    /// The rules from which no piece may be cut.
    whole_rules: HashSet<Id>,
    /// The units from which nothing may be cut.
    whole_units: HashSet<Unit>,
    traits: traits::Traits,
    inner_impls: InnerImpls,
}

/// "Code that stays may use a member of `unit` that is called `name`." Without types, the cut cannot
/// tell which member of that name it is.
#[derive(PartialEq, Eq, Hash)]
struct MemberUse {
    unit: Unit,
    name: String,
    by: Users,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Users {
    AnyCode,
    /// Only the code whose calls rustc may not have counted.
    UncountedCode,
}

impl<'a> Marker<'a> {
    /// All of the solution stays, except its unused imports of libraries.
    fn keep_solution(&mut self) {
        let index = self.index;
        self.keep([Id::ROOT], Span::call_site());
        for &id in &index.unit_nodes[Unit::Solution] {
            let may_go = match index[id].kind {
                // The statement stays if any of its leaves does.
                Kind::Use => !index[id].children.is_empty(),
                Kind::Import(_) | Kind::Glob(_) => self.is_idle_import(id),
                _ => false,
            };
            if !may_go {
                self.keep([id], index[index.written(id)].span.unwrap_or_else(Span::call_site));
            }
        }
    }

    /// Whether the import `id` is unused and would keep library code. The import of a mere module
    /// keeps none, so the solution is left as its author wrote it.
    fn is_idle_import(&self, id: Id) -> bool {
        let index = self.index;
        let is_glob = matches!(index[id].kind, Kind::Glob(_));
        let keeps_code = |target| {
            let is_module = matches!(index[target].kind, Kind::Module);
            index[target].unit.is_library() && (is_glob || !is_module)
        };
        self.hints.unused.contains(&id) && self.resolver.definitions(id).into_iter().any(keeps_code)
    }

    /// Keeps what the node `id` needs, now that it stays.
    fn visit(&mut self, id: Id, cause: Cause) {
        let index = self.index;
        let node = &index[id];
        self.keep(node.pieces.iter().copied(), cause);
        self.keep([node.parent], cause);
        // What a macro makes cannot be cut by itself. It is there if its parent and its pieces are.
        for &child in &node.children {
            if !index[child].is_written() {
                self.facts.when(&[&[id], &index[child].pieces[..]].concat(), child);
            }
        }
        match &node.kind {
            Kind::Module if index.unit_root_of(id) == id => self.state_rules_of(node.unit),
            Kind::Import(_) | Kind::Glob(_) => {
                let passed = self.resolver.import(id).passed;
                self.keep(passed, cause);
            }
            Kind::Call(call) if !call.rules.is_empty() => self.keep_macro(call, node.module, cause),
            // The names in a macro's body mean something only where the macro is called.
            Kind::Macro | Kind::Rule | Kind::Piece => {}
            // These have no code but that of their children.
            Kind::Module | Kind::Use => {}
            _ => self.keep_used_by_code(id, cause),
        }
    }

    /// Keeps the rules that `call` in `module` was expanded with, and the way to their macro.
    fn keep_macro(&mut self, call: &Call, module: Id, cause: Cause) {
        self.keep(call.rules.iter().copied(), cause);
        if !call.is_textual {
            let passed = self.resolver.path(module, &call.path, Sorts::CALLED_MACRO).passed;
            self.keep(passed, cause);
        }
    }

    fn keep(&mut self, nodes: impl IntoIterator<Item = Id>, cause: Cause) {
        for id in nodes {
            self.facts.set(id, cause);
        }
    }

    fn member_use(&mut self, unit: Unit, name: &str, by: Users) -> Fact {
        let key = MemberUse { unit, name: name.to_owned(), by };
        *self.member_uses.entry(key).or_insert_with(|| self.facts.add())
    }

    fn resolver_for(&mut self, sight: Sight) -> &mut Resolver<'a> {
        if sight == Sight::Unseen { &mut self.resolver } else { &mut self.hinted_resolver }
    }
}
