//! Settling `cfg(feature = …)` in exported macros, where it tests the features of the caller.

use super::Crate;
use crate::text::source::{Edit, Source};
use crate::text::tokens::{for_each_level, for_each_module, words};
use anyhow::Result;
use proc_macro2::Group;
use std::collections::BTreeSet;
use std::ops::Range;

/// One text serves all callers. Where they differ the first decides, and the macro is noted.
pub fn settle(crates: &mut [Crate]) -> Result<()> {
    for index in 0..crates.len() {
        let source = &crates[index].source;
        if !source.text.contains("macro_export") || !source.text.contains("feature") {
            continue;
        }
        let macros = exported_macros(source)?;
        let bodies: Vec<Range<usize>> =
            macros.iter().map(|(_, body)| body.span().byte_range()).collect();
        let own_calls = calls(source, &bodies)?;
        let mut users: Vec<&Crate> = Vec::new();
        for user in crates.iter().filter(|user| user.dependencies.values().any(|&at| at == index)) {
            // One exported macro may call another, so a call of any counts.
            let called = calls(&user.source, &[])?;
            users.extend(macros.iter().any(|(name, _)| called.contains(name)).then_some(user));
        }

        let (mut edits, mut disputed): (Vec<Edit>, Vec<String>) = Default::default();
        for (name, body) in
            macros.iter().filter(|(_, body)| words(body.stream()).contains("feature"))
        {
            let owner = (users.is_empty() || own_calls.contains(name)).then_some(&crates[index]);
            let callers = users.iter().copied().chain(owner);
            let versions = callers.map(|caller| caller.flattener.settle_macro(source, body));
            let mut versions: Vec<Vec<Edit>> = versions.collect::<Result<_>>()?;
            let texts = |edits: &[Edit]| {
                Vec::from_iter(edits.iter().map(|edit| edit.replacement.text.clone()))
            };
            if versions.iter().any(|version| texts(version) != texts(&versions[0])) {
                disputed.push(name.clone());
            }
            edits.extend(versions.swap_remove(0));
        }
        crates[index].source = source.edited(edits);
        crates[index].disputed_macros = disputed;
    }
    Ok(())
}

fn exported_macros(source: &Source) -> Result<Vec<(String, Group)>> {
    let mut macros = Vec::new();
    for_each_module(source.tokens()?, &mut |tokens| {
        let bodies = (0..tokens.len()).filter(|&at| tokens.is_exported_body(at));
        macros.extend(bodies.filter_map(|at| tokens.word(at - 1).zip(tokens.group(at).cloned())));
    });
    Ok(macros)
}

/// The macros that are called outside of `skipped`.
fn calls(source: &Source, skipped: &[Range<usize>]) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for_each_level(source.tokens()?, &mut |tokens| {
        let calls = (0..tokens.len()).filter(|&at| tokens.macro_arguments(at).is_some());
        let calls =
            calls.filter(|&at| !skipped.iter().any(|body| body.contains(&tokens.range(at).start)));
        names.extend(calls.filter_map(|at| tokens.word(at)));
    });
    Ok(names)
}
