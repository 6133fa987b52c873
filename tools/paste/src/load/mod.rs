//! Finding a solution's crates, and making one text of each.

mod build_script;
mod cargo;
mod exported_macros;
mod flatten;
mod graph;
mod old_editions;
pub mod passed_names;
mod proconio;
pub mod side_crates;
pub mod site_crates;
pub mod stand_ins;
mod unit;

pub use graph::Graph;
pub use site_crates::SiteCrate;
pub use unit::{PerUnit, Unit};

use crate::text::source::Source;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use flatten::{Cfg, Flattener};
use graph::Dependency;
use judge::Site;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub type Crates<'a> = PerUnit<Crate<'a>>;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub source: Source,
    /// The name by which this crate knows each dependency that is pasted.
    pub dependencies: BTreeMap<String, Unit>,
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
    /// Whether build scripts may describe this compiler.
    pub trusts_compiler: bool,
}

impl<'a> Loader<'a> {
    /// Loads the solution, and then every library that could be reached from it.
    pub fn load(&self) -> Result<Crates<'a>> {
        let solution = self.graph.solution;
        let mut crates = Crates::new(self.load_one(solution.package, solution.target)?);
        let mut done = 0;
        while let Some(user) = crates.units().nth(done) {
            let mut named = crates[user].source.path_starts()?;
            named.extend(passed_names::find(&crates, user)?.into_values());
            for dependency in self.dependencies(crates[user].package, crates[user].target) {
                if let Some(copy) = self.copy_of(dependency.package) {
                    crates[user].provided.insert(dependency.name, copy.clone());
                } else if named.contains(&dependency.name) {
                    self.link(&mut crates, user, dependency)?;
                }
            }
            done += 1;
            if done > crates.libraries.len() {
                self.link_what_macros_name(&mut crates)?;
            }
        }
        exported_macros::settle(&mut crates)?;
        Ok(crates)
    }

    /// Makes `dependency` known to `user`, and loads it if it is new.
    fn link(&self, crates: &mut Crates<'a>, user: Unit, dependency: Dependency<'a>) -> Result<()> {
        let Dependency { name, package, target } = dependency;
        let unit =
            match crates.units().find(|&unit| crates[unit].target.src_path == target.src_path) {
                Some(known) => known,
                None => crates.push(self.load_one(package, target)?),
            };
        crates[user].dependencies.insert(name, unit);
        Ok(())
    }

    /// An exported macro may name a crate that only its caller depends on, or be given its name.
    fn link_what_macros_name(&self, crates: &mut Crates<'a>) -> Result<()> {
        for user in crates.units() {
            let mut unknown = self.dependencies(crates[user].package, crates[user].target);
            unknown.retain(|dependency| !crates[user].knows(&dependency.name));
            let mut passed = BTreeSet::new();
            if unknown.iter().any(|each| crates[user].source.text.contains(&each.name)) {
                passed = passed_names::find(crates, user)?.into_values().collect();
            }
            for dependency in unknown {
                let mut is_named = passed.contains(&dependency.name);
                for library in crates.reach(user) {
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
        let source = stand_in.map_or_else(|| self.text(package, target, &flattener), Ok)?;
        Ok(Crate {
            package,
            target,
            source,
            dependencies: BTreeMap::new(),
            provided: BTreeMap::new(),
            is_placeholder,
            lacks_answers,
            disputed_macros: Vec::new(),
            flattener,
        })
    }

    /// The code of one crate, as one text of edition 2021 or later.
    fn text(&self, package: &'a Package, target: &Target, flattener: &Flattener) -> Result<Source> {
        let source = flattener.flatten(target.src_path.as_std_path());
        let source = old_editions::modernise(source, target.edition)?;
        let is_our_proconio = |other: &Dependency| {
            other.package.name.starts_with("proconio") && self.copy_of(other.package).is_none()
        };
        if self.dependencies(package, target).iter().any(is_our_proconio) {
            return proconio::expand(source);
        }
        Ok(source)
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
        }
    }
}

/// Every other target that is loaded is a library.
fn is_solution(target: &Target) -> bool {
    target.is_bin() || target.is_example()
}

impl Crates<'_> {
    /// The libraries that `unit` depends on, directly or not.
    pub fn reach(&self, unit: Unit) -> BTreeSet<Unit> {
        let (mut found, mut queue) = (BTreeSet::new(), vec![unit]);
        while let Some(user) = queue.pop() {
            queue.extend(self[user].dependencies.values().filter(|&&other| found.insert(other)));
        }
        found
    }

    /// The units that depend on `library`, directly or not.
    pub fn users(&self, library: Unit) -> impl Iterator<Item = Unit> {
        self.units().filter(move |&user| self.reach(user).contains(&library))
    }
}
