//! The crates that a site provides: which of them can take the place of ours, and building them.

use super::cargo;
use super::graph::{Graph, library_of};
use anyhow::{Context, Result};
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Message, MetadataCommand, Package};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fmt, fs};
use workspace::{Progress, Site, Workspace};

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

/// Whether cargo would take one for the other.
fn are_compatible(first: &Version, second: &Version) -> bool {
    VersionReq::parse(&first.min(second).to_string())
        .is_ok_and(|range| range.matches(first.max(second)))
}

/// The site's copy of the crate `name`, if its version is known, with its features.
fn entry<'a>(site: &'a Site, name: &str) -> Option<(Version, Vec<&'a str>)> {
    site.crates.iter().find_map(|entry| {
        let mut words = entry.split_whitespace();
        words.next().filter(|&first| first == name)?;
        Some((words.next()?.parse().ok()?, words.collect()))
    })
}

impl<'a> SiteCrate<'a> {
    pub fn is_compatible(&self) -> bool {
        are_compatible(&self.version, &self.ours.version)
    }

    pub fn is_procedural(&self) -> bool {
        library_of(self.ours).is_some_and(|lib| lib.is_proc_macro())
    }

    /// What code on the site calls it.
    pub fn crate_name(&self) -> String {
        library_of(self.ours).map_or(&*self.ours.name, |lib| &lib.name).replace('-', "_")
    }

    /// The copies worth trying. The user's own code may well build with another major version, but
    /// other people's crates get only the one that they ask for. A patched crate is the user's.
    pub fn candidates(graph: &Graph<'a>, site: &'a Site) -> Vec<SiteCrate<'a>> {
        let own = graph.packages().filter(|package| package.source.is_none());
        let direct: BTreeSet<_> =
            own.flat_map(|user| graph.dependencies(user)).map(|each| &each.package.id).collect();
        let published = graph
            .packages()
            .filter(|package| package.source.as_ref().is_some_and(|source| source.is_crates_io()));
        let mut found: Vec<SiteCrate> = published
            .filter_map(|ours| {
                entry(site, &ours.name).map(|(version, features)| SiteCrate {
                    ours,
                    version,
                    features,
                })
            })
            .filter(|copy| copy.is_compatible() || direct.contains(&copy.ours.id))
            .collect();
        found.sort_by_key(|copy| (&copy.ours.name, !copy.is_compatible()));
        found.dedup_by_key(|copy| &copy.ours.name);
        found
    }
}

/// Builds `crates` at the site's versions, in a package of their own that stays in the target
/// folder. Returns the flags that give them to `compiler`.
pub fn build(
    workspace: &Workspace,
    site: &Site,
    crates: &[SiteCrate],
    compiler: Option<&Path>,
) -> Result<Vec<OsString>> {
    if crates.is_empty() {
        return Ok(Vec::new());
    }
    let _progress = Progress::start(format!("building {}'s crates", site.name));
    let lines: BTreeSet<String> = crates
        .iter()
        .map(|SiteCrate { ours, version, features }| {
            format!("{} = {{ version = \"={version}\", features = {features:?} }}\n", ours.name)
        })
        .collect();
    let mut hasher = DefaultHasher::new();
    (&lines, &site.crates).hash(&mut hasher);
    let home = workspace.metadata.target_directory.as_std_path().join("site-crates");
    let folder = home.join(format!("{:016x}", hasher.finish()));
    if !folder.join("pinned").exists() {
        fs::create_dir_all(&folder)?;
        let head = "[workspace]\n[package]\nname = \"site\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n[dependencies]\n";
        fs::write(folder.join("Cargo.toml"), head.to_owned() + &String::from_iter(lines))?;
        fs::write(folder.join("lib.rs"), "")?;
        pin(&folder, site)?;
        fs::write(folder.join("pinned"), "")?;
    }

    let mut build = cargo::command(&folder, "build");
    build.args(["--message-format=json", "--release", "--target-dir"]).arg(home.join("built"));
    if compiler.is_some() {
        build.env("RUSTC", crate::rustc::compiler(compiler)?.get_program());
    }
    let messages = cargo::messages(build)?;
    let mut flags = BTreeSet::new();
    for copy in crates {
        let name = copy.crate_name();
        let file = messages.iter().find_map(|message| match message {
            Message::CompilerArtifact(built)
                if built.target.name == name
                    && built.package_id.repr.ends_with(&format!("@{}", copy.version)) =>
            {
                built.filenames.first()
            }
            _ => None,
        });
        let file = file.with_context(|| format!("cargo did not build {copy}"))?;
        flags.insert(format!("--extern={name}={file}"));
        flags.insert(format!("-Ldependency={}", file.with_file_name("")));
    }
    flags.insert(format!("-Ldependency={}", home.join("built/release/deps").display()));
    Ok(flags.into_iter().map(OsString::from).collect())
}

/// Holds the crates that come in through others, as `num-bigint` does through `num`, to the site's
/// versions too.
fn pin(folder: &Path, site: &Site) -> Result<()> {
    let mut fetch = cargo::command(folder, "generate-lockfile");
    // With no network, ours can still be inlined, so do not wait long for it.
    fetch.envs([("CARGO_NET_RETRY", "1"), ("CARGO_HTTP_TIMEOUT", "10")]);
    cargo::messages(fetch)?;
    let host = ["--filter-platform".to_owned(), crate::rustc::host()?];
    let resolved = MetadataCommand::new().current_dir(folder).other_options(host).exec()?.packages;
    let mut newer: Vec<(&Package, Version)> = resolved
        .iter()
        .filter_map(|package| Some((package, entry(site, &package.name)?.0)))
        .filter(|(package, version)| {
            *version != package.version && are_compatible(version, &package.version)
        })
        .collect();
    // One may be held up by another that has yet to go down. Any that stays is as cargo needs it.
    loop {
        let before = newer.len();
        newer.retain(|(package, version)| {
            let mut update = cargo::command(folder, "update");
            update.args([&package.id.repr, "--precise", &version.to_string()]);
            cargo::messages(update).is_err()
        });
        if newer.len() == before {
            return Ok(());
        }
    }
}
