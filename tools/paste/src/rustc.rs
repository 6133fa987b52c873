//! Calling the Rust compiler on one file.

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{self, Path};
use std::process::{Command, Output};
use std::{env, fs, iter};
use workspace::{Language, Site};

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
    /// A C paste takes only the conditions, since other flags could ask for a newer processor.
    pub fn of(site: &Site, language: Language) -> Setup {
        let flags = match language {
            Language::Rust => site.rustc_flags.clone(),
            Language::C => conditions(site).map(|condition| format!("--cfg={condition}")).collect(),
        };
        Setup { flags, environment: site.environment.clone(), externs: Vec::new() }
    }

    pub fn apply(&self, rustc: &mut Command) {
        // These describe this tool, which cargo runs, and no site has them.
        for (name, _) in env::vars_os() {
            let prefixes = ["CARGO_PKG_", "CARGO_MANIFEST_"];
            if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                rustc.env_remove(name);
            }
        }
        rustc.args(&self.flags).args(&self.externs).envs(&self.environment);
    }
}

/// The `cfg`s that tell a solution that it is on `site`: those of either of its compilers.
pub fn conditions(site: &Site) -> impl Iterator<Item = &str> {
    let macros = values(&site.c_flags, "-D").filter_map(|value| value.split('=').next());
    macros.chain(values(&site.rustc_flags, "--cfg"))
}

/// What follows each `option`, in the same argument or in the next.
fn values<'a>(flags: &'a [String], option: &'a str) -> impl Iterator<Item = &'a str> {
    flags.iter().enumerate().filter_map(move |(at, flag)| match flag.strip_prefix(option)? {
        "" => flags.get(at + 1).map(String::as_str),
        value => Some(value.trim_start_matches('=')),
    })
}

/// The compiler at `path`, or else the one that cargo uses.
pub fn compiler(path: Option<&Path>) -> Result<Command> {
    Ok(match path {
        Some(path) if path.components().count() > 1 => Command::new(path::absolute(path)?),
        Some(name) => Command::new(name),
        None => Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())),
    })
}

/// Saves `text` in `folder`, and starts the command that compiles it into there.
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

pub fn parse_diagnostics(stderr: &[u8]) -> Vec<Diagnostic> {
    stderr
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice(line).ok())
        .collect()
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

pub fn is_from(diagnostic: &Diagnostic, lint: &str) -> bool {
    diagnostic.code.as_ref().is_some_and(|code| code.code == lint)
}

/// Whether `span` is in the text given to [`command`], and not in `std` or a site's crate.
pub fn is_in_file(span: &DiagnosticSpan) -> bool {
    Path::new(&span.file_name).ends_with(FILE)
}

/// `span` and the macro calls that led to it, innermost first, as far as they are in that text.
pub fn in_file(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    let callers = iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
    callers.filter(|span| is_in_file(span))
}

/// The replacements that `cargo fix` would make or, if `takes_doubtful`, any that rustc suggests.
pub fn fixes(
    diagnostic: &Diagnostic,
    takes_doubtful: bool,
) -> impl Iterator<Item = (&DiagnosticSpan, &str)> {
    let is_taken = move |span: &DiagnosticSpan| match span.suggestion_applicability {
        Some(Applicability::MachineApplicable) => true,
        Some(Applicability::MaybeIncorrect) => takes_doubtful,
        _ => false,
    };
    // Further suggestions are alternatives to the first.
    let first = diagnostic.children.iter().find(move |child| child.spans.iter().any(is_taken));
    let spans = first.into_iter().flat_map(|child| &child.spans);
    spans.filter_map(|span| Some((span, span.suggested_replacement.as_deref()?)))
}

/// A field of `rustc -vV`, such as `host` or `release`.
pub fn describe(path: Option<&Path>, field: &str) -> Result<String> {
    let mut rustc = compiler(path)?;
    rustc.arg("-vV");
    let text = String::from_utf8_lossy(&output(rustc)?.stdout).into_owned();
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(": "));
    Ok(value.with_context(|| format!("`rustc -vV` names no {field}"))?.to_owned())
}

pub fn host() -> Result<String> {
    describe(None, "host")
}
