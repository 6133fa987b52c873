//! The manifest of the archive, which follows the one at the root.

use crate::{ARCHIVE, Workspace, replace_file};
use anyhow::Result;
use judge::read_toml;
use std::path::Path;
use toml::{Table, Value, toml};

const HEADING: &str = "\
# Finished problems. The tools copy new crates here from ../Cargo.toml, and remove none.

";
const SHARED_TABLES: [&str; 5] =
    ["dependencies", "dev-dependencies", "target", "features", "lints"];

impl Workspace {
    /// Creates the manifest or brings it up to date, and says whether it changed.
    pub fn update_archive_manifest(&self) -> Result<bool> {
        let path = self.root().join(ARCHIVE).join("Cargo.toml");
        let before: Table = read_toml(&path)?;
        let mut manifest = if before.is_empty() { self.new_manifest() } else { before.clone() };
        let mut live: Table = read_toml(&self.root().join("Cargo.toml"))?;
        live.retain(|key, _| SHARED_TABLES.contains(&key));
        rebase_paths(&mut live, "..");
        merge(&mut manifest, live, false);
        if manifest != before {
            replace_file(&path, &format!("{HEADING}{manifest}"))?;
        }
        Ok(manifest != before)
    }

    fn new_manifest(&self) -> Table {
        let package = self.root_package().expect("a fork has a root package");
        let (version, edition) = (package.version.to_string(), package.edition.as_str());
        let mut manifest = toml! {
            [package]
            name = ARCHIVE
            version = version
            edition = edition
            publish = false
            [[test]]
            name = "samples"
            path = "../tests/samples.rs"
            harness = false
        };
        if package.targets.iter().any(|target| target.is_lib()) {
            let lib = Table::from_iter([(package.name.to_string(), toml! { path = ".." }.into())]);
            manifest.insert("dependencies".to_owned(), lib.into());
        }
        manifest
    }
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

/// A crate that the live problems have dropped stays, because archived ones may use it.
fn merge(archived: &mut Table, live: Table, is_list_of_crates: bool) {
    for (key, value) in live {
        match (archived.get_mut(&key), value) {
            (Some(Value::Table(archived)), Value::Table(live)) if !is_list_of_crates => {
                merge(archived, live, key.ends_with("dependencies"));
            }
            (_, value) => drop(archived.insert(key, value)),
        }
    }
}
