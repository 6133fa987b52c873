//! A solution with its libraries.

use crate::rustc;
use crate::text::source::{Edit, Source};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Edition, Package};
use judge::process::Scratch;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Clone)]
pub struct Library<'a> {
    pub package: &'a Package,
    pub module: String,
    pub source: Source,
    /// The modules of the libraries that it depends on, directly or not.
    pub reach: BTreeSet<String>,
    /// Whether it only holds the names of procedural macros, and so none of its crate's code.
    pub is_placeholder: bool,
}

#[derive(Clone)]
pub struct Bundle<'a> {
    pub name: String,
    /// At least 2021, to which the libraries have been brought.
    pub edition: Edition,
    pub solution: Source,
    pub libraries: Vec<Library<'a>>,
    /// The library items that stayed, each with its length as written.
    pub item_sizes: Vec<(String, usize)>,
}

/// New text for a range of the [`joined`](Bundle::joined) bundle.
pub type Change = (Range<usize>, String);

/// What rustc says of the [`joined`](Bundle::joined) bundle.
pub struct Linted {
    pub joined: Source,
    pub places: Vec<Range<usize>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Linted {
    pub fn is_in_library(&self, range: &Range<usize>) -> bool {
        range.start >= self.places[0].end
    }
}

impl Library<'_> {
    /// The line before its code; a `}` comes after. Lints that later compilers deny are allowed.
    pub fn opening(&self) -> String {
        format!("#[allow(warnings, static_mut_refs)]\npub mod {} {{", self.module)
    }
}

impl Bundle<'_> {
    /// The packages whose code is in the bundle.
    pub fn packages(&self) -> Vec<&Package> {
        let with_code = self.libraries.iter().filter(|library| !library.is_placeholder);
        with_code.map(|library| library.package).collect()
    }

    /// What must stand at the top level for the libraries' sake: only there does `extern crate`
    /// reach every module.
    pub fn glue(&self) -> &'static str {
        const ALLOC: &str = "extern crate alloc;";
        let is_needed = self.libraries.iter().any(|library| {
            library.source.text.contains("alloc::") || library.source.text.contains("crate::alloc")
        });
        if is_needed && !self.solution.text.contains(ALLOC) { "extern crate alloc;\n" } else { "" }
    }

    /// All of it as one text, with the place of the solution and then of each library.
    pub fn joined(&self) -> (Source, Vec<Range<usize>>) {
        let mut all = self.solution.clone();
        let mut places = vec![Range { start: 0, end: all.text.len() }];
        all.push(&format!("\n{}", self.glue()).as_str().into());
        for library in &self.libraries {
            let start = all.text.len() + library.opening().len() + 1;
            places.push(start..start + library.source.text.len());
            all.push(&library.source.wrapped(&library.opening(), "}\n"));
        }
        (all, places)
    }

    /// Has rustc report the errors, and `lints` whatever the code allows.
    pub fn lint(&self, lints: &[&str]) -> Result<Linted> {
        let (joined, places) = self.joined();
        let scratch = Scratch::new()?;
        let mut rustc = rustc::command(None, &joined.text, scratch.path())?;
        rustc.args(["--emit=metadata", "-Awarnings", "--edition", self.edition.as_str()]);
        rustc.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        Ok(Linted { joined, places, diagnostics: rustc::diagnostics(rustc)? })
    }

    /// Makes edits that were worked out on the text of [`joined`](Self::joined).
    pub fn edit(&mut self, places: &[Range<usize>], edits: &[Change]) {
        let libraries = self.libraries.iter_mut().map(|library| &mut library.source);
        for (source, place) in [&mut self.solution].into_iter().chain(libraries).zip(places) {
            let inside = edits.iter().filter(|(range, _)| place.contains(&range.start));
            let shifted = inside.map(|(range, text)| {
                Edit::replace(range.start - place.start..range.end - place.start, text)
            });
            *source = source.edited(shifted.collect());
        }
    }
}
