//! Making the crates modules of one file, in which each still means what it meant.
//!
//! `plan` learns what it needs of all the crates, from each one's `survey`. `relocate` then rewrites
//! one crate at a time, and `exports` gives its exported macros a path. The result is a `Bundle`,
//! which `edition` brings to the site's edition. docs/internals/merging.md lists the ways in which a
//! crate differs from a module.

mod bundle;
mod calls;
pub mod edition;
mod exports;
mod fault;
mod globs;
pub mod licence;
mod module_names;
mod plan;
mod relocate;
mod survey;
pub mod unkept;

pub use crate::load::{PerUnit, Unit};
pub use bundle::{Bundle, Joined, Library, Linted};
pub use fault::{Culprit, Fault};

use crate::load::{Crates, SiteCrate};
use anyhow::Result;
use cargo_metadata::Edition;
use plan::Plan;
use relocate::relocate;
use std::path::Path;

pub fn merge<'a>(root: &'a Path, crates: Crates<'a>, edition: Edition) -> Result<Bundle<'a>> {
    let mut provided =
        Vec::from_iter(crates.iter().flat_map(|(_, it)| it.provided.values().cloned()));
    provided.sort_by_key(|copy| &copy.ours.id);
    provided.dedup_by_key(|copy| &copy.ours.id);
    // A module at the top would hide a site's crate of the same name.
    let plan = Plan::new(&crates, provided.iter().map(SiteCrate::crate_name).collect())?;

    let solution = relocate(&plan, Unit::Solution)?;
    let mut reexported = solution.reexported;
    let mut libraries = Vec::new();
    for (unit, each) in crates.iter().filter(|(unit, _)| unit.is_library()) {
        let relocated = relocate(&plan, unit)?;
        reexported.extend(relocated.reexported);
        libraries.push(Library {
            package: each.package,
            target: each.target,
            module: plan.modules[unit].clone(),
            source: relocated.source,
            reach: crates.reach(unit).iter().map(|&other| plan.modules[other].clone()).collect(),
            is_placeholder: each.is_placeholder,
            is_reexported: false,
            lacks_answers: each.lacks_answers,
            glue: relocated.glue,
        });
    }
    for library in &mut libraries {
        library.is_reexported = reexported.contains(&library.module);
    }
    Ok(Bundle {
        name: crates.solution.target.name.clone(),
        title: crates.solution.target.name.clone(),
        root,
        edition,
        solution: solution.source,
        solution_edition: crates.solution.target.edition,
        solution_glue: solution.glue,
        solution_macros: solution.macro_uses,
        libraries,
        provided,
        unkept: unkept::find(&plan),
        setup: Default::default(),
    })
}
