//! Following a path through modules, imports and globs.
//!
//! Types, values and macros are mostly not told apart, so a path may lead to several things. One of
//! them is right.

use super::index::{Id, Index, Kind};
use super::mentions::ANYTHING;
use crate::text::imports::INSIDE;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Resolution {
    /// Everything that must stay for the path to resolve.
    pub passed: Vec<Id>,
    /// The definitions that it leads to; none if it leaves the paste.
    pub targets: BTreeSet<Id>,
}

#[derive(Clone, Copy)]
struct Query<'a> {
    name: &'a str,
    viewer: Id,
    /// More of the path follows, so the name is no function, constant or macro.
    is_prefix: bool,
}

pub struct Resolver<'a> {
    index: &'a Index,
    /// For each import and glob, the definitions that it leads to.
    imported: Vec<BTreeSet<Id>>,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index) -> Resolver<'a> {
        let mut resolver = Resolver { index, imported: vec![BTreeSet::new(); index.ids().len()] };
        // Imports depend on each other in any order, and their targets only grow.
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for id in index.ids() {
                if let Kind::Import(path) | Kind::Glob(path) = &index[id].kind {
                    for target in resolver.resolve(index[id].module, path).targets {
                        is_growing |= resolver.imported[id].insert(target);
                    }
                }
            }
        }
        resolver
    }

    pub fn resolve(&self, module: Id, path: &[String]) -> Resolution {
        let index = self.index;
        let mut resolution = Resolution { passed: Vec::new(), targets: [module].into() };
        for (position, segment) in path.iter().enumerate() {
            let scopes = std::mem::take(&mut resolution.targets);
            for scope in scopes {
                match (segment.as_str(), &index[scope].kind) {
                    (INSIDE, _) => resolution.targets.extend([scope]),
                    ("crate", Kind::Module) => resolution.targets.extend([Index::ROOT]),
                    ("self", Kind::Module) => resolution.targets.extend([scope]),
                    ("super", Kind::Module) => resolution.targets.extend([index[scope].parent]),
                    (ANYTHING, Kind::Module) => {
                        resolution.passed.extend(index.names(scope).flat_map(|(_, ids)| ids))
                    }
                    (name, Kind::Module) => {
                        let query =
                            Query { name, viewer: module, is_prefix: position + 1 < path.len() };
                        if !self.look_up(scope, query, &mut BTreeSet::new(), &mut resolution)
                            && position > 0
                        {
                            // A macro may define it under a name that it builds.
                            let is_expansion = |&id: &Id| {
                                index[id].parent == scope
                                    && matches!(index[id].kind, Kind::Expansion(_))
                            };
                            resolution.passed.extend(index.ids().filter(is_expansion));
                        }
                    }
                    _ => {}
                }
            }
        }
        resolution
    }

    /// Whether the name may be found in `scope`.
    fn look_up(
        &self,
        scope: Id,
        query: Query,
        visited: &mut BTreeSet<Id>,
        found: &mut Resolution,
    ) -> bool {
        let index = self.index;
        match &index[scope].kind {
            Kind::Module => {}
            Kind::Type { variants } => return variants.iter().any(|variant| variant == query.name),
            _ => return true,
        }
        if !visited.insert(scope) {
            return false;
        }
        let mut is_found = false;
        for &id in
            index.named(scope, query.name).iter().filter(|&&id| index.is_visible(id, query.viewer))
        {
            let mut definitions = self.definitions(id);
            let is_foreign = definitions.is_empty();
            definitions.retain(|&each| {
                !query.is_prefix || !matches!(index[each].kind, Kind::Value | Kind::Macro)
            });
            if is_foreign || !definitions.is_empty() {
                is_found = true;
                found.passed.push(id);
                found.targets.extend(definitions);
            }
        }
        for &glob in index.globs(scope).iter().filter(|&&glob| index.is_visible(glob, query.viewer))
        {
            // A glob of something outside the paste may hold any name.
            let mut is_through = self.imported[glob].is_empty();
            for &target in &self.imported[glob] {
                is_through |=
                    self.look_up(target, Query { viewer: scope, ..query }, visited, found);
            }
            found.passed.extend(is_through.then_some(glob));
            is_found |= is_through;
        }
        visited.remove(&scope);
        is_found
    }

    /// What a name that is bound to `id` stands for.
    pub fn definitions(&self, id: Id) -> BTreeSet<Id> {
        match self.index[id].kind {
            Kind::Import(_) => self.imported[id].clone(),
            _ => [id].into(),
        }
    }

    /// `module` and every module whose names its globs bring in.
    pub fn visible_modules(&self, module: Id) -> Vec<Id> {
        let mut modules = vec![module];
        let mut next = 0;
        while let Some(&module) = modules.get(next) {
            for &target in self.index.globs(module).iter().flat_map(|&glob| &self.imported[glob]) {
                if !modules.contains(&target) {
                    modules.push(target);
                }
            }
            next += 1;
        }
        modules
    }
}
