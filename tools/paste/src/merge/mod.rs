//! Making the crates modules of one file.

mod bundle;
pub mod edition;
mod exports;
mod fault;
pub mod licence;
mod relocate;
mod unit;

pub use bundle::{Bundle, Change, Joined, Library, Linted};
pub use fault::{Culprit, Fault};
pub use unit::{PerUnit, Unit};

use crate::load::{self, Crate, SiteCrate};
use crate::text::imports::imports_at;
use crate::text::source::Source;
use crate::text::tokens::{Tokens, for_each_level, for_each_module};
use anyhow::Result;
use cargo_metadata::Edition;
use relocate::{Home, Surroundings, relocate};
use std::collections::BTreeSet;
use std::path::Path;

/// `crates` has the solution first.
pub fn merge<'a>(
    root: &'a Path,
    mut crates: Vec<Crate<'a>>,
    edition: Edition,
) -> Result<Bundle<'a>> {
    let mut provided: Vec<SiteCrate> =
        crates.iter().flat_map(|each| each.provided.values()).cloned().collect();
    provided.sort_by_key(|copy| &copy.ours.id);
    provided.dedup_by_key(|copy| &copy.ours.id);

    let solution = &crates[0];
    let mut taken = top_level_names(&solution.source)?;
    // A module at the top would hide a site's crate, or a module that a glob brings in.
    taken.extend(provided.iter().map(SiteCrate::crate_name));
    taken.extend(
        solution
            .source
            .path_starts()?
            .into_iter()
            .filter(|name| !solution.dependencies.contains_key(name)),
    );
    let solutions_macros = macro_names(&solution.source)?;
    let mut homes = vec![Home::default()];
    for library in &mut crates[1..] {
        let (source, macros) = exports::localise(&library.source)?;
        library.source = source;
        homes.push(Home { module: free_name(&library.target.name, &mut taken), macros });
    }

    let relocated = |index: usize| -> Result<(Source, BTreeSet<String>)> {
        let each = &crates[index];
        let externs =
            each.dependencies.iter().map(|(name, &other)| (name.clone(), homes[other].clone()));
        let surroundings = Surroundings {
            own: (index > 0).then_some(&homes[index]),
            externs: externs.collect(),
            is_2015: each.target.edition == Edition::E2015,
            solutions_macros: &solutions_macros,
        };
        let (source, mut glue) = relocate(&each.source, surroundings)?;
        for (alias, copy) in
            each.provided.iter().filter(|(alias, copy)| **alias != copy.crate_name())
        {
            let line = format!("extern crate {} as {alias};", copy.crate_name());
            glue.extend(source.path_starts()?.contains(alias).then_some(line));
        }
        Ok((source, glue))
    };
    let library = |index: usize| {
        let (each, (source, glue)) = (&crates[index], relocated(index)?);
        let reach = load::reach(&crates, index).into_iter();
        Ok(Library {
            package: each.package,
            module: homes[index].module.clone(),
            source,
            reach: reach.map(|other| homes[other].module.clone()).collect(),
            edition: each.target.edition,
            is_placeholder: each.is_placeholder,
            is_reexported: false,
            lacks_answers: each.lacks_answers,
            disputed_macros: each.disputed_macros.clone(),
            glue,
        })
    };
    let (solution, solution_glue) = relocated(0)?;
    let mut libraries: Vec<Library> = (1..crates.len()).map(library).collect::<Result<_>>()?;
    let reexported =
        reexported_names(libraries.iter().map(|each| &each.source).chain([&solution]))?;
    for library in &mut libraries {
        library.is_reexported = reexported.contains(&library.module);
    }
    Ok(Bundle {
        name: crates[0].target.name.clone(),
        root,
        edition,
        solution,
        solution_edition: crates[0].target.edition,
        solution_glue,
        libraries,
        provided,
        setup: Default::default(),
        item_sizes: Vec::new(),
    })
}

/// The last word of each path that is imported with `pub use`.
fn reexported_names<'a>(sources: impl Iterator<Item = &'a Source>) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for source in sources {
        for_each_level(source.tokens()?, &mut |tokens| {
            for at in (0..tokens.len())
                .filter(|&at| tokens.is_word(at, "use") && tokens.follows_word(at, "pub"))
            {
                names.extend(
                    imports_at(tokens, at).into_iter().filter_map(|mut leaf| leaf.path.pop()),
                );
            }
        });
    }
    Ok(names)
}

/// The macros that are defined outside of functions, and so may be in scope in all that follows.
fn macro_names(source: &Source) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_module(source.tokens()?, &mut |tokens| {
        let definitions = (0..tokens.len()).filter(|&at| tokens.is_word(at, "macro_rules"));
        names.extend(definitions.filter_map(|at| tokens.word(at + 2)));
    });
    Ok(names)
}

fn free_name(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = wanted.replace('-', "_");
    while !taken.insert(name.clone()) {
        name += "_crate";
    }
    name
}

/// The names at the top of the solution, which no library's module may take. Functions and macros
/// have namespaces of their own, and `extern crate` is rewritten.
fn top_level_names(solution: &Source) -> Result<BTreeSet<String>> {
    let tokens = Tokens::new(solution.tokens()?);
    let mut names = BTreeSet::new();
    for at in 0..tokens.len() {
        match tokens.word(at).as_deref() {
            Some("mod" | "struct" | "enum" | "union" | "trait" | "type") => {
                names.extend(tokens.word(at + 1))
            }
            Some("use") => {
                let leaves = imports_at(&tokens, at);
                names.extend(leaves.into_iter().filter_map(|leaf| leaf.name));
            }
            _ => {}
        }
    }
    Ok(names)
}
