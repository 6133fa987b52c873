//! What is left of the [stand-ins](stand_ins) after a cut.

use crate::load::stand_ins;
use crate::merge::Bundle;
use crate::shake;
use crate::text::imports::{Import, imports_at};
use crate::text::source::{Edit, Source};
use crate::text::tokens::for_each_level;
use anyhow::{Result, bail};
use std::ops::Range;

/// Refuses a solution that needs what cannot be pasted, and not one that only imports it.
pub fn shed(bundle: &mut Bundle) -> Result<()> {
    loop {
        let kept = bundle.libraries.iter().filter(|library| library.is_placeholder);
        let obstacles = kept.filter_map(|each| {
            Some((stand_ins::obstacle(each.package, &each.source)?, &each.module))
        });
        let Some(((_, reason), module)) = obstacles.min() else { return Ok(()) };
        let Some((at, name)) = shake::kept_by(bundle, module)? else { bail!(reason) };
        let Some(leaf) = idle_import(&bundle.solution, &name)? else {
            bail!("{}: {reason}", bundle.place(&bundle.solution, at));
        };
        bundle.solution = bundle.solution.edited(vec![Edit::replace(leaf, "{}")]);
        shake::cut(bundle)?;
    }
}

/// Where the function or macro `name` is imported, if it stands nowhere else.
fn idle_import(source: &Source, name: &str) -> Result<Option<Range<usize>>> {
    let (mut places, mut is_imported) = (Vec::new(), false);
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in 0..tokens.len() {
            places.extend(
                (tokens.is_word(at, name) && !tokens.is(at + 1, "::")).then(|| tokens.range(at)),
            );
            let is_plain = |leaf: &Import| {
                leaf.name.as_deref() == Some(name) && leaf.path.last() == leaf.name.as_ref()
            };
            is_imported |= tokens.is_word(at, "use") && imports_at(tokens, at).iter().any(is_plain);
        }
    });
    // A trait is used without being named, and a module as the start of a path.
    let is_idle = is_imported
        && places.len() == 1
        && name.starts_with(char::is_lowercase)
        && source.text.matches(&format!("{name}::")).count() <= 1;
    Ok(places.pop().filter(|_| is_idle))
}
