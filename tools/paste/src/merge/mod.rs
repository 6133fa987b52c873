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
mod unit;
pub mod unkept;

pub use bundle::{Bundle, Change, Joined, Library, Linted};
pub use fault::{Culprit, Fault};
pub use unit::{PerUnit, Unit};

use crate::load::{Crate, SiteCrate};
use crate::text::source::Source;
use anyhow::Result;
use cargo_metadata::Edition;
use plan::Plan;
use relocate::{Relocated, relocate};
use std::collections::BTreeMap;
use std::path::Path;

/// What rewriting needs to know of a crate.
struct Member {
    name: String,
    source: Source,
    /// The name by which the crate knows each dependency, and the unit that it becomes.
    dependencies: BTreeMap<String, Unit>,
    is_2015: bool,
}

impl Member {
    fn of(loaded: &Crate) -> Member {
        let dependencies = loaded.dependencies.iter();
        Member {
            name: loaded.target.name.clone(),
            source: loaded.source.clone(),
            dependencies: dependencies
                .map(|(name, &index)| (name.clone(), unit_of(index)))
                .collect(),
            is_2015: loaded.target.edition == Edition::E2015,
        }
    }
}

/// The unit that the loader's crate at `index` becomes.
fn unit_of(index: usize) -> Unit {
    index.checked_sub(1).map_or(Unit::Solution, Unit::Library)
}

/// `loaded` has the solution first.
pub fn merge<'a>(
    root: &'a Path,
    mut loaded: Vec<Crate<'a>>,
    edition: Edition,
) -> Result<Bundle<'a>> {
    let crates = PerUnit { solution: loaded.remove(0), libraries: loaded };
    let members = crates.map(|_, each| Member::of(each));
    let mut provided = Vec::new();
    for (_, each) in crates.iter() {
        provided.extend(each.provided.values().cloned());
    }
    provided.sort_by_key(|copy| &copy.ours.id);
    provided.dedup_by_key(|copy| &copy.ours.id);
    // A module at the top would hide a site's crate of the same name.
    let plan = Plan::new(&members, provided.iter().map(SiteCrate::crate_name).collect())?;

    let solution = with_renamed_site_crates(relocate(&plan, Unit::Solution)?, &crates.solution)?;
    let mut reexported = solution.reexported;
    let mut libraries = Vec::new();
    for (member, each) in crates.iter().filter(|(unit, _)| unit.is_library()) {
        let relocated = with_renamed_site_crates(relocate(&plan, member)?, each)?;
        reexported.extend(relocated.reexported);
        libraries.push(Library {
            package: each.package,
            target: each.target,
            module: plan.modules[member].clone(),
            source: relocated.source,
            reach: plan
                .reach(member)
                .into_iter()
                .map(|other| plan.modules[other].clone())
                .collect(),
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
        libraries,
        provided,
        unkept: unkept::find(&plan, &crates),
        setup: Default::default(),
    })
}

/// Adds the glue for the site's crates that `user` knows by another name than the site does.
fn with_renamed_site_crates(mut relocated: Relocated, user: &Crate) -> Result<Relocated> {
    for (alias, copy) in &user.provided {
        let name = copy.crate_name();
        if *alias != name && user.source.path_starts()?.contains(alias) {
            relocated.glue.insert(format!("extern crate {name} as {alias};"));
        }
    }
    Ok(relocated)
}
