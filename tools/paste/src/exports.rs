//! Keeping a library's `#[macro_export]` macros inside its module.
//!
//! Exported, they would land at the top of the paste and clash with the solution's imports. They
//! move to a module of their own instead, because importing a macro where it is defined would also
//! import any function of the same name.

use crate::source::{Edit, Source};
use crate::tokens::{for_each_level, name, range_of};
use anyhow::Result;
use std::collections::BTreeSet;
use syn::visit::Visit;

/// The library with its exported macros moved, and their names.
pub fn localise(source: &Source) -> Result<(Source, BTreeSet<String>)> {
    if !source.text.contains("macro_export") {
        return Ok((source.clone(), BTreeSet::new()));
    }
    let file = source.parse()?;
    let mut mover =
        Mover { source, edits: Vec::new(), moved: Source::default(), names: BTreeSet::new() };
    mover.visit_file(&file);
    let Mover { mut edits, mut moved, names, .. } = mover;
    if !names.is_empty() {
        let list =
            Vec::from_iter(names.iter().map(|name| crate::tokens::identifier(name))).join(", ");
        moved.push(&format!("pub(crate) use {{{list}}};").as_str().into());
        let closing = format!("}}\npub(crate) use self::exported_macros::{{{list}}};\n");
        let module = moved.wrapped("\n#[macro_use]\nmod exported_macros {", &closing);
        let top = file.attrs.last().map_or(0, |attribute| range_of(attribute).end);
        edits.push(Edit { range: top..top, replacement: module });
    }
    Ok((source.edited(edits), names))
}

struct Mover<'a> {
    source: &'a Source,
    edits: Vec<Edit>,
    moved: Source,
    names: BTreeSet<String>,
}

impl Visit<'_> for Mover<'_> {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let export = item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"));
        let (Some(export), Some(ident)) = (export, &item.ident) else { return };
        let range = range_of(item);
        let mut edits = vec![
            Edit::replace(0..range.start, ""),
            Edit::replace(range.end..self.source.text.len(), "\n"),
            self.source.removal(range_of(export)),
        ];
        // Its only possible argument is `local_inner_macros`.
        if matches!(export.meta, syn::Meta::List(_)) {
            for_each_level(item.mac.tokens.clone(), &mut |tokens| {
                let is_bare = |&at: &usize| !tokens.follows(at, "::") && !tokens.follows(at, "$");
                let calls = (0..tokens.len()).filter(|&at| tokens.macro_arguments(at).is_some());
                edits.extend(
                    calls
                        .filter(is_bare)
                        .map(|at| Edit::insert(tokens.range(at).start, "$crate::")),
                );
            });
        }
        self.moved.push(&self.source.edited(edits));
        self.names.insert(name(ident));
        self.edits.push(self.source.removal(range));
    }
}
