//! Calling the Rust compiler on one file.
//!
//! `diagnostics` reads the structured parts of rustc's answer: codes, spans and suggestions.
//! `english` is the only place that reads its sentences.

mod diagnostics;
pub mod english;

pub use diagnostics::*;

use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge::{Language, Site};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Output};
use std::{env, fs};

const FILE: &str = "main.rs";

/// How the site calls its compiler.
#[derive(Clone, Default)]
pub struct Setup {
    flags: Vec<String>,
    environment: BTreeMap<String, String>,
    /// The flags that give the site's crates.
    pub externs: Vec<OsString>,
}

impl Setup {
    /// A C paste takes only the site's `cfg`s, since other flags could ask for a newer processor.
    pub fn of(site: &Site, language: Language) -> Setup {
        let flags = match language {
            Language::Rust => site.rustc_flags.clone(),
            Language::C => conditions(site).map(|condition| format!("--cfg={condition}")).collect(),
        };
        Setup { flags, environment: site.environment.clone(), externs: Vec::new() }
    }

    /// Has `rustc` compile as on the site, and report no warnings but `lints`.
    pub fn apply(&self, rustc: &mut Command, edition: Edition, lints: &[&str]) {
        // Cargo sets these variables to describe this tool. No site has them.
        for (name, _) in env::vars_os() {
            let prefixes = ["CARGO_PKG_", "CARGO_MANIFEST_"];
            if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                rustc.env_remove(name);
            }
        }
        rustc.args(&self.flags).args(&self.externs).envs(&self.environment);
        rustc.args(["-Awarnings", "--edition", edition.as_str()]);
        rustc.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
    }
}

/// The `cfg`s that tell a solution that it is on `site`. A `-D` of the site's C compiler counts too.
pub fn conditions(site: &Site) -> impl Iterator<Item = &str> {
    let macros = values(&site.c_flags, "-D").filter_map(|value| value.split('=').next());
    macros.chain(values(&site.rustc_flags, "--cfg"))
}

/// The value of each `option` among `flags`. `--cfg a`, `--cfg=a` and `-Da` all give `a`.
fn values<'a>(flags: &'a [String], option: &'a str) -> impl Iterator<Item = &'a str> {
    flags.iter().enumerate().filter_map(move |(at, flag)| match flag.strip_prefix(option)? {
        "" => flags.get(at + 1).map(String::as_str),
        value => Some(value.trim_start_matches('=')),
    })
}

/// The compiler at `path`, or else the one that cargo uses.
pub fn compiler(path: Option<&Path>) -> Result<Command> {
    Ok(match path {
        Some(path) if path.components().count() > 1 => judge::command_for(path::absolute(path)?),
        Some(name) => judge::command_for(name),
        None => Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())),
    })
}

/// Saves `text` in `folder`, and returns a command that compiles it into that folder.
pub fn command(path: Option<&Path>, text: &str, folder: &Path) -> Result<Command> {
    let file = folder.join(FILE);
    fs::write(&file, text)?;
    let mut rustc = compiler(path)?;
    rustc.arg(file).arg("--out-dir").arg(folder);
    Ok(rustc)
}

pub fn output(mut command: Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run {}", command.get_program().display()))
}

pub fn diagnostics(mut rustc: Command) -> Result<Vec<Diagnostic>> {
    rustc.arg("--error-format=json");
    Ok(parse_diagnostics(&output(rustc)?.stderr))
}

/// A field of `rustc -vV`, such as `host` or `release`.
pub fn describe(path: Option<&Path>, field: &str) -> Result<String> {
    let mut rustc = compiler(path)?;
    rustc.arg("-vV");
    let text = String::from_utf8_lossy(&output(rustc)?.stdout).into_owned();
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(": "));
    Ok(value.with_context(|| format!("`rustc -vV` names no {field}"))?.to_owned())
}
