//! Carrying what a build script decided, but not what it learnt of this compiler.

use super::flatten::Flattener;
use super::graph::library_of;
use super::{Loader, cargo};
use crate::refusal::Rejected;
use crate::text::source::Source;
use crate::text::tokens::{for_each_token, is_outside_name, string_value, words};
use anyhow::{Result, bail};
use cargo_metadata::{BuildScript, DependencyKind, Package, Target};
use project::Messages;
use std::collections::BTreeSet;
use std::path::Path;

const PROBING_CRATES: [&str; 4] = ["autocfg", "rustc_version", "rustversion", "version_check"];

impl Loader<'_> {
    /// Gives `flattener` the `cfg`s and variables of the build script of `package`. The `cfg`s of a
    /// script that asks about the compiler are held back unless the compiler is trusted: a crate then
    /// builds as for the oldest Rust that it knows. Returns whether they were held back.
    pub(super) fn apply_build_script(
        &self,
        package: &Package,
        target: &Target,
        flattener: &mut Flattener,
    ) -> Result<bool> {
        let Some(script) = package.targets.iter().find(|each| each.is_custom_build()) else {
            return Ok(false);
        };
        let text = flattener.flatten(script.src_path.as_std_path()).unwrap_or_default().text;
        // The script of a solution's package may have another job, such as rewriting the user's files.
        if package.id == self.graph.solution.package.id {
            let code = flattener.flatten(target.src_path.as_std_path())?;
            let asked_for = open_names(&code)?;
            let mut offered = text.split(is_outside_name);
            if !asked_for.contains("OUT_DIR") && !offered.any(|word| asked_for.contains(word)) {
                return Ok(false);
            }
        }
        let mut helpers = package.dependencies.iter().filter(|it| it.kind == DependencyKind::Build);
        let is_held_back = !self.trusts_compiler
            && (text.contains("\"RUSTC\"")
                || helpers.any(|each| PROBING_CRATES.contains(&&*each.name)));
        let does_more = ["OUT_DIR", "rustc-link", "rustc-env"].iter().any(|it| text.contains(it));
        if is_held_back && !does_more && package.links.is_none() {
            return Ok(true);
        }

        let script = run(self.root, package)?;
        if let Some(library) = script.linked_libs.first() {
            bail!(Rejected(format!(
                "cannot paste `{}`: its build script links the native library `{library}`",
                package.name
            )));
        }
        if !is_held_back {
            flattener.cfg.set.extend(script.cfgs.iter().map(|cfg| cfg.replace(" = ", "=")));
        }
        flattener.environment.extend(script.env);
        flattener.environment.insert("OUT_DIR".to_owned(), script.out_dir.into());
        Ok(is_held_back)
    }
}

/// The names of the `cfg`s and variables that flattening has left in `code`.
fn open_names(code: &Source) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_token(code.tokens()?, |tokens, at| {
        let Some(inside) = tokens.macro_arguments(at).or(tokens.group(at + 1)) else {
            return;
        };
        if tokens.is_any_word(at, &["cfg", "cfg_attr"]) {
            names.extend(words(inside.stream()));
        } else if tokens.is_any_word(at, &["env", "option_env"]) {
            names.extend(inside.stream().into_iter().find_map(|it| string_value(&it)));
        }
    });
    names.retain(|name| !["all", "any", "not", "feature"].contains(&name.as_str()));
    Ok(names)
}

/// Cargo runs a script only on its way to a target. Whether that target compiles does not matter.
fn run(root: &Path, package: &Package) -> Result<BuildScript> {
    let mut check = cargo::command(root, "check");
    check.args([cargo::JSON, &cargo::select(package)]);
    check.arg(if library_of(package).is_some() { "--lib" } else { "--all-targets" });
    let messages = Messages::of(&mut check)?;
    match messages.scripts.iter().find(|script| script.package_id == package.id) {
        Some(script) => Ok(script.clone()),
        None => bail!(Rejected(format!(
            "cannot build `{}`: {}",
            package.name,
            cargo::errors(&messages)
        ))),
    }
}
