//! Marking what the solution can reach.

use super::index::{Id, Index, Kind};
use super::mentions::Mentions;
use super::outline::Outline;
use super::resolve::Resolver;
use crate::text::imports::{Import, Path};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Aliases of aliases deeper than this count as live.
const MAX_ALIAS_DEPTH: usize = 8;

/// For each node, whether it stays. `reach` lists, for each unit, those whose methods it can call.
pub fn find(index: &Index, reach: Vec<Vec<usize>>) -> Vec<bool> {
    let mut marker = Marker {
        index,
        resolver: Resolver::new(index),
        live: vec![false; index.ids().len()],
        queue: Vec::new(),
        members: vec![HashSet::new(); reach.len()],
        reach,
        scopes: BTreeMap::new(),
        expanded: HashSet::new(),
    };
    index.ids().filter(|&id| index[id].unit == 0).for_each(|id| marker.mark(id));
    while !marker.queue.is_empty() {
        while let Some(id) = marker.queue.pop() {
            marker.visit(id);
        }
        marker.mark_traits_in_scope();
        for id in index.ids() {
            if !marker.live[id] && marker.is_implied(id) {
                marker.mark(id);
            }
        }
    }
    marker.live
}

struct Marker<'a> {
    index: &'a Index,
    resolver: Resolver<'a>,
    live: Vec<bool>,
    queue: Vec<Id>,
    /// For each unit, the names of its methods and associated items that live code may use.
    members: Vec<HashSet<String>>,
    reach: Vec<Vec<usize>>,
    /// The same names, by the module whose traits are in scope where they are used.
    scopes: BTreeMap<Id, HashSet<String>>,
    /// Each macro with a module that calls it.
    expanded: HashSet<(Id, Id)>,
}

impl Marker<'_> {
    fn mark(&mut self, id: Id) {
        if !std::mem::replace(&mut self.live[id], true) {
            self.queue.push(id);
        }
    }

    fn mark_path(&mut self, module: Id, path: &[String]) -> BTreeSet<Id> {
        let resolution = self.resolver.resolve(module, path);
        resolution.passed.into_iter().for_each(|id| self.mark(id));
        resolution.targets
    }

    fn visit(&mut self, id: Id) {
        let node = &self.index[id];
        self.mark(node.parent);
        match &node.kind {
            Kind::Import(path) | Kind::Glob(path) => {
                self.mark_path(node.module, path);
                self.textual_macros(node.module, path).into_iter().for_each(|each| self.mark(each));
            }
            // A macro's names mean something only where it is called.
            Kind::Module | Kind::Macro => {}
            _ => self.scan(node.module, Mentions::of(node.tokens.clone()), &[]),
        }
    }

    /// `outer` holds the imports of the code around a macro call.
    fn scan(&mut self, module: Id, mentions: Mentions, outer: &[Import]) {
        let Mentions { paths, members, calls, mut imports } = mentions;
        imports.extend_from_slice(outer);
        for &unit in &self.reach[self.index[module].unit] {
            self.members[unit].extend(members.iter().cloned());
        }
        let mut scopes = vec![module];
        for import in &imports {
            for path in spellings(&import.path, &imports) {
                let targets = self.mark_path(module, &path);
                scopes.extend(targets.into_iter().filter(|_| import.name.is_none()));
            }
        }
        for scope in scopes {
            self.scopes.entry(scope).or_default().extend(members.iter().cloned());
        }
        for path in BTreeSet::from_iter(paths).iter().flat_map(|path| spellings(path, &imports)) {
            self.mark_path(module, &path);
        }
        for path in BTreeSet::from_iter(calls).iter().flat_map(|path| spellings(path, &imports)) {
            let mut macros = self.mark_path(module, &path);
            macros.extend(self.textual_macros(module, &path));
            for id in macros {
                let is_new = self.expanded.insert((id, module));
                if is_new && self.is_macro(id) {
                    self.mark(id);
                    self.scan(module, Mentions::of(self.index[id].tokens.clone()), &imports);
                }
            }
        }
    }

    fn is_macro(&self, id: Id) -> bool {
        match &self.index[id].kind {
            Kind::Expansion(outline) => !outline.macros.is_empty(),
            kind => matches!(kind, Kind::Macro),
        }
    }

    fn textual_macros(&self, module: Id, path: &[String]) -> Vec<Id> {
        let [name] = path else { return Vec::new() };
        let named = self.index.macros.get(name).into_iter().flatten().copied();
        named.filter(|&id| self.index[id].unit == self.index[module].unit).collect()
    }

    /// A trait's methods are called without naming it, so its import counts as used when one of
    /// them may be. Any import from outside the paste that looks like a trait counts as one.
    fn mark_traits_in_scope(&mut self) {
        let index = self.index;
        for (scope, used) in self.scopes.clone() {
            for module in self.resolver.visible_modules(scope) {
                for (name, ids) in index.names(module) {
                    for &id in ids.iter().filter(|&&id| index.is_visible(id, scope)) {
                        let definitions = self.resolver.definitions(id);
                        let is_foreign =
                            definitions.is_empty() && !name.starts_with(char::is_lowercase);
                        if is_foreign
                            || definitions.iter().any(|&each| {
                                self.members_of(each).iter().any(|member| used.contains(member))
                            })
                        {
                            self.mark_path(scope, std::slice::from_ref(name));
                        }
                    }
                }
            }
            // No such name exists, so this reaches just the globs that lead outside the paste.
            self.mark_path(scope, &[String::new()]);
        }
    }

    fn members_of(&self, id: Id) -> &[String] {
        match &self.index[id].kind {
            Kind::Trait { members } | Kind::Expansion(Outline { members, .. }) => members,
            _ => &[],
        }
    }

    /// Whether `id` must stay although no path leads to it.
    fn is_implied(&self, id: Id) -> bool {
        let node = &self.index[id];
        if !self.live[self.index.unit_roots[node.unit]] && !matches!(node.kind, Kind::Impl(_)) {
            return false;
        }
        match &node.kind {
            Kind::Unnamed => true,
            Kind::Impl(header) => {
                self.are_live(node.module, &header.paths, 0).unwrap_or(self.live[node.module])
            }
            Kind::Member { name, implements } => {
                let Some(name) = name.as_ref().filter(|_| self.live[node.parent]) else {
                    return self.live[node.parent];
                };
                // Only from a trait of the paste can a member go, in the trait and its impls alike.
                let owner = implements.as_ref().map_or(Some(id), |path| {
                    let mut traits = self.resolver.resolve(node.module, path).targets.into_iter();
                    traits.find(|&each| matches!(self.index[each].kind, Kind::Trait { .. }))
                });
                owner.is_none_or(|owner| self.members[self.index[owner].unit].contains(name))
            }
            Kind::Expansion(outline) => {
                // Where a header names nothing of the paste, the arguments do.
                let is_about_live_argument = || {
                    let known = outline
                        .arguments
                        .iter()
                        .filter_map(|word| self.are_live(node.module, &[vec![word.clone()]], 0));
                    known.reduce(|a, b| a || b).unwrap_or(true)
                };
                let mut verdicts =
                    outline.impls.iter().map(|header| self.are_live(node.module, &header.paths, 0));
                outline.is_opaque
                    || verdicts.any(|verdict| verdict.unwrap_or_else(is_about_live_argument))
            }
            _ => false,
        }
    }

    /// Whether all the types and traits of the paste among `paths` are live; `None` if it has none.
    fn are_live(&self, module: Id, paths: &[Path], depth: usize) -> Option<bool> {
        let is_live = |id: Id| match &self.index[id].kind {
            Kind::Alias(paths) if depth < MAX_ALIAS_DEPTH => {
                self.are_live(self.index[id].module, paths, depth + 1)
            }
            Kind::Type { .. } | Kind::Trait { .. } | Kind::Expansion(_) => Some(self.live[id]),
            _ => None,
        };
        let verdicts = paths.iter().filter_map(|path| {
            self.resolver
                .resolve(module, path)
                .targets
                .into_iter()
                .filter_map(is_live)
                .reduce(|a, b| a || b)
        });
        verdicts.reduce(|a, b| a && b)
    }
}

/// What `path` may stand for, given the `use` statements in the same function.
fn spellings(path: &Path, imports: &[Import]) -> BTreeSet<Path> {
    let mut found = BTreeSet::from([path.clone()]);
    // The second round serves an import that starts with another one.
    for _ in 0..2 {
        for path in found.clone() {
            found.extend(imports.iter().filter_map(|import| match &import.name {
                None => Some([&import.path[..], &path].concat()),
                Some(name) => {
                    (Some(name) == path.first()).then(|| [&import.path[..], &path[1..]].concat())
                }
            }));
        }
    }
    // In a module inside a function or macro, `super` is the module that the index knows.
    if path.len() > 1 && path[0] == "super" {
        found.insert(path[1..].to_vec());
    }
    found
}
