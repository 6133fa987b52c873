//! Turning `extern crate` into imports of modules.

use super::Relocator;
use crate::merge::Unit;
use crate::text::source::Edit;
use crate::text::tokens::{Tokens, words};
use proc_macro2::TokenStream;
use std::ops::Range;

impl Relocator<'_> {
    /// Rewrites every `extern crate` in `stream`, which `is_top` if it is the whole crate.
    pub(super) fn extern_crates(&mut self, stream: TokenStream, is_top: bool) {
        let tokens = Tokens::new(stream);
        for at in tokens.indices() {
            if let Some(group) = tokens.group(at) {
                self.extern_crates(group.stream(), false);
            } else if tokens.is_word(at, "extern") && tokens.is_word(at + 1, "crate") {
                self.extern_crate(&tokens, at, is_top);
            }
        }
    }

    fn extern_crate(&mut self, tokens: &Tokens, at: usize, is_top: bool) {
        let end = tokens.statement_end(at);
        let (Some(name), Some(alias)) = (tokens.word(at + 2), tokens.word(end - 1)) else { return };
        let member = match self.plan.crates[self.member].dependencies.get(&name) {
            Some(&member) if end < tokens.len() => member,
            None if name == "self" && self.member != Unit::Solution => self.member,
            _ => return self.outside_crate(tokens, at, alias, is_top),
        };
        let module = &self.plan.modules[member];
        if let Some(brackets) = tokens.attribute_before(at, "macro_use") {
            // The words are `macro_use`, and then the macros if it lists any.
            let listed = words(tokens.stream(brackets..brackets + 1));
            for name in self.plan.macros_at_top(member) {
                if listed.len() == 1 || listed.contains(&name) {
                    self.macro_uses.insert(name, module.clone());
                }
            }
        }

        let start = tokens.item_start(at);
        let item = tokens.range_between(start, end);
        if is_top && self.member == Unit::Solution && alias == *module {
            self.edits.push(self.source.removal(item));
        } else {
            let mut import = String::new();
            for brackets in (start..at).filter(|&at| tokens.is_attribute(at, "cfg")) {
                import += &self.source.text[attribute(tokens, brackets)];
            }
            if tokens.follows_word(at, "pub") {
                import += "pub ";
                self.reexported.insert(module.clone());
            } else if (start..at).any(|at| tokens.is_word(at, "pub")) {
                import += "pub(crate) ";
            }
            import += &format!("use crate::{module} as {alias};");
            self.edits.push(Edit::replace(item, &import));
        }
        self.externs.insert(alias, module.clone());
    }

    /// The statement stays for a crate that is not in the file, such as `core` or a site's crate.
    /// But two of its effects need the top of a crate, which a library no longer has.
    fn outside_crate(&mut self, tokens: &Tokens, at: usize, alias: String, is_top: bool) {
        let name = tokens.word(at + 2).unwrap_or_default();
        let Some(own) = self.module_of(self.member) else { return };
        if let Some(brackets) = tokens.attribute_before(at, "macro_use") {
            self.edits.push(self.source.removal(attribute(tokens, brackets)));
            // The macros of these three are in scope anyway.
            if !["std", "core", "alloc"].contains(&name.as_str()) {
                self.glue.insert(format!("#[macro_use] extern crate {name} as _;"));
            }
        }
        // Every module of the crate may start a path with the new name.
        if is_top && alias != name && alias != "_" && !["std", "core"].contains(&alias.as_str()) {
            // The bundle has `alloc` at its top, which is the shorter path.
            let path = if name == "alloc" { name } else { format!("{own}::{alias}") };
            self.externs.insert(alias, path);
        }
    }
}

/// The bytes of the attribute whose brackets stand at `brackets`.
fn attribute(tokens: &Tokens, brackets: usize) -> Range<usize> {
    tokens.range_between(brackets - 1, brackets)
}
