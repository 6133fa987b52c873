//! What exported macros take from their callers: the features that a `cfg` tests, and crates.

use super::{Crate, Crates, Unit};
use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, for_each_token, for_each_token_of_modules, has_token, words};
use anyhow::Result;
use proc_macro2::Group;
use std::collections::BTreeSet;
use std::ops::Range;

/// An exported macro that tests a feature in which its callers differ.
pub struct Dispute {
    /// This is `None` for `macro_rules! $name`, which stands for every macro that is made of it.
    pub name: Option<String>,
    /// A caller for which the macro's text is wrong.
    pub overruled: Unit,
}

pub struct Exported {
    pub name: Option<String>,
    pub rules: Group,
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
        let starts_a_path = |tokens: &Tokens, at: usize| {
            let is_continued = tokens.follows(at, "::") && tokens.is_identifier(at.wrapping_sub(3));
            tokens.is_word(at, name) && tokens.is(at + 1, "::") && !is_continued
        };
        let macros = exported_macros(&self.source)?;
        Ok(macros.iter().any(|each| has_token(each.rules.stream(), starts_a_path)))
    }
}

/// One text serves all callers. Where they differ, the first decides, and the dispute is noted.
pub fn settle(crates: &mut Crates) -> Result<()> {
    for owner in crates.units() {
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
        let bodies = Vec::from_iter(macros.iter().map(|each| each.rules.span().byte_range()));
        macros.retain(|each| words(each.rules.stream()).contains("feature"));
        if macros.is_empty() {
            continue;
        }
        // One exported macro may call another, so a call of any of them counts.
        let mut callers = Vec::new();
        for user in crates.users(owner) {
            if !calls(&crates[user].source, &[])?.is_disjoint(&names) {
                callers.push(user);
            }
        }
        if callers.is_empty() || !calls(source, &bodies)?.is_disjoint(&names) {
            callers.push(owner);
        }

        let (mut edits, mut disputes) = (Vec::new(), Vec::new());
        for Exported { name, rules } in macros {
            let chosen = crates[callers[0]].flattener.settle_macro(source, &rules)?;
            for &caller in &callers[1..] {
                let wanted = crates[caller].flattener.settle_macro(source, &rules)?;
                if texts(&wanted) != texts(&chosen) {
                    disputes.push(Dispute { name: name.clone(), overruled: caller });
                }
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

pub fn exported_macros(source: &Source) -> Result<Vec<Exported>> {
    let mut macros = Vec::new();
    for_each_token(source.tokens()?, |tokens, at| {
        if let Some(rules) = tokens.group(at)
            && tokens.is_exported_body(at)
        {
            let name = if tokens.follows(at - 1, "$") { None } else { tokens.word(at - 1) };
            macros.push(Exported { name, rules: rules.clone() });
        }
    });
    Ok(macros)
}

/// The words that the calls among a module's items are given. A made macro is named by one of them.
fn arguments_of_calls(source: &Source) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_token_of_modules(source.tokens()?, &mut |tokens, at| {
        if let Some(arguments) = tokens.macro_arguments(at) {
            names.extend(words(arguments.stream()));
        }
    });
    Ok(names)
}

/// The macros that are called outside of `skipped`.
fn calls(source: &Source, skipped: &[Range<usize>]) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_token(source.tokens()?, |tokens, at| {
        let is_skipped = |body: &Range<usize>| body.contains(&tokens.range(at).start);
        if tokens.macro_arguments(at).is_some() && !skipped.iter().any(is_skipped) {
            names.extend(tokens.word(at));
        }
    });
    Ok(names)
}
