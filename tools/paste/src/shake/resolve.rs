//! Following a path through modules, imports and globs.
//!
//! Where it is not plain which of several things a name stands for, a path leads to them all.

use super::index::{ANY, CONSTANT, FUNCTION, Id, Index, Kind, MODULE, OUTSIDE, Sorts, TYPE};
use crate::text::imports::INSIDE;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;

#[derive(Default, Clone)]
pub struct Found {
    /// Everything that must stay for the path to resolve.
    pub passed: Vec<Id>,
    /// The definitions that it may lead to, [`Index::FOREIGN`] among them.
    pub targets: BTreeSet<Id>,
}

impl Found {
    pub fn extend(&mut self, other: &Found) {
        self.passed.extend(&other.passed);
        self.targets.extend(&other.targets);
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Query {
    scope: Id,
    name: String,
    viewer: Id,
    sorts: Sorts,
}

/// A module that globs lead to, with the sorts of name that are not hidden on the way there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stop {
    scope: Id,
    /// The innermost module around all the globs so far. They carry only what it can see.
    viewer: Id,
    sorts: Sorts,
}

#[derive(Clone)]
pub struct Resolver<'a> {
    pub index: &'a Index,
    /// For each import and glob, the definitions that it leads to.
    imported: Rc<Vec<BTreeSet<Id>>>,
    /// Imports that are taken not to be there.
    ignored: HashSet<Id>,
    /// Whether a name that is not found counts as foreign. Until the imports are known, it cannot.
    is_settled: bool,
    /// While the imports are worked out, those that the last look-up read.
    consulted: Option<Vec<Id>>,
    answers: HashMap<Query, Rc<Found>>,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index) -> Resolver<'a> {
        let mut resolver = Resolver {
            index,
            imported: Rc::new(vec![BTreeSet::new(); index.ids().len()]),
            ignored: HashSet::new(),
            is_settled: false,
            consulted: None,
            answers: HashMap::new(),
        };
        resolver.resolve_imports();
        resolver.is_settled = true;
        resolver.resolve_imports();
        resolver
    }

    pub fn without(&self, ignored: HashSet<Id>) -> Resolver<'a> {
        Resolver { ignored, answers: HashMap::new(), ..self.clone() }
    }

    /// Imports depend on each other in any order. Each is tried again when one that it read grows.
    fn resolve_imports(&mut self) {
        let index = self.index;
        let is_import = |&id: &Id| matches!(index[id].kind, Kind::Import(_) | Kind::Glob(_));
        let mut queue = Vec::from_iter(index.ids().filter(is_import));
        // Most imports read globs, and would else be tried again for each.
        queue.sort_by_key(|&id| !matches!(index[id].kind, Kind::Glob(_)));
        let mut queue = VecDeque::from(queue);
        let mut queued: HashSet<Id> = queue.iter().copied().collect();
        let mut readers: HashMap<Id, Vec<Id>> = HashMap::new();
        while let Some(id) = queue.pop_front() {
            queued.remove(&id);
            self.consulted = Some(Vec::new());
            let targets = self.import(id).targets;
            for read in self.consulted.take().into_iter().flatten() {
                readers.entry(read).or_default().push(id);
            }
            if !targets.is_subset(&self.imported[id]) {
                Rc::make_mut(&mut self.imported)[id].extend(targets);
                let readers = readers.remove(&id).into_iter().flatten();
                queue.extend(readers.filter(|&reader| queued.insert(reader)));
            }
        }
    }

    /// Where the path of an import or glob leads.
    pub fn import(&mut self, id: Id) -> Found {
        let node = &self.index[id];
        let (Kind::Import(path) | Kind::Glob(path)) = &node.kind else { return Found::default() };
        let mut found = self.path(node.module, path, ANY);
        if let [name] = path.as_slice() {
            let macros = Vec::from_iter(self.textual_macros(node.module, name));
            found.extend(&Found { targets: macros.iter().copied().collect(), passed: macros });
        }
        found
    }

    /// What a name that is bound to `id` stands for.
    pub fn definitions(&self, id: Id) -> BTreeSet<Id> {
        match self.index[id].kind {
            Kind::Import(_) | Kind::Glob(_) => self.imported[id].clone(),
            Kind::Call(_) => [Index::FOREIGN].into(),
            _ => [id].into(),
        }
    }

    pub fn textual_macros(&self, module: Id, name: &str) -> impl Iterator<Item = Id> + use<'a> {
        let index = self.index;
        index.macros(name).filter(move |&id| index[id].unit == index[module].unit)
    }

    pub fn path(&mut self, module: Id, path: &[String], sorts: Sorts) -> Found {
        follow(module, path, sorts, |scope, name, sorts| self.step(scope, name, module, sorts))
    }

    /// One segment of a path that is written in `viewer`.
    pub fn step(&mut self, scope: Id, name: &str, viewer: Id, sorts: Sorts) -> Rc<Found> {
        let only = |id: Id| Rc::new(Found { passed: Vec::new(), targets: [id].into() });
        match (name, &self.index[scope].kind) {
            (OUTSIDE, _) => only(Index::FOREIGN),
            (INSIDE | "self", _) => only(scope),
            ("crate", _) => only(Index::ROOT),
            ("super", _) => only(self.index[scope].module),
            (_, Kind::Module) => {
                // Questions with one answer are made alike, so that it is worked out once.
                let name = if self.index.is_bound(name) { name } else { "" };
                let viewer = self.index.around(scope, viewer);
                let query = Query { scope, name: name.to_owned(), viewer, sorts };
                if let Some(answer) = self.answers.get(&query) {
                    return answer.clone();
                }
                let answer = Rc::new(self.look_up(&query));
                if self.consulted.is_none() {
                    self.answers.insert(query, answer.clone());
                }
                answer
            }
            _ => only(if scope == Index::FOREIGN { scope } else { Index::ASSOCIATED }),
        }
    }

    /// Visits each module that globs lead to once, and then walks back from those with the name.
    fn look_up(&mut self, query: &Query) -> Found {
        let mut found = Found::default();
        let mut stops = vec![Stop { scope: query.scope, viewer: query.viewer, sorts: query.sorts }];
        let (mut numbers, mut ways_in) = (HashMap::from([(stops[0], 0)]), vec![Vec::new()]);
        let (mut hits, mut is_sure, mut has_foreign_glob) = (Vec::new(), false, false);
        let mut next = 0;
        while let Some(&stop) = stops.get(next) {
            let (bound, hidden) = self.bound_at(stop, &query.name, &mut found);
            has_foreign_glob |= stop.scope == Index::FOREIGN;
            hits.extend((stop.scope == Index::FOREIGN || bound.is_some()).then_some(next));
            is_sure |= bound == Some(true);
            let sorts = stop.sorts & !hidden;
            for (glob, scope, viewer) in
                self.globs_of(stop.scope, stop.viewer).into_iter().filter(|_| sorts != 0)
            {
                let beyond = Stop { scope, viewer, sorts };
                let number = *numbers.entry(beyond).or_insert_with(|| {
                    stops.push(beyond);
                    ways_in.push(Vec::new());
                    stops.len() - 1
                });
                ways_in[number].push((next, glob));
            }
            next += 1;
        }
        while let Some(hit) = hits.pop() {
            for (before, glob) in std::mem::take(&mut ways_in[hit]) {
                found.passed.push(glob);
                hits.push(before);
            }
        }
        let has_fallback = || has_foreign_glob || PRELUDE.split(' ').any(|it| it == query.name);
        if self.is_settled && !is_sure && (found.targets.is_empty() || has_fallback()) {
            found.targets.insert(Index::FOREIGN);
        }
        found
    }

    /// Adds what `name` is at one stop. Gives whether it is surely there, if it may be, and the
    /// sorts for which it hides the globs of that module.
    fn bound_at(&mut self, stop: Stop, name: &str, found: &mut Found) -> (Option<bool>, Sorts) {
        let index = self.index;
        if let Kind::Type { variants } = &index[stop.scope].kind {
            let is_variant =
                stop.sorts & (TYPE | CONSTANT) != 0 && variants.iter().any(|it| it == name);
            found.targets.extend(is_variant.then_some(Index::ASSOCIATED));
            return (is_variant.then_some(false), 0);
        }
        let (mut bound, mut hidden) = (None, 0);
        for &id in index
            .named(stop.scope, name)
            .iter()
            .filter(|&&id| self.sees(stop.viewer, id))
            .collect::<Vec<_>>()
        {
            self.consulted.iter_mut().for_each(|consulted| consulted.push(id));
            let mut definitions = self.definitions(id);
            definitions.retain(|&each| index[each].sorts & stop.sorts != 0);
            if !definitions.is_empty() {
                let is_sure = !index[id].is_conditional;
                bound = Some(is_sure || bound == Some(true));
                found.extend(&Found { passed: vec![id], targets: definitions });
            }
            if !index[id].is_conditional {
                let is_value = index[id].sorts & (FUNCTION | CONSTANT) != 0;
                hidden |= index[id].sorts | if is_value { FUNCTION | CONSTANT } else { 0 };
            }
        }
        (bound, hidden)
    }

    /// Each glob of `module` that `viewer` sees, with a target and the viewer from there on.
    pub fn globs_of(&mut self, module: Id, viewer: Id) -> Vec<(Id, Id, Id)> {
        let (index, mut found) = (self.index, Vec::new());
        let around = index.around(module, viewer);
        for &glob in index.globs(module) {
            if self.sees(viewer, glob) {
                self.consulted.iter_mut().for_each(|consulted| consulted.push(glob));
                let targets = self.imported[glob].iter();
                found.extend(targets.map(|&target| (glob, target, around)));
            }
        }
        found
    }

    pub fn sees(&self, viewer: Id, id: Id) -> bool {
        self.index.contains(self.index[id].visible_in, viewer) && !self.ignored.contains(&id)
    }
}

/// The types and traits that are there without an import.
const PRELUDE: &str = "AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default \
    DoubleEndedIterator Drop Eq ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future \
    Into IntoFuture IntoIterator Iterator Option Ord PartialEq PartialOrd Result Send Sized String \
    Sync ToOwned ToString TryFrom TryInto Unpin Vec alloc core std";

/// Takes `path` from `start`, a `step` for each segment. The last is to be one of `sorts`.
pub fn follow(
    start: Id,
    path: &[String],
    sorts: Sorts,
    mut step: impl FnMut(Id, &str, Sorts) -> Rc<Found>,
) -> Found {
    let mut found = Found { passed: Vec::new(), targets: [start].into() };
    for (position, segment) in path.iter().enumerate() {
        let sorts = if position + 1 < path.len() { MODULE | TYPE } else { sorts };
        for scope in std::mem::take(&mut found.targets) {
            found.extend(&step(scope, segment, sorts));
        }
    }
    found
}
