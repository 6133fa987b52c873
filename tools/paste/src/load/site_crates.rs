//! The crates that a site provides: which of them can take the place of ours, and building them.

use super::graph::{Graph, library_of};
use super::side_crates::SideCrates;
use crate::rustc;
use anyhow::{Context, Result};
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Artifact, Package};
use judge::Site;
use project::{Messages, Progress, Project};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use toml::{Table, toml};

/// A crate of ours, and the site's copy of it.
#[derive(Clone)]
pub struct SiteCrate<'a> {
    pub ours: &'a Package,
    pub version: Version,
    features: Vec<&'a str>,
}

impl fmt::Display for SiteCrate<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.ours.name, self.version)
    }
}

/// The copy of `ours` in the site's list, if it has an entry that gives a version.
fn copy_of<'a>(ours: &'a Package, site: &'a Site) -> Option<SiteCrate<'a>> {
    let listed = site.listed_crates().find(|listed| listed.name == *ours.name)?;
    Some(SiteCrate { ours, version: listed.version.parse().ok()?, features: listed.features })
}

impl<'a> SiteCrate<'a> {
    /// Whether cargo would take one of the two versions in place of the other.
    pub fn is_compatible(&self) -> bool {
        let (theirs, ours) = (&self.version, &self.ours.version);
        let range = VersionReq::parse(&theirs.min(ours).to_string());
        range.is_ok_and(|range| range.matches(theirs.max(ours)))
    }

    pub fn is_procedural(&self) -> bool {
        library_of(self.ours).is_some_and(|lib| lib.is_proc_macro())
    }

    /// The name by which code on the site knows this crate.
    pub fn crate_name(&self) -> String {
        library_of(self.ours).map_or(&*self.ours.name, |lib| &lib.name).replace('-', "_")
    }

    /// The copies worth trying. The user's own code may well build with another major version, but
    /// other people's crates get only the one that they ask for. A patched crate is the user's.
    pub fn candidates(graph: &Graph<'a>, site: &'a Site) -> Vec<SiteCrate<'a>> {
        let own = graph.packages().filter(|package| package.source.is_none());
        let direct = own.flat_map(|user| graph.dependencies(user)).chain(graph.of_solution());
        let direct: BTreeSet<_> = direct.map(|each| &each.package.id).collect();
        let mut found = Vec::from_iter(graph.packages().filter_map(|ours| copy_of(ours, site)));
        found.retain(|copy| copy.ours.source.as_ref().is_some_and(|source| source.is_crates_io()));
        found.retain(|copy| copy.is_compatible() || direct.contains(&copy.ours.id));
        found.sort_by_key(|copy| (&copy.ours.name, !copy.is_compatible()));
        found.dedup_by_key(|copy| &copy.ours.name);
        found
    }
}

/// Builds `crates` at the site's versions. Returns the flags that give them to `compiler`.
pub fn build(
    project: &Project,
    site: &Site,
    crates: &[SiteCrate],
    compiler: Option<&Path>,
) -> Result<Vec<OsString>> {
    if crates.is_empty() {
        return Ok(Vec::new());
    }
    let _progress = Progress::start(format!("building {}'s crates", site.name));
    let mut dependencies = Table::new();
    for SiteCrate { ours, version, features } in crates.iter().cloned() {
        let version = format!("={version}");
        dependencies
            .insert(ours.name.to_string(), toml! { version = version features = features }.into());
    }
    // The whole list is there so that a change of any version gives a new lock file.
    let pins = site.crates.clone();
    let keys = toml! {
        dependencies = dependencies
        package.metadata.pins = pins
        profile.paste = { opt-level = 3, lto = false, panic = "unwind" }
    };
    let (package, host) =
        (SideCrates::new(project, keys, None)?, rustc::describe(compiler, "host")?);
    let mark = package.package.folder.join("pinned");
    if !mark.exists() {
        pin(&package, site, &host)?;
        project::replace_file(&mark, "")?;
    }
    let libraries = package.build(&host, compiler)?;

    let mut flags = BTreeSet::from_iter(libraries.search_flags());
    for copy in crates {
        let name = copy.crate_name();
        let is_copy = |built: &Artifact| {
            built.target.name == name
                && built.package_id.repr.ends_with(&format!("@{}", copy.version))
        };
        let found = libraries.extern_flags(&name, is_copy);
        flags.extend(found.with_context(|| format!("cargo did not build {copy}"))?);
    }
    Ok(Vec::from_iter(flags))
}

/// Holds indirect dependencies to the site's versions too. For example, `num` brings `num-bigint`.
fn pin(package: &SideCrates, site: &Site, host: &str) -> Result<()> {
    let mut fetch = package.cargo("generate-lockfile");
    // With no network, our own copies can still be inlined, so the wait is kept short.
    fetch.envs([("CARGO_NET_RETRY", "1"), ("CARGO_HTTP_TIMEOUT", "10")]);
    Messages::of(&mut fetch)?;
    let mut updates = Vec::new();
    for resolved in package.packages(host)? {
        if let Some(copy) = copy_of(&resolved, site)
            && copy.version != resolved.version
            && copy.is_compatible()
        {
            let mut update = package.cargo("update");
            update.args([&resolved.id.repr, "--precise", &copy.version.to_string()]);
            updates.push(update);
        }
    }
    // One crate may refuse to move until another has moved, so the loop ends when none can move.
    while let Some(done) = updates.iter_mut().position(|update| Messages::of(update).is_ok()) {
        updates.remove(done);
    }
    Ok(())
}
