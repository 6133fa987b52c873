//! Naming the libraries' modules, so that none hides a name that the solution uses.

use super::globs::{Globs, Place};
use super::{PerUnit, Unit};
use crate::text::imports::imports_at;
use crate::text::source::Source;
use crate::text::tokens::Tokens;
use anyhow::Result;
use std::collections::BTreeSet;

/// A name for each library's module, none of which is among `taken`.
pub fn choose(globs: &Globs, mut taken: BTreeSet<String>) -> Result<PerUnit<String>> {
    let solution = &globs.members.solution;
    taken.extend(top_level_names(&solution.source)?);
    // A module at the top would hide one that a glob brings in.
    for name in solution.source.path_starts()? {
        if !solution.dependencies.contains_key(&name) {
            taken.insert(name);
        }
    }
    for statement in &globs.surveys.solution.uses {
        let place = Place { member: Unit::Solution, module: statement.module.clone() };
        for leaf in &statement.leaves {
            taken.extend(globs.hidden_crates(&place, &leaf.path));
        }
    }
    let mut modules = PerUnit::default();
    for library in &globs.members.libraries {
        let mut name = library.name.replace('-', "_");
        while !taken.insert(name.clone()) {
            name += "_crate";
        }
        modules.push(name);
    }
    Ok(modules)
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
                for leaf in imports_at(&tokens, at) {
                    names.extend(leaf.name);
                }
            }
            _ => {}
        }
    }
    Ok(names)
}
