//! Macros whose meaning one file cannot keep for some caller.
//!
//! They are noted while merging, and refused only if the cut leaves such a call in the file.

use super::calls::Calls;
use super::exports::Form;
use super::plan::Plan;
use super::{Bundle, Unit};
use crate::refusal::Rejected;
use crate::text::source::Source;
use crate::text::tokens::has_token;
use anyhow::{Result, bail};
use proc_macro2::Group;

const DISPUTED: &str = "it tests a feature that only some of the crates that call it have, and one file cannot have it both ways";
const OUT_OF_REACH: &str = "another macro exports it from a function, or from a module that the macro makes; export it from a module that is written out";

#[derive(Clone)]
pub struct Unkept {
    name: String,
    /// The module of the library whose calls go wrong, or nothing for the solution's.
    caller: String,
    /// Only a caller that has this text goes wrong. It may be empty.
    only_with: String,
    /// The end of the refusal, after the macro's name.
    reason: String,
}

pub(super) fn find(plan: &Plan) -> Vec<Unkept> {
    let (crates, mut found) = (plan.crates, Vec::new());
    for (owner, each) in crates.iter() {
        let mut note = |name: &str, caller: Unit, only_with: &str, reason: &str| {
            let (caller, only_with) = (plan.modules[caller].clone(), only_with.to_owned());
            let reason = format!("of `{}`: {reason}", each.target.name);
            found.push(Unkept { name: name.to_owned(), caller, only_with, reason });
        };

        for export in &plan.exports[owner] {
            let is_made = matches!(export.form, Form::Made);
            for dispute in &each.disputed_macros {
                if dispute.name.as_ref().map_or(is_made, |name| *name == export.name) {
                    note(&export.name, dispute.overruled, "", DISPUTED);
                }
            }
            if is_made && !export.can_stay {
                for user in crates.users(owner) {
                    note(&export.name, user, "", OUT_OF_REACH);
                }
            }
        }
        for definition in &plan.surveys[owner].macros {
            if !takes_a_features_name(&each.source, &definition.rules) {
                continue;
            }
            for caller in crates.users(owner).chain([owner]) {
                // A feature that is off is also off on the site.
                for literal in crates[caller].features() {
                    let reason = format!(
                        "it gets the feature {literal} as a string, and a site sets no features; pass it the whole condition, `feature = {literal}`"
                    );
                    note(&definition.name, caller, literal, &reason);
                }
            }
        }
    }
    found
}

/// Whether `rules`, which are a part of `source`, have `feature = $name`.
fn takes_a_features_name(source: &Source, rules: &Group) -> bool {
    source.text[rules.span().byte_range()].contains("feature")
        && has_token(rules.stream(), |tokens, at| {
            tokens.is_word(at, "feature") && tokens.is(at + 1, "=") && tokens.is(at + 2, "$")
        })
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
        let module = bundle.library(unit).map_or("", |library| &library.module);
        let source = bundle.source(unit);
        for Unkept { name, caller, only_with, reason } in &bundle.unkept {
            if caller == module
                && source.text.contains(only_with)
                && let Some(at) = calls.call_of(unit, name)
            {
                let place = bundle.place(source, at);
                bail!(Rejected(format!("{place}: cannot paste `{name}!` {reason}")));
            }
        }
    }
    Ok(())
}
