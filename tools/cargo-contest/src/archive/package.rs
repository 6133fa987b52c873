//! Making the archive a package of the workspace.

use anyhow::{Context, Result};
use cargo_metadata::Package;
use project::{ARCHIVE, Project, replace_file};
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use toml_edit::{Array, DocumentMut, Item, value};

/// Does whatever is not done yet, in an order that never leaves the workspace broken.
pub fn prepare(project: &Project) -> Result<()> {
    let top = project.root_package().context("Cargo.toml has no [package]")?;
    let manifest = project.root().join(ARCHIVE).join("Cargo.toml");
    if !manifest.exists() {
        replace_file(&manifest, new_manifest(top))?;
    }
    share_test_modules(project)?;
    if project.archive().is_none() { enrol(top) } else { Ok(()) }
}

fn new_manifest(Package { version, edition, .. }: &Package) -> String {
    format!(
        r#"# Finished problems. `cargo archive` adds the crates that they need, and changes no entry.

[package]
name = "{ARCHIVE}"
version = "{version}"
edition = "{edition}"
publish = false

[[test]]
name = "samples"
path = "../tests/samples.rs"
harness = false
"#
    )
}

pub fn read_manifest(path: &Path) -> Result<DocumentMut> {
    let parse = || -> Result<DocumentMut> { Ok(fs::read_to_string(path)?.parse()?) };
    parse().with_context(|| format!("cannot read {}", path.display()))
}

/// Whether `file`, a path within a package, is in a module that active and archived tests share.
pub fn is_shared_test_module(project: &Project, file: &Path) -> bool {
    let parts: Vec<&OsStr> = file.iter().collect();
    let [tests, module, _, ..] = parts[..] else { return false };
    tests == "tests" && project.root().join(tests).join(module).join("mod.rs").is_file()
}

/// Lets `mod support;` mean the same in an archived test.
fn share_test_modules(project: &Project) -> Result<()> {
    for entry in fs::read_dir(project.root().join("tests")).into_iter().flatten().flatten() {
        let module = Path::new("tests").join(entry.file_name()).join("mod.rs");
        let stand_in = project.root().join(ARCHIVE).join(&module);
        if project.root().join(&module).is_file() && !stand_in.exists() {
            let path = format!("../../../tests/{}/mod.rs", entry.file_name().display());
            let text =
                format!("#[macro_use]\n#[path = {path:?}]\nmod shared;\n\npub use shared::*;\n");
            replace_file(&stand_in, text)?;
        }
    }
    Ok(())
}

/// As a member, the archive shares the lock file, the patches and the target folder, and the
/// aliases work inside it. Cargo builds only the package at the root unless it is told otherwise.
fn enrol(top: &Package) -> Result<()> {
    let path = top.manifest_path.as_std_path();
    let mut manifest = read_manifest(path)?;
    let members = manifest["workspace"]["members"].or_insert(value(Array::new()));
    let members = members.as_array_mut().context("`members` in Cargo.toml is not a list")?;
    let layout = members.get(0).map(|first| first.decor().clone()).unwrap_or_default();
    members.push(ARCHIVE);
    if let Some(last) = members.iter_mut().last() {
        *last.decor_mut() = layout;
    }
    // Archived solutions are compiled as the active ones are.
    let profiles = manifest.get_mut("profile").and_then(Item::as_table_like_mut);
    for (_, profile) in profiles.into_iter().flat_map(|profiles| profiles.iter_mut()) {
        let table = profile.as_table_like_mut().and_then(|profile| profile.get_mut("package"));
        let Some(packages) = table.and_then(Item::as_table_like_mut) else { continue };
        if let Some(mut own) = packages.get(&top.name).cloned() {
            if let Some(table) = own.as_table_mut() {
                table.decor_mut().clear();
            }
            packages.entry(ARCHIVE).or_insert(own);
        }
    }
    replace_file(path, manifest.to_string())
}
