//! Finding code that this compiler takes and the site's older one does not.
//!
//! Clippy finds the uses of `std` that are too new, and `syntax` finds the rest.

mod syntax;

use crate::merge::{Bundle, Joined};
use crate::refusal::Rejected;
use crate::rustc::{self, english};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use judge::Site;
use judge::process::Scratch;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::{self, JoinHandle};
use syntax::Novelty;

/// A refusal names at most this many places.
const MOST_LINES: usize = 10;

/// The question whether a bundle is too new. It is worked on while the paste compiles.
pub struct Age {
    /// The site's minor version: 75 for Rust 1.75.
    minor: u32,
    clippy: JoinHandle<Option<Vec<Diagnostic>>>,
    _folder: Scratch,
}

impl Age {
    /// The result is `None` if the site's version is not known, or if the check's own compiler is no
    /// newer. It is also `None` if the site is too old for any paste, which [`Site::warnings`] says.
    pub fn ask(bundle: &Bundle, site: &Site, compiler: Option<&Path>) -> Result<Option<Age>> {
        let Some((1, minor)) = site.rust_version() else { return Ok(None) };
        let own = minor_of(&rustc::describe(compiler, "release")?);
        if site.is_too_old() || own.is_some_and(|own| own <= minor) {
            return Ok(None);
        }
        let folder = Scratch::new()?;
        fs::write(folder.path().join("clippy.toml"), format!("msrv = \"1.{minor}\"\n"))?;
        let text = bundle.join().source.text;
        let mut clippy = rustc::command(Some("clippy-driver".as_ref()), &text, folder.path())?;
        clippy.args(["--emit=metadata", "--cap-lints=allow", "-Aclippy::all"]);
        bundle.setup.apply(&mut clippy, bundle.edition, &["clippy::incompatible_msrv"]);
        clippy.env("CLIPPY_CONF_DIR", folder.path());
        Ok(Some(Age { minor, clippy: thread::spawn(|| run_clippy(clippy)), _folder: folder }))
    }

    /// Refuses code that is too new. Returns a warning if it could not tell.
    pub fn answer(self, bundle: &Bundle, site: &Site) -> Result<Option<String>> {
        let said = self.clippy.join().expect("asking clippy cannot panic");
        let program = bundle.join();
        let mut novelties = syntax::novelties(&program.source)?;
        novelties.extend(said.iter().flatten().filter_map(|it| use_of_std(&program, it)));
        novelties.retain(|novelty| novelty.since > self.minor);
        if !novelties.is_empty() {
            return Err(Rejected(refusal(bundle, &program, site, novelties)).into());
        }
        let failure = match said {
            None => "clippy is missing (`rustup component add clippy`)",
            Some(said) if said.iter().any(rustc::is_error) => "clippy could not read the file",
            Some(_) => return Ok(None),
        };
        let calls = format!("calls that are newer than {}'s Rust {}", site.name, site.rust);
        Ok(Some(format!("{failure}, so {calls} were not looked for")))
    }
}

/// The 75 of `1.75` or of `1.75.0`.
fn minor_of(version: &str) -> Option<u32> {
    version.split('.').nth(1)?.parse().ok()
}

/// What clippy says, or `None` if it is missing.
fn run_clippy(mut clippy: Command) -> Option<Vec<Diagnostic>> {
    let output = clippy.arg("--error-format=json").output().ok()?;
    let diagnostics = rustc::parse_diagnostics(&output.stderr);
    // Under rustup the program exists even if the component does not, and fails in plain text.
    (output.status.success() || !diagnostics.is_empty()).then_some(diagnostics)
}

/// The use of `std` that clippy reports in `diagnostic`, if it reports one.
fn use_of_std(program: &Joined, diagnostic: &Diagnostic) -> Option<Novelty> {
    let since = minor_of(english::needed_version(diagnostic)?)?;
    let span = rustc::in_file(rustc::primary_span(diagnostic)?).next()?;
    // Clippy underlines a call with its arguments, and a type with its parameters.
    let written = &program.source.text[rustc::bytes(span)];
    let name = written.split(['(', '\n']).next()?;
    let name = if name.ends_with('>') { name.split('<').next()? } else { name };
    let name = name.trim_end_matches("::");
    Some(Novelty { at: span.byte_start as usize, what: format!("`{name}`"), since })
}

/// Names each place in the user's own code, with the newest thing that it needs. Nobody mends a
/// published crate line by line, so such a crate counts as one place.
fn refusal(bundle: &Bundle, program: &Joined, site: &Site, mut novelties: Vec<Novelty>) -> String {
    let Site { name, rust, .. } = site;
    novelties.sort_by_key(|novelty| (Reverse(novelty.since), novelty.at));
    let mut places = BTreeSet::new();
    let mut lines = Vec::new();
    for Novelty { at, what, since } in novelties {
        let place = match program.unit_at(at).and_then(|unit| bundle.published(unit)) {
            Some(library) => library.package.name.to_string(),
            None => bundle.place(&program.source, at),
        };
        if lines.len() < MOST_LINES && places.insert(place.clone()) {
            lines.push(format!("{place}: {what} needs Rust 1.{since}, and {name} has {rust}"));
        }
    }
    lines.push(format!(
        "if {name} has a newer Rust by now, set `rust` under [{name}] in judges.toml"
    ));
    // A C paste is compiled here, and runs on any site but one with Windows.
    if !site.windows {
        lines.push("or paste it as C, with --lang c".to_owned());
    }
    lines.join("\n")
}
