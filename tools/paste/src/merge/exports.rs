//! Keeping a library's `#[macro_export]` macros inside its module.
//!
//! Exported, they would land at the top of the paste and clash with the solution's imports. They
//! move to a module of their own instead, because importing a macro where it is defined would also
//! import any function of the same name.

use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, for_each_level, for_each_module};
use anyhow::Result;
use std::collections::BTreeSet;

pub const MODULE: &str = "exported_macros";

/// The library with its exported macros moved, and their names.
pub fn localise(source: &Source) -> Result<(Source, BTreeSet<String>)> {
    let (mut edits, mut moved, mut names) = (Vec::new(), Source::default(), BTreeSet::new());
    for_each_module(source.tokens()?, &mut |tokens| {
        for at in (0..tokens.len()).filter(|&at| tokens.is_word(at, "macro_rules")) {
            let (Some(export), Some(body)) =
                (tokens.attribute_before(at, "macro_export"), tokens.group(at + 3))
            else {
                continue;
            };
            let last = at + 3 + usize::from(tokens.is(at + 4, ";"));
            let range = tokens.range(tokens.item_start(at)).start..tokens.range(last).end;
            let mut cuts = vec![
                Edit::replace(0..range.start, ""),
                Edit::replace(range.end..source.text.len(), "\n"),
                source.removal(tokens.range(export - 1).start..tokens.range(export).end),
            ];
            if source.text[tokens.range(export)].contains("local_inner_macros") {
                for_each_level(body.stream(), &mut |tokens| cuts.extend(qualify_calls(tokens)));
            }
            moved.push(&source.edited(cuts));
            names.insert(tokens.0[at + 2].to_string());
            edits.push(source.removal(range));
        }
    });
    if !names.is_empty() {
        let list = Vec::from_iter(names.iter().cloned()).join(", ");
        moved.push(&format!("pub(in crate) use {{{list}}};").as_str().into());
        let closing = format!("}}\npub(in crate) use self::{MODULE}::{{{list}}};\n");
        let top = Tokens::new(source.tokens()?).inner_attributes_end().unwrap_or(0);
        edits.push(Edit {
            range: top..top,
            replacement: moved.wrapped(&format!("\n#[macro_use]\nmod {MODULE} {{"), &closing),
        });
    }
    Ok((source.edited(edits), names))
}

/// What `local_inner_macros` means: each bare macro call is to the crate's own.
fn qualify_calls(tokens: &Tokens) -> impl Iterator<Item = Edit> {
    let is_bare = |&at: &usize| !tokens.follows(at, "::") && !tokens.follows(at, "$");
    let calls = (0..tokens.len()).filter(|&at| tokens.macro_arguments(at).is_some());
    calls.filter(is_bare).map(|at| Edit::insert(tokens.range(at).start, "$crate::"))
}
