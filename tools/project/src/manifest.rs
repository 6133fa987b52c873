//! Reading a manifest, and using a part of it in another.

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
