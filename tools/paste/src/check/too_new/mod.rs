//! Finding code that this compiler takes and the site's older one does not.
//!
//! Clippy finds the uses of `std` that are too new, and `syntax` finds the rest.

mod syntax;

use crate::merge::{Bundle, Joined, Library};
use crate::refusal::Rejected;
use crate::rustc::{self, english, lints};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use judge::process::Scratch;
use project::Site;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::{self, JoinHandle};
use syntax::Novelty;

const CLIPPY: &str = "clippy-driver";
/// A refusal names at most this many places.
const MOST_LINES: usize = 10;

/// The question whether a bundle is too new. It is worked on while the paste compiles.
pub struct Age {
    /// The site's minor version: 75 for Rust 1.75.
    minor: u32,
    answer: JoinHandle<Result<Answer>>,
    _folder: Scratch,
}

enum Answer {
    /// The check's own compiler is no newer than the site's, so compiling the paste settles it.
    NotNeeded,
    ClippyIsMissing,
    FromClippy(Vec<Diagnostic>),
}

impl Age {
    /// The result is `None` if the site's version is not known. It is also `None` if the site is too
    /// old for any paste, which [`Site::warnings`] says.
    pub fn ask(bundle: &Bundle, site: &Site, compiler: Option<&Path>) -> Result<Option<Age>> {
        let Some((1, minor)) = site.rust_version() else { return Ok(None) };
        if site.is_too_old() {
            return Ok(None);
        }
        let folder = Scratch::new()?;
        fs::write(folder.path().join("clippy.toml"), format!("msrv = \"1.{minor}\"\n"))?;
        let text = bundle.join().source.text;
        let mut clippy = rustc::command(Some(CLIPPY.as_ref()), &text, folder.path())?;
        bundle.setup.apply(&mut clippy);
        clippy.env("CLIPPY_CONF_DIR", folder.path());
        clippy.args(["--emit=metadata", "--edition", bundle.edition.as_str(), "--cap-lints=allow"]);
        clippy.args(["-Aclippy::all", "--force-warn", lints::INCOMPATIBLE_MSRV]);

        let compiler = compiler.map(Path::to_owned);
        let answer = thread::spawn(move || {
            let release = rustc::describe(compiler.as_deref(), "release")?;
            if minor_of(&release).is_some_and(|own| own <= minor) {
                return Ok(Answer::NotNeeded);
            }
            Ok(run_clippy(clippy))
        });
        Ok(Some(Age { minor, answer, _folder: folder }))
    }

    /// Refuses code that is too new. Returns a warning if it could not tell.
    pub fn answer(self, bundle: &Bundle, site: &Site) -> Result<Option<String>> {
        let (diagnostics, failure) =
            match self.answer.join().expect("asking clippy cannot panic")? {
                Answer::NotNeeded => return Ok(None),
                Answer::ClippyIsMissing => {
                    (Vec::new(), Some("clippy is missing (`rustup component add clippy`)"))
                }
                Answer::FromClippy(said) if said.iter().any(rustc::is_error) => {
                    (said, Some("clippy could not read the file"))
                }
                Answer::FromClippy(said) => (said, None),
            };
        let program = bundle.join();
        let mut novelties = syntax::novelties(&program.source)?;
        novelties.extend(diagnostics.iter().filter_map(|it| use_of_std(&program, it)));
        novelties.retain(|novelty| novelty.since > self.minor);
        if !novelties.is_empty() {
            return Err(Rejected(refusal(bundle, &program, site, novelties)).into());
        }
        let Site { name, rust, .. } = site;
        Ok(failure.map(|failure| {
            format!(
                "{failure}, so calls that are newer than {name}'s Rust {rust} were not looked for"
            )
        }))
    }
}

/// The 75 of `1.75` or of `1.75.0`.
fn minor_of(version: &str) -> Option<u32> {
    version.split('.').nth(1)?.parse().ok()
}

fn run_clippy(mut clippy: Command) -> Answer {
    let Ok(output) = clippy.arg("--error-format=json").output() else {
        return Answer::ClippyIsMissing;
    };
    let diagnostics = rustc::parse_diagnostics(&output.stderr);
    // Under rustup the program exists even if the component does not, and fails in plain text.
    if !output.status.success() && diagnostics.is_empty() {
        return Answer::ClippyIsMissing;
    }
    Answer::FromClippy(diagnostics)
}

/// The use of `std` that clippy reports in `diagnostic`, if it reports one.
fn use_of_std(program: &Joined, diagnostic: &Diagnostic) -> Option<Novelty> {
    let since = minor_of(english::needed_version(diagnostic)?)?;
    let span = rustc::in_file(rustc::primary_span(diagnostic)?).next()?;
    let (at, end) = (span.byte_start as usize, span.byte_end as usize);
    // Clippy underlines a call with its arguments, and a type with its parameters.
    let written = &program.source.text[at..end];
    let name = written.split(['(', '\n']).next()?;
    let name = if name.ends_with('>') { name.split('<').next()? } else { name };
    let name = name.trim_end_matches("::");
    Some(Novelty { at, what: format!("`{name}`"), since })
}

/// Names each place in the user's own code. Nobody mends a published crate line by line, so such a
/// crate is named once, with the newest thing that it needs.
fn refusal(bundle: &Bundle, program: &Joined, site: &Site, mut novelties: Vec<Novelty>) -> String {
    let Site { name, rust, .. } = site;
    novelties.sort_by_key(|novelty| novelty.at);
    let mut lines = Vec::new();
    let mut last_place = String::new();
    let mut last_since = 0;
    let mut newest_by_crate: BTreeMap<&str, Novelty> = BTreeMap::new();
    for novelty in novelties {
        let unit = program.unit_at(novelty.at).unwrap_or_default();
        match bundle.library(unit) {
            Some(Library { package, .. }) if package.source.is_some() => {
                let newest = newest_by_crate.get(package.name.as_str());
                if newest.is_none_or(|newest| newest.since < novelty.since) {
                    newest_by_crate.insert(&package.name, novelty);
                }
            }
            _ => {
                let Novelty { at, what, since } = novelty;
                let place = bundle.place(&program.source, at);
                // `let cell: OnceLock<u8> = OnceLock::new();` is reported several times.
                if place != last_place || since != last_since {
                    lines.push(format!(
                        "{place}: {what} needs Rust 1.{since}, and {name} has {rust}"
                    ));
                }
                (last_place, last_since) = (place, since);
            }
        }
    }
    if lines.len() > MOST_LINES {
        let hidden = lines.len() - MOST_LINES;
        lines.truncate(MOST_LINES);
        lines.push(format!("and {hidden} more in your own code"));
    }
    for (library, Novelty { what, since, .. }) in newest_by_crate {
        lines.push(format!("`{library}` needs Rust 1.{since} for {what}, and {name} has {rust}"));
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
