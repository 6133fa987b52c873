//! A solution with its libraries.

use super::Fault;
use crate::load::SiteCrate;
use crate::rustc::{self, Setup};
use crate::text::source::{Edit, Source};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Edition, Package};
use judge::process::Scratch;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

#[derive(Clone)]
pub struct Library<'a> {
    pub package: &'a Package,
    pub module: String,
    pub source: Source,
    /// The modules of the libraries that it depends on, directly or not.
    pub reach: BTreeSet<String>,
    /// The one that it was written in.
    pub edition: Edition,
    /// Whether it is only a stand-in, with none of its crate's code.
    pub is_placeholder: bool,
    /// Whether a `pub use` names it, so that its module must be public.
    pub is_reexported: bool,
    pub lacks_answers: bool,
    pub disputed_macros: Vec<String>,
    /// What must stand at the top of the file for it: only there does `extern crate` reach every
    /// module.
    pub glue: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Bundle<'a> {
    pub name: String,
    pub root: &'a Path,
    /// The one that the file is compiled in.
    pub edition: Edition,
    pub solution: Source,
    pub solution_edition: Edition,
    pub solution_glue: BTreeSet<String>,
    pub libraries: Vec<Library<'a>>,
    /// The site's crates that it uses.
    pub provided: Vec<SiteCrate<'a>>,
    pub setup: Setup,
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
    /// 0 if the byte `at` is the solution's, and else the number of its library.
    pub fn unit_at(&self, at: usize) -> Option<usize> {
        self.places.iter().position(|place| place.contains(&at))
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|each| rustc::is_error(each))
    }
}

impl Library<'_> {
    /// The line before its code; a `}` comes after. Lints that later compilers deny are allowed.
    pub fn opening(&self, is_public: bool) -> String {
        let visibility = if is_public { "pub " } else { "" };
        format!("#[allow(warnings, static_mut_refs)]\n{visibility}mod {} {{", self.module)
    }
}

impl Bundle<'_> {
    /// The packages whose code is in the bundle.
    pub fn packages(&self) -> Vec<&Package> {
        let with_code = self.libraries.iter().filter(|library| !library.is_placeholder);
        with_code.map(|library| library.package).collect()
    }

    /// The solution and the libraries that the user wrote.
    pub fn own_sources(&self) -> impl Iterator<Item = &Source> {
        let own = self.libraries.iter().filter(|library| library.package.source.is_none());
        [&self.solution].into_iter().chain(own.map(|library| &library.source))
    }

    /// Whether the solution, and then each library, was written as edition 2021 or 2024.
    pub fn editions(&self) -> Vec<Edition> {
        let all = [self.solution_edition]
            .into_iter()
            .chain(self.libraries.iter().map(|each| each.edition));
        all.map(|edition| edition.max(Edition::E2021)).collect()
    }

    /// With blanks for the code of edition 2024, and for the libraries that are built on it.
    pub fn without_2024(&self) -> Self {
        let mut older = self.clone();
        let newer = self.libraries.iter().filter(|library| library.edition >= Edition::E2024);
        let newer: BTreeSet<String> = newer.map(|library| library.module.clone()).collect();
        older.solution = self.solution.blanked();
        for library in &mut older.libraries {
            if newer.contains(&library.module) || !library.reach.is_disjoint(&newer) {
                library.source = library.source.blanked();
            }
        }
        older.setup.externs.push("--crate-type=lib".into());
        older
    }

    /// Keeps the site's crates that the code names. What a procedural macro writes may name any.
    pub fn forget_unused_site_crates(&mut self) -> Result<()> {
        if self.provided.is_empty() {
            return Ok(());
        }
        let mut named = self.solution.path_starts()?;
        named.extend(Source::from(self.glue().as_str()).path_starts()?);
        for library in &self.libraries {
            named.extend(library.source.path_starts()?);
        }
        let is_named = |copy: &SiteCrate| named.contains(&copy.crate_name());
        if !self.provided.iter().any(|copy| is_named(copy) && copy.is_procedural()) {
            self.provided.retain(is_named);
        }
        Ok(())
    }

    /// The file and line, as the user knows them, of the byte `at` of `source`.
    pub fn place(&self, source: &Source, at: usize) -> String {
        let Some((path, line)) = source.origin_at(at) else { return self.name.clone() };
        let homes = self.libraries.iter().filter(|library| library.package.source.is_some());
        let homes = homes
            .filter_map(|library| library.package.manifest_path.as_std_path().ancestors().nth(2));
        let short = homes.chain([self.root]).find_map(|home| path.strip_prefix(home).ok());
        judge::one_line(&format!("{}:{line}", short.unwrap_or(path).display()))
    }

    /// The first error that rustc found, if any.
    pub fn fault(&self, linted: &Linted) -> Option<Fault> {
        Some(Fault::of(linted.first_error()?, self, linted))
    }

    /// The lines at the top level that are there for the crates' sake.
    pub fn glue(&self) -> String {
        const ALLOC: &str = "extern crate alloc;";
        let needs_alloc = self.libraries.iter().any(|library| {
            library.source.text.contains("alloc::") || library.source.text.contains("crate::alloc")
        });
        let mut lines: BTreeSet<&str> = self
            .libraries
            .iter()
            .flat_map(|each| &each.glue)
            .chain(&self.solution_glue)
            .map(String::as_str)
            .collect();
        lines.extend((needs_alloc && !self.solution.text.contains(ALLOC)).then_some(ALLOC));
        lines.into_iter().map(|line| format!("{line}\n")).collect()
    }

    /// All of it as one text, with the place of the solution and then of each library.
    pub fn joined(&self) -> (Source, Vec<Range<usize>>) {
        let mut all = self.solution.clone();
        let mut places = vec![Range { start: 0, end: all.text.len() }];
        all.push(&format!("\n{}", self.glue()).as_str().into());
        for library in &self.libraries {
            // rustc calls nothing in a public module unused.
            let opening = library.opening(library.is_reexported);
            let start = all.text.len() + opening.len() + 1;
            places.push(start..start + library.source.text.len());
            all.push(&library.source.wrapped(&opening, "}\n"));
        }
        (all, places)
    }

    /// Has rustc report the errors, and `lints` whatever the code allows.
    pub fn lint(&self, lints: &[&str]) -> Result<Linted> {
        self.lint_as(self.edition, lints)
    }

    pub fn lint_as(&self, edition: Edition, lints: &[&str]) -> Result<Linted> {
        let (joined, places) = self.joined();
        let scratch = Scratch::new()?;
        let mut rustc = rustc::command(None, &joined.text, scratch.path())?;
        rustc.args(["--emit=metadata", "-Awarnings", "--edition", edition.as_str()]);
        self.setup.apply(&mut rustc);
        rustc.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        Ok(Linted { joined, places, diagnostics: rustc::diagnostics(rustc)? })
    }

    /// Makes edits that were worked out on the text of [`joined`](Self::joined).
    pub fn edit(&mut self, places: &[Range<usize>], edits: &[Change]) {
        let libraries = self.libraries.iter_mut().map(|library| &mut library.source);
        for (source, place) in [&mut self.solution].into_iter().chain(libraries).zip(places) {
            let inside = edits.iter().filter(|(range, _)| place.contains(&range.start));
            let shifted = inside.map(|(range, text)| {
                // A removal of whole lines may take in the line end that joining added.
                Edit::replace(
                    range.start - place.start..range.end.min(place.end) - place.start,
                    text,
                )
            });
            *source = source.edited(shifted.collect());
        }
    }
}
