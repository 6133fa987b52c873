//! A solution with its libraries.

use super::unkept::Unkept;
use super::{Fault, PerUnit, Unit};
use crate::load::SiteCrate;
use crate::rustc::{self, Setup, english};
use crate::text::privacy::without_pub_at_the_top;
use crate::text::source::{Edit, Source};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Edition, Package, Target};
use judge::Site;
use judge::process::Scratch;
use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::ops::Range;
use std::path::Path;

#[derive(Clone)]
pub struct Library<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub module: String,
    pub source: Source,
    /// The modules of the libraries that this one depends on, directly or not.
    pub reach: BTreeSet<String>,
    /// Whether the library is only a stand-in, with none of its crate's code.
    pub is_placeholder: bool,
    /// Whether a `pub use` names the library, so that its module must be public.
    pub is_reexported: bool,
    /// Whether what its build script would learn of this compiler was left out.
    pub lacks_answers: bool,
    /// The lines that the library needs at the top of the file. Only there does `extern crate` reach
    /// every module.
    pub glue: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Bundle<'a> {
    pub name: String,
    /// The name, with the title and the URL of the problem if they are known.
    pub title: String,
    pub root: &'a Path,
    /// The edition that the file is compiled in.
    pub edition: Edition,
    pub solution: Source,
    pub solution_edition: Edition,
    pub solution_glue: BTreeSet<String>,
    /// The module of each macro that the solution has from a `#[macro_use] extern crate`.
    pub solution_macros: BTreeMap<String, String>,
    pub libraries: Vec<Library<'a>>,
    /// The site's crates that the file uses.
    pub provided: Vec<SiteCrate<'a>>,
    /// The macros that some of the units must not call.
    pub unkept: Vec<Unkept>,
    pub setup: Setup,
}

/// A bundle as one text.
pub struct Joined {
    pub source: Source,
    /// The bytes of `source` that hold each unit's own code.
    pub places: PerUnit<Range<usize>>,
}

impl Joined {
    /// The unit that holds the byte `at`. The lines that joining adds belong to no unit.
    pub fn unit_at(&self, at: usize) -> Option<Unit> {
        self.places.units().find(|&unit| self.places[unit].contains(&at))
    }
}

/// What rustc says of the [joined](Bundle::join) bundle.
pub struct Linted {
    pub joined: Joined,
    pub diagnostics: Vec<Diagnostic>,
}

impl Linted {
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|each| rustc::is_error(each))
    }
}

impl Library<'_> {
    /// The text that opens the library's module, which a `}` must close. It allows the lints that
    /// later compilers deny.
    pub fn opening(&self, is_public: bool) -> String {
        let visibility = if is_public { "pub " } else { "" };
        format!("#[allow(warnings, static_mut_refs)]\n{visibility}mod {} {{", self.module)
    }
}

impl<'a> Bundle<'a> {
    /// The solution, and then each library.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<> {
        iter::once(Unit::Solution).chain((0..self.libraries.len()).map(Unit::Library))
    }

    /// The library that `unit` is, or `None` for the solution.
    pub fn library(&self, unit: Unit) -> Option<&Library<'a>> {
        match unit {
            Unit::Solution => None,
            Unit::Library(position) => Some(&self.libraries[position]),
        }
    }

    pub fn source(&self, unit: Unit) -> &Source {
        self.library(unit).map_or(&self.solution, |library| &library.source)
    }

    pub(super) fn source_mut(&mut self, unit: Unit) -> &mut Source {
        match unit {
            Unit::Solution => &mut self.solution,
            Unit::Library(position) => &mut self.libraries[position].source,
        }
    }

    /// The library that `unit` is, if it is a published crate.
    pub fn published(&self, unit: Unit) -> Option<&Library<'a>> {
        self.library(unit).filter(|library| library.package.source.is_some())
    }

    /// Whether the user wrote `unit`.
    pub fn is_own(&self, unit: Unit) -> bool {
        self.published(unit).is_none()
    }

    /// `unit` and the libraries that it depends on, directly or not.
    pub fn reach(&self, unit: Unit) -> Vec<Unit> {
        let Some(user) = self.library(unit) else { return self.units().collect() };
        let is_reached = |it: &Library| it.module == user.module || user.reach.contains(&it.module);
        self.units().filter(|&other| self.library(other).is_some_and(is_reached)).collect()
    }

    /// No code is moved to edition 2018, so for such a site the last check alone decides.
    pub fn edition_on(&self, site: &Site) -> Edition {
        if site.edition == "2018" { Edition::E2018 } else { self.edition }
    }

    /// The edition that `unit` is read in. Loading has brought older code to edition 2021.
    pub fn edition_of(&self, unit: Unit) -> Edition {
        self.written_in(unit).max(Edition::E2021)
    }

    pub fn written_in(&self, unit: Unit) -> Edition {
        self.library(unit).map_or(self.solution_edition, |it| it.target.edition)
    }

    /// The packages whose code is in the bundle.
    pub fn packages(&self) -> Vec<&Package> {
        let with_code = self.libraries.iter().filter(|library| !library.is_placeholder);
        with_code.map(|library| library.package).collect()
    }

    /// The solution and the libraries that the user wrote.
    pub fn own_sources(&self) -> impl Iterator<Item = &Source> {
        self.units().filter(|&unit| self.is_own(unit)).map(|unit| self.source(unit))
    }

    /// This bundle with blanks for the code of edition 2024, and for the libraries that are built on it.
    pub fn without_2024(&self) -> Self {
        let mut older = self.clone();
        let newer =
            self.libraries.iter().filter(|library| library.target.edition >= Edition::E2024);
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
        let mut named = Source::from(self.glue().as_str()).path_starts()?;
        for unit in self.units() {
            named.extend(self.source(unit).path_starts()?);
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
        Some(Fault::of(linted.first_error()?, self, &linted.joined))
    }

    /// The lines at the top level that are there for the crates' sake.
    pub fn glue(&self) -> String {
        const ALLOC: &str = "extern crate alloc;";
        let needs_alloc = self.libraries.iter().any(|library| {
            library.source.text.contains("alloc::") || library.source.text.contains("crate::alloc")
        });
        let lines = self.libraries.iter().flat_map(|each| &each.glue).chain(&self.solution_glue);
        let mut lines = BTreeSet::from_iter(lines.map(String::as_str));
        if needs_alloc && !self.solution.text.contains(ALLOC) {
            lines.insert(ALLOC);
        }
        lines.into_iter().map(|line| format!("{line}\n")).collect()
    }

    /// The whole bundle as one text.
    pub fn join(&self) -> Joined {
        let mut source = self.solution.clone();
        let mut places = PerUnit::new(0..source.text.len());
        source.push(&format!("\n{}", self.glue()).as_str().into());
        for library in &self.libraries {
            // rustc calls nothing in a public module unused.
            let opening = library.opening(library.is_reexported);
            let start = source.text.len() + opening.len() + 1;
            places.push(start..start + library.source.text.len());
            source.push(&library.source.wrapped(&opening, "}\n"));
        }
        Joined { source, places }
    }

    /// Has rustc report the errors, and `lints` whatever the code allows.
    pub fn lint(&self, lints: &[&str]) -> Result<Linted> {
        self.lint_as(self.edition, lints)
    }

    pub fn lint_as(&self, edition: Edition, lints: &[&str]) -> Result<Linted> {
        let joined = self.join();
        let scratch = Scratch::new()?;
        let mut text = without_pub_at_the_top(&self.solution)?;
        text += &joined.source.text[text.len()..];
        let mut rustc = rustc::command(None, &text, scratch.path())?;
        self.setup.apply(rustc.arg("--emit=metadata"), edition, lints);
        let diagnostics = rustc::diagnostics(rustc)?;
        let mut known = lints.to_vec();
        known.retain(|lint| !diagnostics.iter().any(|it| english::refuses_lint(it, lint)));
        if known.len() < lints.len() {
            return self.lint_as(edition, &known);
        }
        Ok(Linted { joined, diagnostics })
    }

    /// Makes `changes`, which were worked out on the text of `joined`.
    pub fn change(&mut self, joined: &Joined, changes: &[Edit]) {
        for (unit, place) in joined.places.iter() {
            let mut edits = changes.to_vec();
            edits.retain(|edit| place.contains(&edit.range.start));
            for Edit { range, .. } in &mut edits {
                // A removal of whole lines may take in the line end that joining added.
                *range = range.start - place.start..range.end.min(place.end) - place.start;
            }
            self.source_mut(unit).edit(edits);
        }
    }
}
