//! Finding what this compiler takes and the site's older one does not.

use crate::merge::Bundle;
use crate::refusal::Rejected;
use crate::rustc;
use crate::text::tokens::range_of;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use judge::process::Scratch;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::{self, JoinHandle};
use syn::visit::{self, Visit};
use workspace::Site;

const CLIPPY: &str = "clippy-driver";
const LINT: &str = rustc::lints::INCOMPATIBLE_MSRV;

/// A question to clippy, which works on it while the paste compiles.
pub struct Age {
    minor: u32,
    /// It gives `None` if clippy is missing.
    clippy: JoinHandle<Option<Vec<Diagnostic>>>,
    _folder: Scratch,
}

impl Age {
    /// `None` if the site's version is not known, or `compiler` is no newer.
    pub fn ask(bundle: &Bundle, site: &Site, compiler: Option<&Path>) -> Result<Option<Age>> {
        // A paste for a Rust that is too old for the lib has a warning already.
        let version = site.rust_version().filter(|_| !site.is_too_old());
        let Some((1, minor)) = version else { return Ok(None) };
        let release = rustc::describe(compiler, "release")?;
        let own: Option<u32> = release.split('.').nth(1).and_then(|own| own.parse().ok());
        if own.is_some_and(|own| own <= minor) {
            return Ok(None);
        }
        let folder = Scratch::new()?;
        fs::write(folder.path().join("clippy.toml"), format!("msrv = \"1.{minor}\"\n"))?;
        let mut clippy =
            rustc::command(Some(CLIPPY.as_ref()), &bundle.join().source.text, folder.path())?;
        bundle.setup.apply(&mut clippy);
        clippy.env("CLIPPY_CONF_DIR", folder.path());
        clippy.args(["--emit=metadata", "--edition", bundle.edition.as_str(), "--cap-lints=allow"]);
        clippy.args(["-Aclippy::all", "--force-warn", LINT]);
        let clippy = thread::spawn(|| {
            // Under rustup the program exists even if the component does not.
            Command::new(CLIPPY)
                .arg("--version")
                .output()
                .ok()
                .filter(|run| run.status.success())?;
            rustc::diagnostics(clippy).ok()
        });
        Ok(Some(Age { minor, clippy, _folder: folder }))
    }

    /// Refuses code that is too new. Returns a warning if it could not tell.
    pub fn answer(self, bundle: &Bundle, site: &Site) -> Result<Option<String>> {
        let Site { name, rust, .. } = site;
        let diagnostics = self.clippy.join().expect("running clippy cannot panic");
        let mut lines = syntax(bundle, self.minor)?;
        lines.extend(calls(bundle, diagnostics.as_deref().unwrap_or_default()));
        lines.dedup();
        if !lines.is_empty() {
            let lines: String =
                lines.iter().map(|line| format!("{line}, and {name} has {rust}\n")).collect();
            let advice = format!(
                "if {name} has a newer Rust by now, set `rust` under [{name}] in judges.toml"
            );
            return Err(Rejected(lines + &advice).into());
        }
        let failure = match diagnostics {
            None => "clippy is missing (`rustup component add clippy`)",
            Some(said) if said.iter().any(rustc::is_error) => "clippy could not read the file",
            Some(_) => return Ok(None),
        };
        Ok(Some(format!(
            "{failure}, so calls that are newer than {name}'s Rust {rust} were not looked for"
        )))
    }
}

/// A line for each call into `std` that clippy reports.
fn calls(bundle: &Bundle, diagnostics: &[Diagnostic]) -> Vec<String> {
    let joined = bundle.join().source;
    let reports = diagnostics.iter().filter(|each| rustc::is_from(each, LINT));
    let lines = reports.filter_map(|report| {
        let span = rustc::in_file(rustc::primary_span(report)?).next()?;
        let (start, end) = (span.byte_start as usize, span.byte_end as usize);
        let call = joined.text[start..end].split(['(', '\n']).next()?;
        let since = rustc::english::needed_version(report)?;
        Some(format!("{}: `{call}` needs Rust {since}", bundle.place(&joined, start)))
    });
    lines.collect()
}

/// Likewise for syntax, which clippy does not look at. Other people's crates keep to old syntax.
fn syntax(bundle: &Bundle, minor: u32) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for source in bundle.own_sources() {
        let mut finder = Finder::default();
        finder.visit_file(&source.parse()?);
        for (at, what, since) in finder.found.into_iter().filter(|(_, _, since)| *since > minor) {
            lines.push(format!("{}: {what} needs Rust 1.{since}", bundle.place(source, at)));
        }
    }
    Ok(lines)
}

/// Where each piece of recent syntax starts, what it is, and the minor version that brought it.
#[derive(Default)]
struct Finder {
    found: Vec<(usize, &'static str, u32)>,
}

impl Finder {
    fn note(&mut self, syntax: &impl quote::ToTokens, what: &'static str, since: u32) {
        self.found.push((range_of(syntax).start, what, since));
    }
}

fn has_let(condition: &syn::Expr) -> bool {
    match condition {
        syn::Expr::Binary(both) => has_let(&both.left) || has_let(&both.right),
        other => matches!(other, syn::Expr::Let(_)),
    }
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expression: &syn::Expr) {
        match expression {
            syn::Expr::Const(_) => self.note(expression, "a `const {}` block", 79),
            syn::Expr::RawAddr(_) => self.note(expression, "`&raw`", 82),
            syn::Expr::Binary(both)
                if matches!(both.op, syn::BinOp::And(_)) && has_let(expression) =>
            {
                self.note(expression, "a let chain", 88);
            }
            syn::Expr::Repeat(array) if matches!(*array.len, syn::Expr::Infer(_)) => {
                self.note(expression, "`_` as a length", 89);
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        match pattern {
            syn::Pat::Range(range)
                if range.end.is_some() && matches!(range.limits, syn::RangeLimits::HalfOpen(_)) =>
            {
                self.note(pattern, "a pattern `a..b`", 80);
            }
            syn::Pat::Guard(guarded) if has_let(&guarded.guard) => {
                self.note(pattern, "an `if let` guard", 95)
            }
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_type_array(&mut self, array: &syn::TypeArray) {
        if matches!(array.len, syn::Expr::Infer(_)) {
            self.note(array, "`_` as a length", 89);
        }
        visit::visit_type_array(self, array);
    }

    fn visit_lit_cstr(&mut self, text: &syn::LitCStr) {
        self.note(text, "a C string", 77);
    }

    fn visit_precise_capture(&mut self, bound: &syn::PreciseCapture) {
        self.note(bound, "`use<>`", 82);
    }

    fn visit_item_foreign_mod(&mut self, block: &syn::ItemForeignMod) {
        if block.unsafety.is_some() {
            self.note(block, "`unsafe extern`", 82);
        }
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if attribute.path().is_ident("expect") {
            self.note(attribute, "`#[expect]`", 81);
        } else if attribute.path().is_ident("unsafe") {
            self.note(attribute, "`#[unsafe(…)]`", 82);
        }
    }
}
