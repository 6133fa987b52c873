//! Programs that cargo does not know.

use crate::solution::Binary;
use crate::{Project, SIGNATURE};
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

impl Project {
    /// Makes a problem of each of `files` that is no target yet.
    pub(crate) fn adopt_all(&mut self, files: &[PathBuf]) -> Result<()> {
        let targets = self.metadata.workspace_packages().into_iter().flat_map(|it| &it.targets);
        let targets = targets.chain(self.binaries.iter().map(|binary| &binary.target));
        let known: HashSet<PathBuf> =
            targets.map(|target| target.src_path.clone().into()).collect();
        let mut new = files.iter().filter(|&file| !known.contains(file));
        new.try_for_each(|file| self.adopt(file, None, None))
    }

    /// The program in `file` counts as an example of the package around it, which gives it the lib
    /// and the dev-dependencies. Its name and its id come from the file unless they are given.
    pub(crate) fn adopt(
        &mut self,
        file: &Path,
        name: Option<&str>,
        id: Option<&str>,
    ) -> Result<()> {
        let Some(package) = self.package_around(file).or(self.root_package()) else {
            return Ok(());
        };
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name =
            name.unwrap_or(&stem).replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
        let is_taken = self.binaries.iter().any(|binary| binary.id == name);
        let id =
            id.map_or(if is_taken { format!("{stem}.rs") } else { name.clone() }, str::to_owned);
        let target = serde_json::from_value(serde_json::json!({
            "name": name,
            "kind": ["example"],
            "crate_types": ["bin"],
            "src_path": file.to_string_lossy(),
            "edition": package.edition,
        }))?;
        self.binaries.push(Binary { id, is_loose: true, ..Binary::new(self, package, target) });
        Ok(())
    }
}

/// The `.rs` files in `folder` itself, in order, without an editor's hidden ones.
pub fn rust_files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.sort();
    files
}

/// The files in `folder` that may be solutions. A paste and a build script are none.
pub fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let is_solution = |text: String| has_main(&text) && !text.contains(SIGNATURE);
    let mut files = rust_files_in(folder);
    files.retain(|file| {
        !file.ends_with("build.rs") && judge::read_text(file).is_ok_and(is_solution)
    });
    files
}

pub fn is_program(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
        && judge::read_text(file).is_ok_and(|text| has_main(&text))
}

fn has_main(text: &str) -> bool {
    text.lines().any(|line| line.contains("fn main") && !line.trim_start().starts_with("//"))
}
