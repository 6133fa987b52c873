//! What a cut may leave that no file can hold: a [stand-in](stand_ins), or an [unkept] macro.

use crate::load::stand_ins::{self, Obstacle};
use crate::merge::{Bundle, unkept};
use crate::refusal::Rejected;
use crate::shake;
use crate::text::imports::imports_at;
use crate::text::source::{Edit, Source};
use crate::text::tokens::for_each_level;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::ops::Range;

/// Refuses a solution that needs what cannot be pasted, and not one that only imports it.
pub fn shed(bundle: &mut Bundle) -> Result<()> {
    unkept::refuse(bundle)?;
    loop {
        let kept = bundle.libraries.iter().filter(|library| library.is_placeholder);
        let obstacles = kept.filter_map(|each| {
            Some((stand_ins::obstacle(each.package, &each.source)?, &each.module))
        });
        let Some((Obstacle { reason, .. }, module)) = obstacles.min() else { return Ok(()) };
        let Some(at) = shake::kept_by(bundle, module)? else { bail!(Rejected(reason)) };
        let idle = idle_imports(&bundle.solution, at)?;
        if idle.is_empty() {
            bail!(Rejected(format!("{}: {reason}", bundle.place(&bundle.solution, at))));
        }
        // An empty list may stand wherever a leaf does.
        bundle.solution = bundle
            .solution
            .edited(idle.into_iter().map(|leaf| Edit::replace(leaf, "{}")).collect());
        shake::cut(bundle)?;
    }
}

/// The leaves of the `use` around the byte `at` whose names stand nowhere else. A name with a
/// capital is left out, because a trait is used without being named.
fn idle_imports(source: &Source, at: usize) -> Result<Vec<Range<usize>>> {
    let mut places: BTreeMap<String, Vec<Range<usize>>> = BTreeMap::new();
    let mut leaves = Vec::new();
    for_each_level(source.tokens()?, &mut |tokens| {
        for (index, word) in
            (0..tokens.len()).filter_map(|index| Some((index, tokens.word(index)?)))
        {
            let end = || tokens.range(tokens.statement_end(index).min(tokens.len() - 1)).end;
            if word == "use" && (tokens.range(index).start..end()).contains(&at) {
                leaves = imports_at(tokens, index);
            }
            // In `use memoise::memoise`, the first word is the crate.
            if !(tokens.follows_word(index, "use") && tokens.is(index + 1, "::")) {
                places.entry(word).or_default().push(tokens.range(index));
            }
        }
    });
    let plain = leaves
        .into_iter()
        .filter(|leaf| leaf.name.as_ref() == leaf.path.last())
        .filter_map(|leaf| leaf.name);
    let alone = plain.filter(|name| name.starts_with(char::is_lowercase)).filter_map(|name| {
        match places.get(&name)?.as_slice() {
            // Skip `use name::{self}`, where the path goes on after `name`.
            [only] if !source.text[only.end..].trim_start().starts_with("::") => Some(only.clone()),
            _ => None,
        }
    });
    Ok(alone.collect())
}
