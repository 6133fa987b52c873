//! Carrying what a dependency's build script decided.

use super::flatten::Flattener;
use anyhow::{Result, bail};
use cargo_metadata::{Message, Package};
use workspace::{Workspace, messages};

/// Has cargo run the build script of `package`, and gives `flattener` its `cfg`s and variables.
pub fn apply(workspace: &Workspace, package: &Package, flattener: &mut Flattener) -> Result<()> {
    if !package.targets.iter().any(|target| target.is_custom_build()) {
        return Ok(());
    }
    let mut cargo = workspace.cargo("check");
    cargo.arg("--lib");
    let script = messages(cargo)?.into_iter().find_map(|message| match message {
        Message::BuildScriptExecuted(script) if script.package_id == package.id => Some(script),
        _ => None,
    });
    let name = &package.name;
    let Some(script) = script else { bail!("the build script of `{name}` failed") };
    if let Some(library) = script.linked_libs.first() {
        bail!("cannot paste `{name}`: its build script links the native library `{library}`");
    }
    flattener.cfg.set.extend(script.cfgs.iter().map(|cfg| cfg.replace(" = ", "=")));
    flattener.environment.extend(script.env);
    flattener.environment.insert("OUT_DIR".to_owned(), script.out_dir.into());
    Ok(())
}
