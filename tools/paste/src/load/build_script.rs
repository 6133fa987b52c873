//! Carrying what a dependency's build script decided, but not what it learnt of this compiler.

use super::cargo;
use super::flatten::Flattener;
use anyhow::{Context, Result, bail};
use cargo_metadata::{DependencyKind, Message, Package};
use std::path::Path;

const PROBING_CRATES: [&str; 4] = ["autocfg", "rustc_version", "rustversion", "version_check"];

/// Gives `flattener` the `cfg`s and variables of the build script of `package`. The `cfg`s of a
/// script that asks about the compiler are held back unless `trusts_compiler`: a crate then builds
/// as for the oldest Rust that it knows. Returns whether they were held back.
pub fn apply(
    root: &Path,
    package: &Package,
    flattener: &mut Flattener,
    trusts_compiler: bool,
) -> Result<bool> {
    let Some(target) = package.targets.iter().find(|target| target.is_custom_build()) else {
        return Ok(false);
    };
    let text = flattener.flatten(target.src_path.as_std_path()).unwrap_or_default().text;
    let mut helpers = package.dependencies.iter().filter(|each| each.kind == DependencyKind::Build);
    let is_held_back = !trusts_compiler
        && (text.contains("\"RUSTC\"")
            || helpers.any(|each| PROBING_CRATES.contains(&&*each.name)));
    let does_more = ["OUT_DIR", "rustc-link", "rustc-env"].iter().any(|sign| text.contains(sign));
    if is_held_back && !does_more && package.links.is_none() {
        return Ok(true);
    }

    let name = &package.name;
    let mut check = cargo::command(root, "check");
    check.args(["--message-format=json", "--lib", "--package", &package.id.repr]);
    let messages = cargo::messages(check).with_context(|| format!("cannot build `{name}`"))?;
    let script = messages.into_iter().find_map(|message| match message {
        Message::BuildScriptExecuted(script) if script.package_id == package.id => Some(script),
        _ => None,
    });
    let script = script.with_context(|| format!("cargo ran no build script for `{name}`"))?;
    if let Some(library) = script.linked_libs.first() {
        bail!("cannot paste `{name}`: its build script links the native library `{library}`");
    }
    if !is_held_back {
        flattener.cfg.set.extend(script.cfgs.iter().map(|cfg| cfg.replace(" = ", "=")));
    }
    flattener.environment.extend(script.env);
    flattener.environment.insert("OUT_DIR".to_owned(), script.out_dir.into());
    Ok(is_held_back)
}
