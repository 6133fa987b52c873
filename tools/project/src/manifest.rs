//! Using a part of one manifest in another.

use std::path::Path;
use toml::{Table, Value};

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
