//! Macros whose meaning one file cannot keep for some caller.
//!
//! They are noted while merging, and refused only if the cut leaves such a call in the file.

use super::calls::Calls;
use super::exports::{Export, Form};
use super::plan::Plan;
use super::{Bundle, PerUnit, Unit, unit_of};
use crate::load::Crate;
use crate::refusal::Rejected;
use crate::text::source::Source;
use crate::text::tokens::for_each_level;
use anyhow::{Result, bail};
use proc_macro2::Group;

#[derive(Clone)]
pub struct Unkept {
    name: String,
    /// The module of the library whose calls go wrong, or `None` for the solution's.
    caller: Option<String>,
    /// If this is set, only a caller that has this text goes wrong.
    only_with: Option<String>,
    /// The end of the refusal, after the macro's name.
    reason: String,
}

/// Every such macro of `crates`, which are the members of `plan`.
pub(super) fn find(plan: &Plan, crates: &PerUnit<Crate>) -> Vec<Unkept> {
    let mut found = Vec::new();
    for (owner, each) in crates.iter() {
        let mut note = |name: &str, caller: Unit, only_with: Option<String>, reason: &str| {
            let caller =
                if caller == Unit::Solution { None } else { Some(plan.modules[caller].clone()) };
            let reason = format!("of `{}`: {reason}", each.target.name);
            found.push(Unkept { name: name.to_owned(), caller, only_with, reason });
        };
        let users = || plan.units().filter(|&user| plan.reach(user).contains(&owner));

        for dispute in &each.disputed_macros {
            let is_meant = |export: &&Export| match &dispute.name {
                Some(name) => export.name == *name,
                None => matches!(export.form, Form::Made),
            };
            for export in plan.exports[owner].iter().filter(is_meant) {
                for &caller in &dispute.overruled {
                    note(
                        &export.name,
                        unit_of(caller),
                        None,
                        "it tests a feature that only some of the crates that call it have, and one file cannot have it both ways",
                    );
                }
            }
        }
        for export in &plan.exports[owner] {
            if matches!(export.form, Form::Made) && !export.can_stay {
                for user in users() {
                    note(
                        &export.name,
                        user,
                        None,
                        "another macro exports it from a function, or from a module that the macro makes; export it from a module that is written out",
                    );
                }
            }
        }
        for definition in &plan.surveys[owner].macros {
            if !takes_a_features_name(&each.source, &definition.rules) {
                continue;
            }
            for caller in users().chain([owner]) {
                // A feature that is off is also off on the site.
                for literal in crates[caller].features() {
                    let reason = format!(
                        "it gets the feature {literal} as a string, and a site sets no features; pass it the whole condition, `feature = {literal}`"
                    );
                    note(&definition.name, caller, Some(literal.to_owned()), &reason);
                }
            }
        }
    }
    found
}

/// Whether `rules`, which are a part of `source`, have `feature = $name`.
fn takes_a_features_name(source: &Source, rules: &Group) -> bool {
    let mut found = false;
    if source.text[rules.span().byte_range()].contains("feature") {
        for_each_level(rules.stream(), &mut |tokens| {
            found |= (0..tokens.len()).any(|at| {
                tokens.is_word(at, "feature") && tokens.is(at + 1, "=") && tokens.is(at + 2, "$")
            });
        });
    }
    found
}

/// Refuses the cut `bundle`, at the line of the call, if it still calls such a macro.
pub fn refuse(bundle: &Bundle) -> Result<()> {
    if bundle.unkept.is_empty() {
        return Ok(());
    }
    let mut calls = Calls::default();
    for unit in bundle.units() {
        calls.add_crate(unit, bundle.source(unit).tokens()?);
    }
    for unit in bundle.units() {
        let module = bundle.library(unit);
        let module = module.map(|library| &library.module);
        let source = bundle.source(unit);
        for Unkept { name, caller, only_with, reason } in &bundle.unkept {
            if caller.as_ref() == module
                && only_with.as_ref().is_none_or(|text| source.text.contains(text))
                && let Some(at) = calls.call_of(unit, name)
            {
                let place = bundle.place(source, at);
                bail!(Rejected(format!("{place}: cannot paste `{name}!` {reason}")));
            }
        }
    }
    Ok(())
}
