//! Making the crates modules of one file.

mod bundle;
pub mod edition;
mod exports;
pub mod licence;
mod relocate;

pub use bundle::{Bundle, Change, Library, Linted};

use crate::load::{self, Crate};
use crate::text::imports::imports;
use crate::text::source::Source;
use crate::text::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::Edition;
use relocate::{Home, relocate};
use std::collections::BTreeSet;

/// `crates` has the solution first.
pub fn merge<'a>(name: &str, mut crates: Vec<Crate<'a>>) -> Result<Bundle<'a>> {
    let mut taken = top_level_names(&crates[0].source)?;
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
            reach: load::reach(&crates, index)
                .into_iter()
                .map(|other| homes[other].module.clone())
                .collect(),
            is_placeholder: crates[index].target.is_proc_macro(),
        })
    };
    let libraries = (1..crates.len()).map(library).collect::<Result<_>>()?;
    Ok(Bundle {
        name: name.to_owned(),
        edition: crates[0].target.edition.max(Edition::E2021),
        solution: relocated(0)?,
        libraries,
        item_sizes: Vec::new(),
    })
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
                let leaves = imports(tokens.stream(at + 1..tokens.statement_end(at)));
                names.extend(leaves.into_iter().filter_map(|leaf| leaf.name));
            }
            _ => {}
        }
    }
    Ok(names)
}
