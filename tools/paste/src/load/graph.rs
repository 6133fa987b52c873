//! The crates that a solution depends on, with the features that it asks of them.
//!
//! `cargo metadata` unifies features over the whole workspace, the tools included, which a build of
//! the solution does not. So they are followed here from the solution's own package.

use cargo_metadata::{DependencyKind, Metadata, NodeDep, Package, PackageId, Target};
use project::Solution;
use std::collections::{BTreeMap, BTreeSet};

pub struct Dependency<'a> {
    /// The name by which the depending crate knows it.
    pub name: String,
    pub package: &'a Package,
    pub target: &'a Target,
}

pub struct Graph<'a> {
    metadata: &'a Metadata,
    pub solution: Solution<'a>,
    /// For each package, its features and what they list, such as `dep:libc` and `rand/std`.
    enabled: BTreeMap<&'a PackageId, BTreeSet<String>>,
}

pub fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|each| each.is_lib() || each.is_rlib() || each.is_proc_macro())
}

/// The name under which a manifest lists a dependency.
fn key(declared: &cargo_metadata::Dependency) -> &str {
    declared.rename.as_ref().unwrap_or(&declared.name)
}

impl<'a> Graph<'a> {
    pub fn new(metadata: &'a Metadata, solution: Solution<'a>) -> Graph<'a> {
        let mut graph = Graph { metadata, solution, enabled: BTreeMap::new() };
        graph.enable(solution.package, vec!["default".to_owned()]);
        graph
    }

    /// Switches on the `wanted` features of `package`, and all that they ask of its dependencies.
    fn enable(&mut self, package: &'a Package, mut wanted: Vec<String>) {
        let mut is_changed = !self.enabled.contains_key(&package.id);
        let enabled = self.enabled.entry(&package.id).or_default();
        while let Some(feature) = wanted.pop() {
            if enabled.insert(feature.clone()) {
                wanted.extend(package.features.get(&feature).into_iter().flatten().cloned());
                if let Some((name, _)) = feature.split_once('/') {
                    wanted.extend([name.to_owned(), format!("dep:{name}")]);
                }
                is_changed = true;
            }
        }
        if !is_changed {
            return;
        }
        let mut edges = self.edges(package, DependencyKind::Normal);
        if package.id == self.solution.package.id && self.solution.target.is_example() {
            edges.extend(self.edges(package, DependencyKind::Development));
        }
        for (declared, resolved) in edges {
            let passed_on = self.enabled[&package.id].iter().filter_map(|feature| {
                // `rand/std` and `rand?/std` both pass `std` on to `rand`.
                let (name, feature) = feature.split_once('/')?;
                let is_meant = name.trim_end_matches('?') == key(declared);
                if is_meant { Some(feature.to_owned()) } else { None }
            });
            let mut wanted: Vec<_> = passed_on.chain(declared.features.clone()).collect();
            if declared.uses_default_features {
                wanted.push("default".to_owned());
            }
            self.enable(&self.metadata[&resolved.pkg], wanted);
        }
    }

    /// Each dependency that is switched on, as declared and as resolved. A procedural macro has none
    /// here, because its dependencies are no part of the program.
    fn edges(
        &self,
        package: &'a Package,
        kind: DependencyKind,
    ) -> Vec<(&'a cargo_metadata::Dependency, &'a NodeDep)> {
        if library_of(package).is_some_and(Target::is_proc_macro) {
            return Vec::new();
        }
        let mut nodes = self.metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let node = nodes.find(|node| node.id == package.id);
        let resolve = |declared: &cargo_metadata::Dependency| {
            node?.deps.iter().find(|resolved| {
                let other = &self.metadata[&resolved.pkg];
                let name = declared.rename.as_ref().or(library_of(other).map(|lib| &lib.name));
                let mut kinds = resolved.dep_kinds.iter();
                *other.name == declared.name
                    && name.is_some_and(|name| name.replace('-', "_") == resolved.name)
                    && kinds.any(|it| it.kind == kind && it.target == declared.target)
            })
        };
        let is_on = |declared: &&cargo_metadata::Dependency| {
            let switch = format!("dep:{}", key(declared));
            declared.kind == kind
                && (!declared.optional || self.enabled[&package.id].contains(&switch))
        };
        let declared = package.dependencies.iter().filter(is_on);
        declared.filter_map(|declared| Some((declared, resolve(declared)?))).collect()
    }

    pub fn packages(&self) -> impl Iterator<Item = &'a Package> {
        self.enabled.keys().map(|&id| &self.metadata[id])
    }

    pub fn features(&self, package: &Package) -> impl Iterator<Item = &String> {
        self.enabled[&package.id].iter().filter(|name| package.features.contains_key(*name))
    }

    pub fn dependencies(&self, package: &'a Package) -> Vec<Dependency<'a>> {
        self.of_kind(package, DependencyKind::Normal)
    }

    /// A solution also has the library of its own package, and an example the dev-dependencies.
    pub fn of_solution(&self) -> Vec<Dependency<'a>> {
        let package = self.solution.package;
        let mut dependencies = Vec::new();
        if let Some(target) = library_of(package) {
            dependencies.push(Dependency { name: target.name.replace('-', "_"), package, target });
        }
        dependencies.extend(self.dependencies(package));
        if self.solution.target.is_example() {
            let mut more = self.of_kind(package, DependencyKind::Development);
            more.retain(|each| dependencies.iter().all(|known| known.name != each.name));
            dependencies.extend(more);
        }
        dependencies
    }

    fn of_kind(&self, package: &'a Package, kind: DependencyKind) -> Vec<Dependency<'a>> {
        let found = self.edges(package, kind).into_iter().filter_map(|(_, resolved)| {
            let package = &self.metadata[&resolved.pkg];
            Some(Dependency { name: resolved.name.clone(), package, target: library_of(package)? })
        });
        found.collect()
    }

    /// `package` and all that it depends on, directly or not.
    pub fn closure(&self, package: &'a Package) -> BTreeSet<&'a PackageId> {
        let (mut found, mut queue) = (BTreeSet::new(), vec![package]);
        while let Some(package) = queue.pop() {
            if found.insert(&package.id) {
                queue.extend(self.dependencies(package).into_iter().map(|each| each.package));
            }
        }
        found
    }
}
