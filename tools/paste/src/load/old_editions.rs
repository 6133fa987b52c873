//! Bringing a crate of edition 2015 or 2018 to 2021.

use super::Loader;
use super::cargo::{self, Libraries};
use super::flatten::{Fixes, Flattener};
use super::graph::Dependency;
use crate::refusal::Rejected;
use crate::rustc;
use crate::text::source::{Edit, Source};
use crate::text::tokens::for_each_token;
use anyhow::{Result, bail};
use cargo_metadata::{Edition, Target};
use judge::process::Scratch;
use proc_macro2::TokenTree;
use project::Messages;
use std::fs;

/// The paths of edition 2015 are left to the step that moves every path.
const LINTS: [&str; 3] = ["rust_2021_compatibility", "keyword_idents", "anonymous_parameters"];

/// What `cargo fix --edition` would change in `target`. rustc is asked directly, because cargo would
/// build more than the `named` dependencies, and does not know a loose file.
pub fn fixes(
    loader: &Loader,
    target: &Target,
    flattener: &Flattener,
    named: &[Dependency],
) -> Result<Fixes> {
    let folder = Scratch::new()?;
    let mut lint = rustc::compiler(None)?;
    lint.arg(&target.src_path).arg("--out-dir").arg(folder.path()).envs(&flattener.environment);
    lint.args(["--crate-name=old", "--crate-type=lib", "--emit=metadata", "--cap-lints=allow"]);
    lint.args(["--edition", target.edition.as_str()]);
    lint.args(LINTS.map(|lint| format!("--force-warn={lint}")));
    let settings = flattener.cfg.set.iter().map(String::as_str);
    lint.args(settings.chain(rustc::conditions(loader.site)).map(|it| format!("--cfg={it}")));
    if !named.is_empty() {
        let mut check = cargo::command(loader.root, "check");
        check.args([cargo::JSON, "--lib"]);
        let messages = Messages::of(check.args(named.iter().map(|it| cargo::select(it.package))))?;
        if !messages.is_success {
            let errors = cargo::errors(&messages);
            bail!(Rejected(format!("cannot build what `{}` depends on: {errors}", target.name)));
        }
        let libraries = Libraries::of(messages);
        lint.args(libraries.search_flags());
        for Dependency { name, target, .. } in named {
            let flags = libraries.extern_flags(name, |it| it.target.src_path == target.src_path);
            lint.args(flags.unwrap_or_default());
        }
    }
    let mut fixes = Fixes::new();
    // An error is left to the later steps, which report it with its line.
    for diagnostic in rustc::diagnostics(lint)?.iter().filter(|each| !rustc::is_error(each)) {
        for (span, text) in rustc::fixes(diagnostic, false) {
            let Ok(file) = fs::canonicalize(&span.file_name) else { continue };
            let place = (span.byte_start as usize, span.byte_end as usize);
            fixes.entry(file).or_default().insert(place, text.to_owned());
        }
    }
    Ok(fixes)
}

/// Respells the tokens that edition 2021 reads otherwise, which is all that most crates need.
pub fn modernise(source: Source, edition: Edition) -> Result<Source> {
    if edition >= Edition::E2021 {
        return Ok(source);
    }
    let mut edits = Vec::new();
    for_each_token(source.tokens()?, |tokens, at| {
        if tokens.is(at, "$") && tokens.is(at + 2, ":") && tokens.is_word(at + 3, "pat") {
            edits.push(Edit::replace(tokens.range(at + 3), "pat_param"));
        } else if tokens.is(at, "...")
            && matches!(tokens.0.get(at + 3), Some(TokenTree::Literal(_)))
        {
            edits.push(Edit::replace(tokens.range(at + 2), "="));
        }
    });
    Ok(source.edited(edits))
}
