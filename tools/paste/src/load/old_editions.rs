//! Bringing a crate of edition 2015 or 2018 to 2021.

use super::cargo;
use super::flatten::Fixes;
use crate::rustc;
use crate::text::source::{Edit, Source};
use crate::text::tokens::for_each_level;
use anyhow::{Context, Result};
use cargo_metadata::{Edition, Message, Package, Target};
use proc_macro2::TokenTree;
use std::path::Path;

/// The paths of edition 2015 are left to the step that moves every path.
const LINTS: [&str; 3] = ["rust_2021_compatibility", "keyword_idents_2018", "anonymous_parameters"];

/// What `cargo fix --edition` would change. It takes a build of the crate, which few need.
pub fn fixes(root: &Path, package: &Package, target: &Target) -> Result<Fixes> {
    let mut check = cargo::command(root, "rustc");
    // With less than `-vv`, cargo repeats no warning of a published crate that is already built.
    check.args(["-vv", "--message-format=json", "--profile=check", "--package", &package.id.repr]);
    check.arg(if target.is_bin() { format!("--bin={}", target.name) } else { "--lib".to_owned() });
    check.arg("--").args(LINTS.map(|lint| format!("--force-warn={lint}")));
    check.args(["--cap-lints=warn", "-Awarnings"]);
    let mut fixes = Fixes::new();
    let name = &target.name;
    for message in cargo::messages(check).with_context(|| format!("cannot build `{name}`"))? {
        let Message::CompilerMessage(report) = message else { continue };
        if report.target.src_path != target.src_path {
            continue;
        }
        for (span, text) in rustc::fixes(&report.message, false) {
            let Ok(file) = root.join(&span.file_name).canonicalize() else { continue };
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
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in 0..tokens.len() {
            if tokens.is(at, "$") && tokens.is(at + 2, ":") && tokens.is_word(at + 3, "pat") {
                edits.push(Edit::replace(tokens.range(at + 3), "pat_param"));
            } else if tokens.is(at, "...")
                && matches!(tokens.0.get(at + 3), Some(TokenTree::Literal(_)))
            {
                edits.push(Edit::replace(tokens.range(at + 2), "="));
            }
        }
    });
    Ok(source.edited(edits))
}
