//! Searching a module, and all that its globs lead to, for one name.
//!
//! Globs may form circles, and there may be very many ways from one module to another. So the search
//! visits each module once. Then it walks back from the modules that have the name, and keeps every
//! glob on the way.

use super::{Found, Query, Resolver};
use crate::shake::index::{Id, Kind};
use crate::shake::syntax::Sorts;
use std::collections::{HashMap, VecDeque};

/// The types, traits and crates that code can name without an import.
#[rustfmt::skip]
const PRELUDE: &[&str] = &[
    "AsMut", "AsRef", "AsyncFn", "AsyncFnMut", "AsyncFnOnce", "Box", "Clone", "Copy", "Default",
    "DoubleEndedIterator", "Drop", "Eq", "ExactSizeIterator", "Extend", "Fn", "FnMut", "FnOnce",
    "From", "FromIterator", "Future", "Into", "IntoFuture", "IntoIterator", "Iterator", "Option",
    "Ord", "PartialEq", "PartialOrd", "Result", "Send", "Sized", "String", "Sync", "ToOwned",
    "ToString", "TryFrom", "TryInto", "Unpin", "Vec", "alloc", "core", "std",
];

/// A module or enum that the search has reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stop {
    scope: Id,
    /// The innermost module around all the globs so far. They carry only what this module can see.
    viewer: Id,
    /// The sorts that are still sought. A function in one module hides the functions behind its
    /// globs, but not the types.
    sorts: Sorts,
}

/// One way into a stop.
struct Way {
    from: Stop,
    glob: Id,
}

/// Where a glob leads.
pub struct GlobTarget {
    pub glob: Id,
    pub scope: Id,
    /// The glob carries only what this module can see.
    pub viewer: Id,
}

/// Whether a stop has the name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    Absent,
    /// The name is under a `cfg`, or may be a variant.
    Possible,
    Certain,
}

/// What one stop has under the name.
struct Content {
    presence: Presence,
    /// The sorts for which the stop's own items hide what its globs bring.
    hidden: Sorts,
}

impl Resolver<'_> {
    pub(super) fn search(&mut self, query: &Query) -> Found {
        let mut found = Found::default();
        let start = Stop { scope: query.scope, viewer: query.viewer, sorts: query.sorts };
        let mut queue = VecDeque::from([start]);
        let mut ways_in = HashMap::from([(start, Vec::new())]);
        // The stops that may have the name. Any foreign module may.
        let mut hits = Vec::new();
        let mut is_certain = false;
        while let Some(stop) = queue.pop_front() {
            let content = self.content_at(stop, &query.name, &mut found);
            if content.presence != Presence::Absent || stop.scope == Id::FOREIGN {
                hits.push(stop);
            }
            is_certain |= content.presence == Presence::Certain;
            let sorts = stop.sorts.without(content.hidden);
            if sorts == Sorts::NONE {
                continue;
            }
            for GlobTarget { glob, scope, viewer } in self.globs_of(stop.scope, stop.viewer) {
                let beyond = Stop { scope, viewer, sorts };
                if !ways_in.contains_key(&beyond) {
                    queue.push_back(beyond);
                }
                ways_in.entry(beyond).or_default().push(Way { from: stop, glob });
            }
        }

        let has_foreign_glob = hits.iter().any(|hit| hit.scope == Id::FOREIGN);
        while let Some(hit) = hits.pop() {
            for way in ways_in.remove(&hit).unwrap_or_default() {
                found.passed.push(way.glob);
                hits.push(way.from);
            }
        }
        let is_in_prelude = PRELUDE.contains(&query.name.as_str());
        let may_be_foreign = found.targets.is_empty() || has_foreign_glob || is_in_prelude;
        if self.are_missing_names_foreign && !is_certain && may_be_foreign {
            found.targets.insert(Id::FOREIGN);
        }
        found
    }

    /// Adds to `found` what `stop` itself has under the name, not counting its globs.
    fn content_at(&mut self, stop: Stop, name: &String, found: &mut Found) -> Content {
        let index = self.index;
        let mut content = Content { presence: Presence::Absent, hidden: Sorts::NONE };
        if let Kind::Type { variants } = &index[stop.scope].kind {
            if stop.sorts.overlaps(Sorts::TYPE | Sorts::CONSTANT) && variants.contains(name) {
                found.targets.insert(Id::ASSOCIATED);
                content.presence = Presence::Possible;
            }
            return content;
        }
        for &id in index.named(stop.scope, name) {
            if !self.sees(stop.viewer, id) {
                continue;
            }
            self.note_consulted(id);
            let node = &index[id];
            let mut definitions = self.definitions(id);
            definitions.retain(|&each| index[each].sorts.overlaps(stop.sorts));
            if !definitions.is_empty() {
                let own = if node.is_conditional { Presence::Possible } else { Presence::Certain };
                content.presence = content.presence.max(own);
                found.passed.push(id);
                found.targets.extend(definitions);
            }
            if !node.is_conditional {
                content.hidden |= node.sorts;
                if node.sorts.overlaps(Sorts::VALUE) {
                    content.hidden |= Sorts::VALUE;
                }
            }
        }
        content
    }

    /// Where the globs of `module` lead, as far as `viewer` sees them.
    pub fn globs_of(&mut self, module: Id, viewer: Id) -> Vec<GlobTarget> {
        let index = self.index;
        let next_viewer = index.common_module(module, viewer);
        let mut targets = Vec::new();
        for &glob in index.globs(module) {
            if self.sees(viewer, glob) {
                self.note_consulted(glob);
                for &scope in &self.imported[glob] {
                    targets.push(GlobTarget { glob, scope, viewer: next_viewer });
                }
            }
        }
        targets
    }
}
