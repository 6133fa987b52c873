//! Loading a solution and the crates that it names, as cargo resolved them.

mod build_script;
mod flatten;
pub mod proc_macros;

use crate::text::source::Source;
use crate::text::tokens::for_each_level;
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Node, Package, Target};
use flatten::{Cfg, Flattener};
use std::collections::{BTreeMap, BTreeSet};
use workspace::Workspace;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub source: Source,
    /// The name by which this crate knows each dependency, and that one's index.
    pub dependencies: BTreeMap<String, usize>,
}

/// The solution first, then every library that could be reached from it.
pub fn load<'a>(workspace: &'a Workspace, solution: &'a Target) -> Result<Vec<Crate<'a>>> {
    let mut crates = vec![load_one(workspace, &workspace.package, solution)?];
    let mut next = 0;
    while next < crates.len() {
        let named = path_starts(&crates[next].source)?;
        for (name, package, target) in dependencies(workspace, &crates[next])? {
            if !named.contains(&name) {
                continue;
            }
            let known = crates.iter().position(|known| known.target.src_path == target.src_path);
            let index = known.unwrap_or(crates.len());
            if known.is_none() {
                crates.push(load_one(workspace, package, target)?);
            }
            crates[next].dependencies.insert(name, index);
        }
        next += 1;
    }
    Ok(crates)
}

/// The words that are used as a crate's name would be.
fn path_starts(source: &Source) -> Result<BTreeSet<String>> {
    let mut words = BTreeSet::new();
    for_each_level(source.tokens()?, &mut |tokens| {
        let is_start = |&at: &usize| {
            tokens.is(at + 1, "::")
                || tokens.is_word(at + 1, "as")
                || tokens.follows_word(at, "use")
                || tokens.follows_word(at, "crate")
        };
        words.extend((0..tokens.len()).filter(is_start).filter_map(|at| tokens.word(at)));
    });
    Ok(words)
}

fn node<'a>(workspace: &'a Workspace, package: &Package) -> Result<&'a Node> {
    let mut nodes = workspace.metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
    nodes
        .find(|node| node.id == package.id)
        .with_context(|| format!("cargo did not resolve `{}`", package.name))
}

fn dependencies<'a>(
    workspace: &'a Workspace,
    user: &Crate<'a>,
) -> Result<Vec<(String, &'a Package, &'a Target)>> {
    let library = |package: &'a Package| {
        package
            .targets
            .iter()
            .find(|target| target.is_lib() || target.is_rlib() || target.is_proc_macro())
    };
    let mut found = Vec::new();
    if user.target.is_bin() {
        found.extend(
            library(user.package).map(|target| (target.name.clone(), user.package, target)),
        );
    }
    for dependency in &node(workspace, user.package)?.deps {
        if dependency.dep_kinds.iter().any(|kind| kind.kind == DependencyKind::Normal) {
            let package = &workspace.metadata[&dependency.pkg];
            found.extend(library(package).map(|target| (dependency.name.clone(), package, target)));
        }
    }
    Ok(found)
}

fn load_one<'a>(
    workspace: &Workspace,
    package: &'a Package,
    target: &'a Target,
) -> Result<Crate<'a>> {
    let root = target.src_path.as_std_path();
    let source = if target.is_proc_macro() {
        proc_macros::placeholders(&Source::read(root)?)?
    } else {
        let features = node(workspace, package)?
            .features
            .iter()
            .map(|feature| format!("feature=\"{feature}\""));
        let folder = package.manifest_path.parent().map(ToString::to_string);
        let variables = [
            ("CARGO_MANIFEST_DIR", folder.unwrap_or_default()),
            ("CARGO_CRATE_NAME", target.name.replace('-', "_")),
            ("CARGO_PKG_NAME", package.name.to_string()),
            ("CARGO_PKG_VERSION", package.version.to_string()),
        ];
        let mut flattener = Flattener {
            cfg: Cfg { set: features.collect(), is_users_own: package.source.is_none() },
            environment: variables.map(|(name, value)| (name.to_owned(), value)).into(),
            is_library: !target.is_bin(),
        };
        build_script::apply(workspace, package, &mut flattener)?;
        proc_macros::expand(&flattener.flatten(root)?)?
    };
    Ok(Crate { package, target, source, dependencies: BTreeMap::new() })
}

/// The indices of the crates that the one at `index` depends on, directly or not.
pub fn reach(crates: &[Crate], index: usize) -> Vec<usize> {
    let direct = crates[index].dependencies.values();
    direct.flat_map(|&other| [vec![other], reach(crates, other)].concat()).collect()
}
