//! The crates that the moving problems need, and their entries in the archive's manifest.
//!
//! The archive is a member of the workspace, so an entry that cargo cannot resolve would stop every
//! command. That is why the archive gets no crate that it does not need.

use super::package::read_manifest;
use super::plan::Plan;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::semver::{Comparator, Op, VersionReq};
use cargo_metadata::{Dependency, DependencyKind, Package};
use project::{
    ARCHIVE, Project, cargo_in, files_in, key_of, names_crate, rebase_paths, replace_file, table_of,
};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

pub struct Crates<'a> {
    plan: &'a Plan<'a>,
    /// The package that the problems leave.
    source: &'a Package,
    needed: Vec<&'a Dependency>,
}

impl<'a> Crates<'a> {
    /// Refuses a move after which `files` would lack a crate, or get another version of it.
    pub fn needed_by(plan: &'a Plan<'a>, files: &BTreeSet<PathBuf>) -> Result<Crates<'a>> {
        let (root, source) = (plan.project.root(), plan.chosen[0].package);
        let read = |file: &PathBuf| judge::read_text(file).unwrap_or_default();
        let is_rust = |file: &&PathBuf| file.extension().is_some_and(|extension| extension == "rs");
        let mut code: String = files.iter().filter(is_rust).map(read).collect();
        ensure!(
            !code.contains("\"OUT_DIR\""),
            "the code uses a build script, which does not move with it"
        );
        code += &read(&root.join("tests").join("samples.rs"));
        // A macro of the lib may name a crate that its caller must have.
        for file in files_in(&root.join("src")).iter().filter(is_rust) {
            if !file.starts_with(root.join("src").join("bin"))
                && read(file).contains("macro_export")
            {
                code += &read(file);
            }
        }
        let lib_names = lib_names(plan.project, source)?;
        let is_needed = |dependency: &&Dependency| {
            let name = dependency.rename.as_ref().or(lib_names.get(&dependency.name));
            let name = name.unwrap_or(&dependency.name).replace('-', "_");
            dependency.kind != DependencyKind::Build && names_crate(&code, &name)
        };
        let crates =
            Crates { plan, source, needed: source.dependencies.iter().filter(is_needed).collect() };
        let other =
            if plan.is_restoring { plan.project.root_package() } else { plan.project.archive() };
        if let Some(other) = other {
            crates.check_versions(other)?;
        }
        Ok(crates)
    }

    fn check_versions(&self, other: &Package) -> Result<()> {
        let manifest = self.plan.shown(&other.manifest_path);
        for own in self.needed.iter().filter(|own| own.name != *other.name) {
            let version = self.version_of(own);
            let is_same = |it: &&Dependency| {
                key_of(it) == key_of(own) && it.kind == own.kind && it.target == own.target
            };
            match other.dependencies.iter().find(is_same).map(|theirs| self.version_of(theirs)) {
                Some(theirs) if theirs != version => bail!(
                    "the code was written for {version}, but the problems of {manifest} have {theirs}; \
                     change that entry, or give one version a name of its own with `cargo add --rename`"
                ),
                None if self.plan.is_restoring => {
                    bail!("the code needs {version}, so add that to {manifest} first")
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Words such as "rand 0.9" that are equal where cargo would take the same crate.
    fn version_of(&self, dependency: &Dependency) -> String {
        let name = &dependency.name;
        match (&dependency.path, &dependency.source) {
            (Some(path), _) => format!("{name} at {}", self.plan.shown(path)),
            (None, Some(source)) if source.repr.starts_with("git+") => {
                format!("{name} from {}", source.repr)
            }
            _ => format!("{name} {}", series(&dependency.req)),
        }
    }

    /// Adds what the archive's manifest lacks, and changes nothing that it has.
    pub fn add_to_archive(&self) -> Result<()> {
        let path = self.plan.project.root().join(ARCHIVE).join("Cargo.toml");
        let top: Table = judge::read_toml(self.source.manifest_path.as_std_path())?;
        let mut manifest = read_manifest(&path)?;
        if self.source.targets.iter().any(|target| target.is_lib()) {
            let lib = Value::from(toml::toml! { path = ".." });
            add(&mut manifest, &["dependencies"], &self.source.name, &lib)?;
        }
        for dependency in &self.needed {
            let entry = self.entry_for(dependency)?;
            if add(&mut manifest, &table_of(dependency), key_of(dependency), &entry)?
                && let Some(folder) = &dependency.path
                && dependency.name != "judge"
            {
                crate::warn(&format!(
                    "{} now names the folder {}; if you move or remove that, change this file too",
                    self.plan.shown(&path),
                    self.plan.shown(folder)
                ));
            }
        }
        for (name, enabled) in &self.source.features {
            // The top package is the one that turns on the features of crates.
            let is_own = |feature: &&String| self.source.features.contains_key(*feature);
            let own: Vec<String> = enabled.iter().filter(is_own).cloned().collect();
            add(&mut manifest, &["features"], name, &own.into())?;
        }
        if !manifest.contains_key("lints") {
            for (tool, lints) in top.get("lints").and_then(Value::as_table).into_iter().flatten() {
                match lints {
                    Value::Table(lints) => {
                        for (lint, level) in lints {
                            add(&mut manifest, &["lints", tool], lint, level)?;
                        }
                    }
                    inherited => drop(add(&mut manifest, &["lints"], tool, inherited)?),
                }
            }
        }
        replace_file(&path, manifest.to_string())
    }

    fn entry_for(&self, dependency: &Dependency) -> Result<Value> {
        let mut entry = self.plan.project.entry_for(self.source, dependency)?;
        rebase_paths(&mut entry, "..");
        if let Some(version) = entry.get_mut("version") {
            *version = series(&dependency.req).into();
        }
        match entry.get("version") {
            Some(version) if entry.len() == 1 => Ok(version.clone()),
            _ => Ok(entry.into()),
        }
    }
}

fn lib_names(project: &Project, package: &Package) -> Result<BTreeMap<String, String>> {
    // Unlike `cargo metadata`, this downloads nothing for the tools or for other platforms.
    let mut cargo = cargo_in(project.root(), "tree");
    cargo.args(["--quiet", "--color=never", "--depth=1", "--edges=normal,dev", "--prefix=none"]);
    cargo.args(["--format={lib} {p}", "--package", &package.id.repr]);
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    let mut names = BTreeMap::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let mut words = line.split(' ');
        if let (Some(lib), Some(package)) = (words.next(), words.next()) {
            names.insert(package.to_owned(), lib.to_owned());
        }
    }
    Ok(names)
}

/// The versions that cargo counts as compatible with `required`, such as `0.8` for `=0.8.5`. A
/// workspace has only one of them, so a narrower entry would fight a later pin at the top.
fn series(required: &VersionReq) -> String {
    match &required.comparators[..] {
        [Comparator { op: Op::Caret | Op::Exact | Op::Tilde, major, minor, pre, .. }]
            if pre.is_empty() && (*major, minor.unwrap_or(0)) != (0, 0) =>
        {
            if *major == 0 {
                format!("0.{}", minor.unwrap_or(0))
            } else {
                major.to_string()
            }
        }
        _ => required.to_string(),
    }
}

/// Adds `key` to the table at `path` unless it is there, and says whether it did.
fn add(
    manifest: &mut DocumentMut,
    path: &[impl AsRef<str>],
    key: &str,
    value: &Value,
) -> Result<bool> {
    let mut item = manifest.as_item_mut();
    for name in path {
        let mut table = toml_edit::Table::new();
        table.set_implicit(true);
        item = item[name.as_ref()].or_insert(table.into());
    }
    if item.get(key).is_some() {
        return Ok(false);
    }
    item[key] = Item::Value(value.to_string().parse()?);
    Ok(true)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pin_is_widened_to_its_series() {
        let required = ["=0.8.5", "0.8", "~1.2.3", "2.1", "0.0.3", "1.0.0-rc.1", ">=1, <3", "*"];
        let series = ["0.8", "0.8", "1", "2", "^0.0.3", "^1.0.0-rc.1", ">=1, <3", "*"];
        assert_eq!(required.map(|text| super::series(&text.parse().unwrap())), series);
    }
}
