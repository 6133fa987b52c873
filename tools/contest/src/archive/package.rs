//! Making the archive a package of the workspace.

use anyhow::{Context, Result};
use std::fs;
use toml_edit::{Array, DocumentMut, Item, value};
use workspace::{ARCHIVE, Workspace, replace_file};

/// Does whatever is not done yet, in an order that never leaves the workspace broken.
pub fn prepare(workspace: &Workspace) -> Result<()> {
    workspace.update_archive_manifest()?;
    share_test_modules(workspace)?;
    if workspace.archive().is_none() { enrol(workspace) } else { Ok(()) }
}

/// Lets `mod support;` mean the same in an archived test.
fn share_test_modules(workspace: &Workspace) -> Result<()> {
    for entry in fs::read_dir(workspace.root().join("tests")).into_iter().flatten().flatten() {
        let module = format!("tests/{}/mod.rs", entry.file_name().display());
        let stand_in = workspace.root().join(ARCHIVE).join(&module);
        if workspace.root().join(&module).is_file() && !stand_in.exists() {
            let path = format!("../../../{module}");
            replace_file(
                &stand_in,
                &format!("#[path = {path:?}]\nmod live;\n\npub use live::*;\n"),
            )?;
        }
    }
    Ok(())
}

/// As a member, the archive shares the lock file, the patches and the target folder, and the
/// aliases work inside it. Cargo builds only the package at the root unless it is told otherwise.
fn enrol(workspace: &Workspace) -> Result<()> {
    let path = &workspace.root().join("Cargo.toml");
    let package = workspace.root_package().context("Cargo.toml has no [package]")?;
    let mut manifest: DocumentMut = fs::read_to_string(path)?.parse()?;
    let members = manifest["workspace"]["members"].or_insert(value(Array::new()));
    let members = members.as_array_mut().context("`members` in Cargo.toml is not a list")?;
    let layout = members.get(0).map(|first| first.decor().clone()).unwrap_or_default();
    members.push(ARCHIVE);
    if let Some(last) = members.iter_mut().last() {
        *last.decor_mut() = layout;
    }
    // Archived solutions are compiled as the live ones are.
    let profiles = manifest.get_mut("profile").and_then(Item::as_table_like_mut);
    for (_, profile) in profiles.into_iter().flat_map(|profiles| profiles.iter_mut()) {
        let table = profile.as_table_like_mut().and_then(|profile| profile.get_mut("package"));
        let Some(packages) = table.and_then(Item::as_table_like_mut) else { continue };
        if let Some(mut own) = packages.get(&package.name).cloned() {
            if let Some(table) = own.as_table_mut() {
                table.decor_mut().clear();
            }
            packages.entry(ARCHIVE).or_insert(own);
        }
    }
    replace_file(path, &manifest.to_string())
}
