//! A solution with the library code that it reaches. The steps, in order:
//!
//! 1. [`crates`] finds the crates and has [`flatten`](crate::flatten) make one text of each;
//! 2. [`exports`] keeps each library's macros inside it;
//! 3. [`relocate`] rewrites paths for a file in which each library is a module;
//! 4. [`shake`] cuts what the solution cannot reach.
//!
//! A Rust paste goes on through [`advice`](crate::advice) and [`layout`](crate::layout).

use crate::relocate::{Home, relocate};
use crate::source::{Edit, Source};
use crate::{crates, edition, exports, proc_macros, shake};
use anyhow::Result;
use cargo_metadata::{Edition, Package};
use judge::workspace::Workspace;
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Library<'a> {
    pub package: &'a Package,
    pub module: String,
    pub source: Source,
    reach: BTreeSet<String>,
    /// Whether it only holds the names of procedural macros, and so none of its crate's code.
    pub is_placeholder: bool,
}

pub struct Bundle<'a> {
    pub name: String,
    /// At least 2021, to which the libraries have been brought.
    pub edition: Edition,
    pub solution: Source,
    pub libraries: Vec<Library<'a>>,
    /// The library items that stayed, each with its length as written.
    pub item_sizes: Vec<(String, usize)>,
}

pub fn bundle<'a>(workspace: &'a Workspace, name: &str) -> Result<Bundle<'a>> {
    let target = workspace.binary(name)?;
    let mut crates = crates::load(workspace, target)?;

    let mut taken = shake::top_level_names(&crates[0].source)?;
    let mut homes = vec![Home::default()];
    for library in &mut crates[1..] {
        let (source, macros) = exports::localise(&library.source)?;
        library.source = edition::modernise(&source, library.target.edition)?;
        homes.push(Home { module: free_name(&library.target.name, &mut taken), macros });
    }

    let relocated = |index: usize| {
        let each = &crates[index];
        let externs =
            each.dependencies.iter().map(|(name, &other)| (name.clone(), homes[other].clone()));
        relocate(
            &each.source,
            (index > 0).then_some(&homes[index]),
            externs.collect(),
            each.target.edition == Edition::E2015,
        )
    };
    let library = |index: usize| {
        Ok(Library {
            package: crates[index].package,
            module: homes[index].module.clone(),
            source: relocated(index)?,
            reach: crates::reach(&crates, index)
                .into_iter()
                .map(|other| homes[other].module.clone())
                .collect(),
            is_placeholder: crates[index].target.is_proc_macro(),
        })
    };
    let libraries = (1..crates.len()).map(library).collect::<Result<_>>()?;
    let mut bundle = Bundle {
        name: name.to_owned(),
        edition: target.edition.max(Edition::E2021),
        solution: relocated(0)?,
        libraries,
        item_sizes: Vec::new(),
    };
    bundle.shake()?;
    for library in bundle.libraries.iter().filter(|library| library.is_placeholder) {
        proc_macros::refuse_if_used(&library.package.name, &library.source)?;
    }
    Ok(bundle)
}

fn free_name(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = wanted.replace('-', "_");
    while !taken.insert(name.clone()) {
        name += "_crate";
    }
    name
}

impl Library<'_> {
    /// The line before its code; a `}` comes after. Lints that later compilers deny are allowed.
    pub fn opening(&self) -> String {
        format!("#[allow(warnings, static_mut_refs)]\npub mod {} {{", self.module)
    }
}

impl Bundle<'_> {
    /// Cuts what the solution cannot reach.
    pub fn shake(&mut self) -> Result<()> {
        let units = self.libraries.iter().map(|each| shake::Unit {
            module: &each.module,
            source: &each.source,
            reach: &each.reach,
        });
        let shaken = shake::shake(&self.solution, &units.collect::<Vec<_>>())?;
        let pairs = self.libraries.drain(..).zip(shaken.libraries);
        self.libraries = pairs
            .filter_map(|(library, source)| Some(Library { source: source?, ..library }))
            .collect();
        self.item_sizes = shaken.item_sizes;
        Ok(())
    }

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

    /// Makes edits that were worked out on the text of [`joined`](Self::joined).
    pub fn edit(&mut self, places: &[Range<usize>], edits: &[(Range<usize>, String)]) {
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
