//! Reading a manifest, and using a part of it in another.

use crate::Project;
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind, Package};
use std::path::Path;
use toml::{Table, Value};

pub fn package_name(manifest: impl AsRef<Path>) -> Option<String> {
    let manifest: Table = judge::read_toml(manifest.as_ref()).ok()?;
    Some(manifest.get("package")?.get("name")?.as_str()?.to_owned())
}

/// Makes each relative `path` in a manifest's `table` start from `folder`, for use in another.
pub fn rebase_paths(table: &mut Table, folder: &str) {
    for (key, value) in table {
        match value {
            Value::String(path) if key == "path" && Path::new(path).is_relative() => {
                *path = format!("{folder}/{path}");
            }
            Value::Table(table) => rebase_paths(table, folder),
            _ => {}
        }
    }
}

/// The keys that lead to the table in which a manifest lists `dependency`.
pub fn table_of(dependency: &Dependency) -> Vec<String> {
    let is_for_tests = dependency.kind == DependencyKind::Development;
    let kind = if is_for_tests { "dev-dependencies" } else { "dependencies" }.to_owned();
    match &dependency.target {
        Some(platform) => vec!["target".to_owned(), platform.to_string(), kind],
        None => vec![kind],
    }
}

/// The name under which a manifest lists `dependency`.
pub fn key_of(dependency: &Dependency) -> &str {
    dependency.rename.as_deref().unwrap_or(&dependency.name)
}

impl Project {
    /// The entry of a dependency of `package` for another manifest, with nothing left to inherit.
    /// A `path` stays as the user wrote it.
    pub fn entry_for(&self, package: &Package, dependency: &Dependency) -> Result<Table> {
        let own: Table = judge::read_toml(package.manifest_path.as_std_path())?;
        let top: Table = judge::read_toml(self.top_manifest().as_ref())?;
        let written = written_entry(&own, &top, dependency).and_then(Value::as_table);
        let mut entry = written.cloned().unwrap_or_default();
        entry.retain(|key, _| ["path", "git", "branch", "tag", "rev", "registry"].contains(&key));
        if let Some(path) = &dependency.path {
            entry.entry("path").or_insert(path.as_str().into());
        } else if !entry.contains_key("git") {
            entry.insert("version".to_owned(), dependency.req.to_string().into());
        }
        if dependency.rename.is_some() {
            entry.insert("package".to_owned(), dependency.name.clone().into());
        }
        if !dependency.features.is_empty() {
            entry.insert("features".to_owned(), dependency.features.clone().into());
        }
        if !dependency.uses_default_features {
            entry.insert("default-features".to_owned(), false.into());
        }
        Ok(entry)
    }
}

/// The entry that says where a dependency comes from, which may be in `[workspace.dependencies]`.
fn written_entry<'a>(own: &'a Table, top: &'a Table, dependency: &Dependency) -> Option<&'a Value> {
    let (kind, key) = (table_of(dependency).pop()?, key_of(dependency));
    let entry = match dependency.target {
        None => own.get(&kind)?.get(key)?,
        Some(_) => {
            own.get("target")?.as_table()?.values().find_map(|it| it.get(&kind)?.get(key))?
        }
    };
    match entry.get("workspace") {
        Some(_) => top.get("workspace")?.get("dependencies")?.get(key),
        None => Some(entry),
    }
}
