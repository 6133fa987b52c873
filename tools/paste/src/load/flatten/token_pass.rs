//! The part of flattening that also reaches into macros, where there is no syntax tree.

use super::{Pass, folder_of, includes};
use crate::text::source::Edit;
use crate::text::tokens::{Tokens, words};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream};

#[derive(Clone, Copy, Default)]
pub struct Inside {
    /// The arguments of a macro call.
    arguments: bool,
    /// The rules of an exported macro, where features are the caller's.
    exported_macro: bool,
}

impl Inside {
    fn defers(self, condition: TokenStream) -> bool {
        self.exported_macro && words(condition).contains("feature")
    }
}

impl Pass<'_> {
    pub(super) fn rewrite_tokens(&mut self, stream: TokenStream, inside: Inside) -> Result<()> {
        let tokens = Tokens::new(stream);
        let mut at = 0;
        while at < tokens.len() {
            let is_removed = || {
                let start = tokens.range(at).start;
                self.removed.range(..=start).next_back().is_some_and(|(_, &end)| start < end)
            };
            let is_module = inside.arguments && tokens.is_word(at, "mod") && tokens.is(at + 2, ";");
            let may_be_macro = tokens.is(at + 1, "!") || tokens.is(at + 1, "::");
            let matters =
                is_module || may_be_macro || tokens.group(at).is_some() || tokens.is(at, "#");
            if !matters || is_removed() {
                at += 1;
            } else if let Some(length) = self.rewrite_attribute(&tokens, at, inside) {
                at += length;
            } else if let Some(length) = self.rewrite_macro(&tokens, at, inside)? {
                at += length;
            } else {
                if let Some(group) = tokens.group(at) {
                    self.rewrite_tokens(
                        group.stream(),
                        Inside {
                            arguments: inside.arguments || tokens.is_macro_arguments(at),
                            exported_macro: inside.exported_macro
                                || self.flattener.is_library && tokens.is_exported_body(at),
                        },
                    )?;
                } else if is_module {
                    // As in `cfg_if!`. If there is no such file, the macro means something else.
                    let module = syn::parse2(tokens.stream(tokens.item_start(at)..at + 3));
                    let _ = module.map(|module| self.inline(&module));
                }
                at += 1;
            }
        }
        Ok(())
    }

    /// If an attribute at `at` changes, its length in tokens.
    fn rewrite_attribute(&mut self, tokens: &Tokens, at: usize, inside: Inside) -> Option<usize> {
        let opening = if tokens.is(at + 1, "!") { "#!" } else { "#" };
        let last = at + opening.len();
        let brackets = tokens
            .group(last)
            .filter(|_| tokens.is(at, "#") && tokens.is_group(last, Delimiter::Bracket))
            .filter(|brackets| !inside.defers(brackets.stream()))?;
        let mut settled: Vec<String> = self
            .settle(brackets.stream())?
            .iter()
            .map(|each| format!("{opening}[{each}]"))
            .collect();
        // A macro's pattern may insist on a doc comment.
        let is_doc = tokens.is_attribute(last, "doc");
        if inside.arguments && is_doc && settled.is_empty() && !tokens.is(last + 1, "#") {
            settled.push(format!("{opening}[doc = \"\"]"));
        }
        let range = tokens.range(at).start..tokens.range(last).end;
        self.edits.push(if settled.is_empty() {
            self.source.removal(range)
        } else {
            Edit::replace(range, &settled.join(" "))
        });
        Some(opening.len() + 1)
    }

    /// If a macro call at `at` changes, its length in tokens.
    fn rewrite_macro(
        &mut self,
        tokens: &Tokens,
        at: usize,
        inside: Inside,
    ) -> Result<Option<usize>> {
        let is_qualified =
            (tokens.is_word(at, "std") || tokens.is_word(at, "core")) && tokens.is(at + 1, "::");
        let name_at = if is_qualified { at + 3 } else { at };
        let Some(arguments) = tokens.macro_arguments(name_at) else { return Ok(None) };
        let name = tokens.word(name_at).unwrap_or_default();
        if name == "cfg" && !inside.defers(arguments.stream()) {
            let condition = self.flattener.cfg.evaluate(&Tokens::new(arguments.stream()));
            self.edits.push(Edit::replace(
                arguments.span().byte_range(),
                &format!("({})", condition.text()),
            ));
            return Ok(Some(name_at + 3 - at));
        }
        let expansion =
            includes::expand(&name, arguments.stream(), self.path, &self.flattener.environment);
        let mut last = name_at + 2;
        let replacement = match expansion
            .map_err(|error| self.source.error_at(arguments.span(), format!("{error:#}")))?
        {
            None => return Ok(None),
            Some(includes::Expansion::Literal(text)) => text.as_str().into(),
            Some(includes::Expansion::File(file)) => {
                let included = self.flattener.file(&file, folder_of(&file), self.depth + 1)?;
                if included.parse().is_ok() {
                    last += usize::from(tokens.is(last + 1, ";"));
                    included.wrapped("", "")
                } else {
                    included.wrapped("(", ")")
                }
            }
        };
        let first = if tokens.follows(at, "::") { at - 2 } else { at };
        self.edits
            .push(Edit { range: tokens.range(first).start..tokens.range(last).end, replacement });
        Ok(Some(last + 1 - at))
    }
}
