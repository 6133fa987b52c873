//! Naming the libraries' modules, so that none hides a name that the solution uses.

use super::globs::Place;
use super::plan::Plan;
use super::{PerUnit, Unit};
use crate::text::imports::imports_at;
use crate::text::tokens::Tokens;
use anyhow::Result;
use std::collections::BTreeSet;

/// A name for each library's module, none of which is among `taken`.
pub fn choose(plan: &Plan, mut taken: BTreeSet<String>) -> Result<PerUnit<String>> {
    let solution = &plan.crates.solution;
    // Functions and macros have namespaces of their own, and `extern crate` is rewritten.
    let top = Tokens::new(solution.source.tokens()?);
    for at in top.indices() {
        if top.is_any_word(at, &["mod", "struct", "enum", "union", "trait", "type"]) {
            taken.extend(top.word(at + 1));
        } else if top.is_word(at, "use") {
            taken.extend(imports_at(&top, at).into_iter().filter_map(|leaf| leaf.name));
        }
    }
    // A module at the top would hide one that a glob brings in.
    for name in solution.source.path_starts()? {
        if !solution.dependencies.contains_key(&name) {
            taken.insert(name);
        }
    }
    for statement in &plan.surveys.solution.uses {
        let place = Place { member: Unit::Solution, module: statement.module.clone() };
        for leaf in &statement.leaves {
            taken.extend(plan.hidden_crates(&place, &leaf.path));
        }
    }
    let mut modules = PerUnit::default();
    for library in &plan.crates.libraries {
        let mut name = library.target.name.replace('-', "_");
        while !taken.insert(name.clone()) {
            name += "_crate";
        }
        modules.push(name);
    }
    Ok(modules)
}
