//! The part of flattening that also reaches into macros, where there is no syntax tree.

use super::{Pass, folder_of, includes};
use crate::text::source::Edit;
use crate::text::tokens::Tokens;
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream};
use std::ops::Range;

impl Pass<'_> {
    /// `is_argument` is set inside the arguments of a macro call.
    pub(super) fn rewrite_tokens(&mut self, stream: TokenStream, is_argument: bool) -> Result<()> {
        let tokens = Tokens::new(stream);
        let mut at = 0;
        while at < tokens.len() {
            let is_removed = |range: &Range<usize>| range.contains(&tokens.range(at).start);
            let is_module = is_argument && tokens.is_word(at, "mod") && tokens.is(at + 2, ";");
            let may_be_macro = tokens.is(at + 1, "!") || tokens.is(at + 1, "::");
            let matters =
                is_module || may_be_macro || tokens.group(at).is_some() || tokens.is(at, "#");
            if !matters || self.removed.iter().any(is_removed) {
                at += 1;
            } else if let Some(length) = self.rewrite_attribute(&tokens, at, is_argument) {
                at += length;
            } else if let Some(length) = self.rewrite_macro(&tokens, at)? {
                at += length;
            } else {
                if let Some(group) = tokens.group(at) {
                    self.rewrite_tokens(
                        group.stream(),
                        is_argument || tokens.is_macro_arguments(at),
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
    fn rewrite_attribute(
        &mut self,
        tokens: &Tokens,
        at: usize,
        is_argument: bool,
    ) -> Option<usize> {
        let opening = if tokens.is(at + 1, "!") { "#!" } else { "#" };
        let last = at + opening.len();
        let inside = tokens
            .group(last)
            .filter(|_| tokens.is(at, "#") && tokens.is_group(last, Delimiter::Bracket))?;
        let mut settled: Vec<String> =
            self.settle(inside.stream())?.iter().map(|each| format!("{opening}[{each}]")).collect();
        // A macro's pattern may insist on a doc comment.
        let is_doc = tokens.is_attribute(last, "doc");
        if is_argument && is_doc && settled.is_empty() && !tokens.is(last + 1, "#") {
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
    fn rewrite_macro(&mut self, tokens: &Tokens, at: usize) -> Result<Option<usize>> {
        let is_qualified =
            (tokens.is_word(at, "std") || tokens.is_word(at, "core")) && tokens.is(at + 1, "::");
        let name_at = if is_qualified { at + 3 } else { at };
        let Some(arguments) = tokens.macro_arguments(name_at) else { return Ok(None) };
        let name = tokens.word(name_at).unwrap_or_default();
        if name == "cfg" {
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
