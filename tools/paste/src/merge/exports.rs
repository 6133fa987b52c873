//! Keeping a library's `#[macro_export]` macros inside its module.
//!
//! Exported, they would land at the top of the paste and clash with the solution's imports. They
//! move to a module of their own instead, because importing a macro where it is defined would also
//! import any function of the same name.

use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, for_each_level};
use anyhow::Result;
use proc_macro2::TokenStream;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub const MODULE: &str = "exported_macros";

/// The library with its exported macros moved, and their names.
pub fn localise(source: &Source) -> Result<(Source, BTreeSet<String>)> {
    let mut exports =
        Exports { source, edits: Vec::new(), moved: Source::default(), names: BTreeMap::new() };
    exports.collect(source.tokens()?, "");
    let Exports { mut edits, mut moved, names, .. } = exports;
    if !names.is_empty() {
        let imports = |from: &str| -> String {
            let line = |(conditions, names): (&String, &BTreeSet<String>)| {
                format!(
                    "{conditions}pub(in crate) use {from}{{{}}};\n",
                    Vec::from_iter(names.iter().cloned()).join(", ")
                )
            };
            names.iter().map(line).collect()
        };
        moved.push(&imports("").as_str().into());
        let closing = format!("}}\n{}", imports(&format!("self::{MODULE}::")));
        let top = Tokens::new(source.tokens()?).inner_attributes_end().unwrap_or(0);
        edits.push(Edit {
            range: top..top,
            replacement: moved.wrapped(&format!("\n#[macro_use]\nmod {MODULE} {{"), &closing),
        });
    }
    Ok((source.edited(edits), names.into_values().flatten().collect()))
}

struct Exports<'a> {
    source: &'a Source,
    edits: Vec<Edit>,
    moved: Source,
    /// The macros by the `cfg`s that they exist under.
    names: BTreeMap<String, BTreeSet<String>>,
}

impl Exports<'_> {
    /// A macro takes along the `cfg`s of the modules that it leaves, `outer`.
    fn collect(&mut self, module: TokenStream, outer: &str) {
        let (source, tokens) = (self.source, Tokens::new(module));
        let conditions = |indices: Range<usize>| -> String {
            let brackets = indices.filter(|&at| tokens.is_attribute(at, "cfg"));
            brackets.map(|at| format!("#{} ", &source.text[tokens.range(at)])).collect()
        };
        let inner = tokens.inner_attributes().last().map_or(0, |last| last + 1);
        let outer = outer.to_owned() + &conditions(0..inner);
        for at in 0..tokens.len() {
            let own = || outer.clone() + &conditions(tokens.item_start(at)..at);
            if let Some(body) = tokens.group(at + 2).filter(|_| tokens.is_word(at, "mod")) {
                self.collect(body.stream(), &own());
            }
            let Some(body) = tokens.group(at + 3).filter(|_| tokens.is_word(at, "macro_rules"))
            else {
                continue;
            };
            let Some(export) = tokens.attribute_before(at, "macro_export") else { continue };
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
            self.moved.push(&outer.as_str().into());
            self.moved.push(&source.edited(cuts));
            self.names.entry(own()).or_default().insert(tokens.0[at + 2].to_string());
            self.edits.push(source.removal(range));
        }
    }
}

/// What `local_inner_macros` means: each bare macro call is to the crate's own.
fn qualify_calls(tokens: &Tokens) -> impl Iterator<Item = Edit> {
    let is_bare = |&at: &usize| !tokens.follows(at, "::") && !tokens.follows(at, "$");
    let calls = (0..tokens.len()).filter(|&at| tokens.macro_arguments(at).is_some());
    calls.filter(is_bare).map(|at| Edit::insert(tokens.range(at).start, "$crate::"))
}
