//! A package that the tools write for their own use. It is a workspace of its own.

use crate::replace_file;
use anyhow::Result;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use toml::{Table, toml};

pub struct SidePackage {
    pub folder: PathBuf,
}

impl SidePackage {
    /// Writes a package with these `keys` under `target_folder`, beside an empty `lib.rs`. Equal
    /// keys give the same folder, so cargo builds it once. Its versions start from those of `lock`.
    pub fn write(target_folder: &Path, keys: Table, lock: Option<&Path>) -> Result<SidePackage> {
        let mut manifest = toml! {
            package = { name = "side", version = "0.0.0", edition = "2021" }
            [workspace]
        };
        judge::merge_tables(&mut manifest, keys);
        let manifest = manifest.to_string();
        // Each cargo gets its own folder, because an old cargo cannot read a new lock file.
        let name = digest((&manifest, std::env::var_os("CARGO")));
        let folder = target_folder.join("contest").join("packages").join(name);
        replace_file(&folder.join("Cargo.toml"), manifest)?;
        replace_file(&folder.join("lib.rs"), "")?;
        // Cargo adapts its copy, so a second one tells whether the original has changed.
        let (copy, original) = (folder.join("Cargo.lock"), folder.join("original.lock"));
        if let Some(Ok(lock)) = lock.map(fs::read)
            && fs::read(&original).ok().as_ref() != Some(&lock)
        {
            replace_file(&copy, &lock)?;
            replace_file(&original, &lock)?;
        }
        Ok(SidePackage { folder })
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }
}

/// A short name that stands for `value`.
pub(crate) fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
