//! The package that is made for a file whose surroundings give cargo none to build.

use crate::manifest::package_name;
use crate::{Project, SidePackage, rebase_paths, replace_file};
use anyhow::Result;
use cargo_metadata::MetadataCommand;
use judge::process::Scratch;
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value, toml};

impl Project {
    /// A project for `files`. It has the crates of the `Cargo.toml` in `home`, or else only `std`.
    pub(crate) fn stand_in(
        home: Option<&Path>,
        files: &[PathBuf],
        command: &MetadataCommand,
    ) -> Result<Project> {
        let scratch = Scratch::new()?;
        let mut manifest = toml! { lib.path = "lib.rs" package = {} };
        let mut folder = scratch.path().to_owned();
        if let Some(home) = home {
            // This folder lasts, so the crates are built only once.
            folder = home.join("target");
            take_crates(home, files, &mut manifest)?;
        }
        let lock = home.map(|home| home.join("Cargo.lock"));
        let folder = SidePackage::write(&folder, manifest, lock.as_deref())?.folder;
        let sites = home.and_then(|home| fs::read(home.join("judges.toml")).ok());
        replace_file(&folder.join("judges.toml"), sites.unwrap_or_default())?;
        let project = Project::read(command.clone().current_dir(folder))?;
        Ok(Project { scratches: vec![scratch].into(), ..project })
    }
}

/// Gives `manifest` the dependencies of the package in `home`, or those libraries of the workspace
/// there that one of `files` names.
fn take_crates(home: &Path, files: &[PathBuf], manifest: &mut Table) -> Result<()> {
    let mut theirs: Table = judge::read_toml(&home.join("Cargo.toml"))?;
    if let Some(edition) = theirs.get("package").and_then(|package| package.get("edition")) {
        let edition = edition.clone();
        manifest["package"] = toml! { edition = edition }.into();
    }
    let texts: String = files.iter().flat_map(|file| judge::read_text(file)).collect();
    let members = theirs.get("workspace").and_then(|it| it.get("members")?.as_array());
    let mut libraries = Table::new();
    for member in members.into_iter().flatten().filter_map(Value::as_str) {
        let pattern = format!("{}/{member}", glob::Pattern::escape(&home.to_string_lossy()));
        for folder in glob::glob(&pattern)?.flatten().filter(|it| has_lib(it)) {
            let Some(name) = package_name(folder.join("Cargo.toml")) else { continue };
            if texts.contains(&(name.replace('-', "_") + "::")) {
                let path = folder.to_string_lossy().into_owned();
                libraries.insert(name, toml! { path = path }.into());
            }
        }
    }
    theirs.retain(|key, _| ["dependencies", "dev-dependencies", "patch", "profile"].contains(&key));
    theirs.entry("dependencies").or_insert(libraries.into());
    rebase_paths(&mut theirs, &home.to_string_lossy());
    manifest.extend(theirs);
    Ok(())
}

pub fn has_lib(package: &Path) -> bool {
    package.join("src").join("lib.rs").is_file()
}
