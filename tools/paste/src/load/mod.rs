//! Finding a solution's crates, and making one text of each.

mod build_script;
mod cargo;
mod exported_macros;
mod flatten;
mod graph;
mod memory;
mod old_editions;
pub mod passed_names;
mod proconio;
pub mod side_package;
pub mod site_crates;
pub mod stand_ins;

pub use graph::Graph;
pub use site_crates::SiteCrate;

use crate::text::source::Source;
use anyhow::Result;
use cargo_metadata::{Edition, Package, Target};
use flatten::{Cfg, Fixes, Flattener};
use graph::Dependency;
use project::{Site, Solution};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub source: Source,
    /// The name by which this crate knows each dependency that is pasted, and that one's index.
    pub dependencies: BTreeMap<String, usize>,
    /// The name by which this crate knows each dependency that the site provides.
    pub provided: BTreeMap<String, SiteCrate<'a>>,
    /// Whether `source` is only a [stand-in](stand_ins).
    pub is_placeholder: bool,
    /// Whether the `cfg`s that the crate's build script learns from this compiler were left out.
    pub lacks_answers: bool,
    /// The crate's exported macros whose callers differ in a feature that they test.
    pub disputed_macros: Vec<exported_macros::Dispute>,
    flattener: Flattener,
}

#[derive(Clone)]
pub struct Loader<'a> {
    pub root: &'a Path,
    pub graph: &'a Graph<'a>,
    pub site: &'a Site,
    /// The crates that the site provides. They are not loaded.
    pub provided: Vec<SiteCrate<'a>>,
    /// The crates of an old edition for which rustc is asked what to change.
    pub migrated: Vec<&'a Target>,
    /// Whether build scripts may describe this compiler.
    pub trusts_compiler: bool,
}

impl<'a> Loader<'a> {
    /// Loads the solution, and then every library that could be reached from it.
    pub fn load(&self, solution: Solution<'a>) -> Result<Vec<Crate<'a>>> {
        let mut crates = vec![self.load_one(solution.package, solution.target)?];
        let mut next = 0;
        while next < crates.len() {
            let mut named = crates[next].source.path_starts()?;
            named.extend(passed_names::find(&crates[next].source, &BTreeSet::new())?.into_values());
            for dependency in self.dependencies(crates[next].package, crates[next].target) {
                if let Some(copy) = self.copy_of(dependency.package) {
                    crates[next].provided.insert(dependency.name, copy.clone());
                } else if named.contains(&dependency.name) {
                    self.link(&mut crates, next, dependency)?;
                }
            }
            next += 1;
            if next == crates.len() {
                self.link_what_macros_name(&mut crates)?;
            }
        }
        exported_macros::settle(&mut crates)?;
        Ok(crates)
    }

    /// Makes `dependency` known to the crate at `user`, and loads it if it is new.
    fn link(
        &self,
        crates: &mut Vec<Crate<'a>>,
        user: usize,
        dependency: Dependency<'a>,
    ) -> Result<()> {
        let Dependency { name, package, target } = dependency;
        let known = crates.iter().position(|each| each.target.src_path == target.src_path);
        let index = known.unwrap_or(crates.len());
        if known.is_none() {
            crates.push(self.load_one(package, target)?);
        }
        crates[user].dependencies.insert(name, index);
        Ok(())
    }

    /// An exported macro may name a crate that only its caller depends on, or be given its name.
    fn link_what_macros_name(&self, crates: &mut Vec<Crate<'a>>) -> Result<()> {
        for user in 0..crates.len() {
            let mut unknown = self.dependencies(crates[user].package, crates[user].target);
            unknown.retain(|dependency| !crates[user].knows(&dependency.name));
            let mut passed = BTreeSet::new();
            if unknown.iter().any(|each| crates[user].source.text.contains(&each.name)) {
                passed = exported_macros::words_passed_by(crates, user)?;
            }
            for dependency in unknown {
                let mut is_named = passed.contains(&dependency.name);
                for library in reach(crates, user) {
                    is_named |= crates[library].expects_of_callers(&dependency.name)?;
                }
                if is_named {
                    self.link(crates, user, dependency)?;
                }
            }
        }
        Ok(())
    }

    fn copy_of(&self, package: &Package) -> Option<&SiteCrate<'a>> {
        self.provided.iter().find(|copy| copy.ours.id == package.id)
    }

    fn dependencies(&self, package: &'a Package, target: &Target) -> Vec<Dependency<'a>> {
        if is_solution(target) {
            self.graph.of_solution()
        } else {
            self.graph.dependencies(package)
        }
    }

    fn load_one(&self, package: &'a Package, target: &'a Target) -> Result<Crate<'a>> {
        let mut flattener = self.flattener(package, target);
        let stand_in = stand_ins::stand_in(package, target)?;
        let is_placeholder = stand_in.is_some();
        let lacks_answers =
            !is_placeholder && self.apply_build_script(package, target, &mut flattener)?;
        let source = stand_in.map_or_else(|| self.text(package, target, &mut flattener), Ok)?;
        let (dependencies, provided, disputed_macros) = Default::default();
        Ok(Crate {
            package,
            target,
            source,
            dependencies,
            provided,
            is_placeholder,
            lacks_answers,
            disputed_macros,
            flattener,
        })
    }

    /// The code of one crate, as one text of edition 2021 or later.
    fn text(
        &self,
        package: &'a Package,
        target: &Target,
        flattener: &mut Flattener,
    ) -> Result<Source> {
        let flatten = |flattener: &Flattener| {
            old_editions::modernise(
                flattener.flatten(target.src_path.as_std_path())?,
                target.edition,
            )
        };
        let mut source = memory::remembered(package, flattener, || flatten(flattener));
        if target.edition < Edition::E2021 && self.must_migrate(package, target, &source) {
            // Code that does not parse is likely of edition 2015, whose top names every crate.
            let named_in = source.or_else(|_| Source::read(target.src_path.as_std_path()))?;
            let mut named = self.dependencies(package, target);
            named.retain(|each| named_in.text.contains(&each.name));
            flattener.fixes = old_editions::fixes(self, target, flattener, &named)?;
            source = flatten(flattener);
        }
        let source = source?;
        let is_our_proconio = |other: &Dependency| {
            other.package.name.starts_with("proconio") && self.copy_of(other.package).is_none()
        };
        if self.dependencies(package, target).iter().any(is_our_proconio) {
            return proconio::expand(source);
        }
        Ok(source)
    }

    /// Old code that needs rustc's rewrites fails to compile without them, or even to parse. Only the
    /// time of a drop changes silently.
    fn must_migrate(
        &self,
        package: &Package,
        target: &Target,
        as_written: &Result<Source>,
    ) -> bool {
        let Ok(source) = as_written else { return true };
        self.migrated.contains(&target) || package.source.is_none() && source.text.contains("Drop")
    }

    fn flattener(&self, package: &Package, target: &Target) -> Flattener {
        // A site compiles the solution with no feature on.
        let mut features = BTreeSet::new();
        if !is_solution(target) {
            features.extend(self.graph.features(package).map(|name| format!("feature={name:?}")));
        }
        let (folder, version) =
            (package.manifest_path.parent().map(ToString::to_string), &package.version);
        let variables = [
            ("CARGO_MANIFEST_DIR", folder.unwrap_or_default()),
            ("CARGO_CRATE_NAME", target.name.replace('-', "_")),
            ("CARGO_BIN_NAME", target.name.clone()),
            ("CARGO_PKG_NAME", package.name.to_string()),
            ("CARGO_PKG_VERSION", version.to_string()),
            ("CARGO_PKG_VERSION_MAJOR", version.major.to_string()),
            ("CARGO_PKG_VERSION_MINOR", version.minor.to_string()),
            ("CARGO_PKG_VERSION_PATCH", version.patch.to_string()),
        ];
        let open = crate::rustc::conditions(self.site).filter_map(|each| each.split('=').next());
        Flattener {
            cfg: Cfg {
                set: features,
                open: open.map(str::to_owned).collect(),
                is_users_own: package.source.is_none(),
            },
            environment: variables.map(|(name, value)| (name.to_owned(), value)).into(),
            is_library: !is_solution(target),
            fixes: Fixes::new(),
        }
    }
}

/// Every other target that is loaded is a library.
fn is_solution(target: &Target) -> bool {
    target.is_bin() || target.is_example()
}

/// The indices of the crates that the one at `index` depends on, directly or not.
pub fn reach(crates: &[Crate], index: usize) -> BTreeSet<usize> {
    let (mut found, mut queue) = (BTreeSet::new(), vec![index]);
    while let Some(user) = queue.pop() {
        queue.extend(crates[user].dependencies.values().filter(|&&other| found.insert(other)));
    }
    found
}
