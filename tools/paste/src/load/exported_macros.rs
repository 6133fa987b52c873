//! What exported macros take from their callers: the features that a `cfg` tests, and crates.

use super::{Crate, passed_names, reach};
use crate::text::source::{Edit, Source};
use crate::text::tokens::{for_each_level, for_each_module, words};
use anyhow::Result;
use proc_macro2::Group;
use std::collections::BTreeSet;
use std::ops::Range;

/// An exported macro that tests a feature in which its callers differ.
pub struct Dispute {
    /// This is `None` for `macro_rules! $name`, which stands for every macro that is made of it.
    pub name: Option<String>,
    /// The indices of the callers for which the macro's text is wrong.
    pub overruled: Vec<usize>,
}

struct Exported {
    name: Option<String>,
    rules: Group,
}

impl Crate<'_> {
    /// The crate's features, each as a string literal.
    pub fn features(&self) -> impl Iterator<Item = &str> {
        self.flattener.cfg.set.iter().filter_map(|setting| setting.strip_prefix("feature="))
    }

    pub(super) fn knows(&self, dependency: &str) -> bool {
        self.dependencies.contains_key(dependency) || self.provided.contains_key(dependency)
    }

    /// Whether an exported macro starts a path with `name`, which is no dependency of this crate.
    pub(super) fn expects_of_callers(&self, name: &str) -> Result<bool> {
        let start = format!("{name}::");
        if self.knows(name) || !self.source.text.contains(&start) {
            return Ok(false);
        }
        let mut is_named = false;
        for Exported { rules, .. } in exported_macros(&self.source)? {
            for_each_level(rules.stream(), &mut |tokens| {
                is_named |= (0..tokens.len()).any(|at| {
                    let continues_a_path =
                        tokens.follows(at, "::") && tokens.word(at.wrapping_sub(3)).is_some();
                    tokens.is_word(at, name) && tokens.is(at + 1, "::") && !continues_a_path
                });
            });
        }
        Ok(is_named)
    }
}

/// The words that the crate at `user` gives to other crates' macros, which may start a path with them.
pub fn words_passed_by(crates: &[Crate], user: usize) -> Result<BTreeSet<String>> {
    let mut takers = BTreeSet::new();
    for library in reach(crates, user) {
        let source = &crates[library].source;
        for Exported { name, rules } in exported_macros(source)? {
            let rules = &source.text[rules.span().byte_range()];
            if passed_names::may_start_a_path_with_a_variable(rules) {
                takers.extend(name);
            }
        }
    }
    Ok(passed_names::find(&crates[user].source, &takers)?.into_values().collect())
}

/// One text serves all callers. Where they differ, the first decides, and the dispute is noted.
pub fn settle(crates: &mut [Crate]) -> Result<()> {
    for owner in 0..crates.len() {
        let source = &crates[owner].source;
        if !source.text.contains("macro_export") || !source.text.contains("feature") {
            continue;
        }
        let mut macros = exported_macros(source)?;
        let mut names = BTreeSet::new();
        for each in &macros {
            match &each.name {
                Some(name) => _ = names.insert(name.clone()),
                None => names.extend(arguments_of_calls(source)?),
            }
        }
        let bodies: Vec<Range<usize>> =
            macros.iter().map(|each| each.rules.span().byte_range()).collect();
        macros.retain(|each| words(each.rules.stream()).contains("feature"));
        if macros.is_empty() {
            continue;
        }
        // One exported macro may call another, so a call of any of them counts.
        let mut callers = Vec::new();
        for user in (0..crates.len()).filter(|&user| reach(crates, user).contains(&owner)) {
            if !calls(&crates[user].source, &[])?.is_disjoint(&names) {
                callers.push(user);
            }
        }
        if callers.is_empty() || !calls(source, &bodies)?.is_disjoint(&names) {
            callers.push(owner);
        }

        let (mut edits, mut disputes) = (Vec::<Edit>::new(), Vec::<Dispute>::new());
        for Exported { name, rules } in macros {
            let chosen = crates[callers[0]].flattener.settle_macro(source, &rules)?;
            let mut overruled = Vec::new();
            for &caller in &callers[1..] {
                if texts(&crates[caller].flattener.settle_macro(source, &rules)?) != texts(&chosen)
                {
                    overruled.push(caller);
                }
            }
            if !overruled.is_empty() {
                disputes.push(Dispute { name, overruled });
            }
            edits.extend(chosen);
        }
        crates[owner].source = source.edited(edits);
        crates[owner].disputed_macros = disputes;
    }
    Ok(())
}

fn texts(edits: &[Edit]) -> Vec<&String> {
    edits.iter().map(|edit| &edit.replacement.text).collect()
}

fn exported_macros(source: &Source) -> Result<Vec<Exported>> {
    let mut macros = Vec::new();
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in 0..tokens.len() {
            if let Some(rules) = tokens.group(at)
                && tokens.is_exported_body(at)
            {
                let name = if tokens.follows(at - 1, "$") { None } else { tokens.word(at - 1) };
                macros.push(Exported { name, rules: rules.clone() });
            }
        }
    });
    Ok(macros)
}

/// The words that the calls among a module's items are given. A made macro is named by one of them.
fn arguments_of_calls(source: &Source) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_module(source.tokens()?, &mut |tokens| {
        for arguments in (0..tokens.len()).filter_map(|at| tokens.macro_arguments(at)) {
            names.extend(words(arguments.stream()));
        }
    });
    Ok(names)
}

/// The macros that are called outside of `skipped`.
fn calls(source: &Source, skipped: &[Range<usize>]) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in (0..tokens.len()).filter(|&at| tokens.macro_arguments(at).is_some()) {
            if !skipped.iter().any(|body| body.contains(&tokens.range(at).start)) {
                names.extend(tokens.word(at));
            }
        }
    });
    Ok(names)
}
