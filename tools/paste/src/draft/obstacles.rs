//! What a cut may leave that no file can hold: a [stand-in](stand_ins), or an [unkept] macro.

use crate::load::stand_ins::{self, Obstacle};
use crate::merge::{Bundle, unkept};
use crate::refusal::Rejected;
use crate::shake;
use crate::text::imports::{Import, imports_at};
use crate::text::source::{Edit, Source};
use crate::text::tokens::for_each_token;
use anyhow::{Result, bail};
use std::collections::BTreeMap;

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
        bundle.solution.edit(idle);
        shake::cut(bundle)?;
    }
}

/// The edits that drop each leaf of the `use` around the byte `at` whose name stands nowhere else. A
/// name with a capital stays, because a trait is used without being named.
fn idle_imports(source: &Source, at: usize) -> Result<Vec<Edit>> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let mut leaves = Vec::new();
    for_each_token(source.tokens()?, |tokens, index| {
        let Some(word) = tokens.word(index) else { return };
        let last = || tokens.statement_end(index).min(tokens.len() - 1);
        if word == "use" && tokens.range_between(index, last()).contains(&at) {
            leaves = imports_at(tokens, index);
        }
        // In `use memoise::memoise`, the first word is the crate.
        if !(tokens.follows_word(index, "use") && tokens.is(index + 1, "::")) {
            *counts.entry(word).or_default() += 1;
        }
    });
    let mut edits = Vec::new();
    for Import { name, path, span } in leaves {
        let word = &source.text[span.byte_range()];
        let is_plain = name.as_deref() == Some(word) && name.as_ref() == path.last();
        if is_plain && word.starts_with(char::is_lowercase) && counts.get(word) == Some(&1) {
            // An empty list may stand wherever a leaf does.
            edits.push(Edit::replace(span.byte_range(), "{}"));
        }
    }
    Ok(edits)
}
