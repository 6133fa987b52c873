//! The part of flattening that also reaches into macros, where there is no syntax tree.

use super::{Flattener, Pass, attributes, folder_of, includes};
use crate::text::source::Edit;
use crate::text::tokens::{Tokens, words};
use anyhow::Result;
use proc_macro2::{Delimiter, Literal, TokenStream};

/// Parts of the names of the macros that format text.
const FORMATTING: [&str; 5] = ["print", "format", "write", "panic", "assert"];

/// What stands around the tokens that are being read.
#[derive(Clone, Copy, Default)]
pub struct Inside {
    /// They are in the arguments of a macro call.
    arguments: bool,
    /// They are in the arguments of a macro that formats text, where `name = "…"` is no condition.
    formatting: bool,
    /// They are in a `cfg(…)` or `cfg_attr(…)`.
    condition: bool,
    /// They are in the rules of an exported macro, where features are the caller's.
    exported_macro: bool,
}

impl Inside {
    /// Whether `condition` has to wait until the macro's callers are known.
    fn defers(self, condition: TokenStream) -> bool {
        self.exported_macro && words(condition).contains("feature")
    }
}

impl Pass<'_> {
    pub(super) fn rewrite_tokens(&mut self, stream: TokenStream, inside: Inside) -> Result<()> {
        let tokens = Tokens::new(stream);
        let mut at = 0;
        while at < tokens.len() {
            let is_module = inside.arguments && tokens.is_word(at, "mod") && tokens.is(at + 2, ";");
            let may_be_macro = tokens.is(at + 1, "!") || tokens.is(at + 1, "::");
            let setting = self.passed_setting(&tokens, at, inside);
            let matters = is_module
                || may_be_macro
                || setting.is_some()
                || tokens.group(at).is_some()
                || tokens.is(at, "#");
            if !matters || self.is_removed(tokens.range(at).start) {
                at += 1;
            } else if let Some(length) = setting {
                self.edits.push(Edit::replace(tokens.range_between(at, at + length - 1), "all()"));
                at += length;
            } else if let Some(length) = self.rewrite_attribute(&tokens, at, inside) {
                at += length;
            } else if let Some(length) = self.rewrite_macro(&tokens, at, inside)? {
                at += length;
            } else {
                if let Some(group) = tokens.group(at) {
                    self.rewrite_tokens(group.stream(), self.inside_group(&tokens, at, inside))?;
                } else if is_module {
                    // `cfg_if!` takes such modules. If there is no file, the macro means something else.
                    if let Ok(module) = syn::parse2(tokens.stream(tokens.item_start(at)..at + 3)) {
                        let _ = self.inline(&module);
                    }
                }
                at += 1;
            }
        }
        Ok(())
    }

    fn is_removed(&self, byte: usize) -> bool {
        self.removed.range(..=byte).next_back().is_some_and(|(_, &end)| byte < end)
    }

    fn inside_group(&self, tokens: &Tokens, at: usize, mut inside: Inside) -> Inside {
        if tokens.is_macro_arguments(at) {
            let name = tokens.word(at - 2).unwrap_or_default();
            inside.arguments = true;
            inside.formatting = FORMATTING.iter().any(|part| name.contains(part));
        } else if tokens.follows_word(at, "cfg") || tokens.follows_word(at, "cfg_attr") {
            (inside.condition, inside.formatting) = (true, false);
        }
        inside.exported_macro |= self.flattener.is_library && tokens.is_exported_body(at);
        inside
    }

    /// A macro may put an argument such as `feature = "std"` into a `cfg`. If one that holds starts
    /// at `at`, this is its length in tokens. One that does not hold can stay, since no site sets it.
    fn passed_setting(&self, tokens: &Tokens, at: usize, inside: Inside) -> Option<usize> {
        if !inside.arguments || inside.formatting || inside.exported_macro {
            return None;
        }
        let length = self.flattener.cfg.setting_at(tokens, at)?;
        let is_code = tokens.follows_word(at, "let")
            || tokens.follows_word(at, "mut")
            || tokens.follows(at, ".");
        // A lone word is a condition only where one is plainly asked for.
        let is_alone = (at == 0 || tokens.follows(at, ","))
            && (at + 1 == tokens.len() || tokens.is(at + 1, ","));
        if is_code || length == 1 && !(inside.condition && is_alone) { None } else { Some(length) }
    }

    /// Rewrites the attribute at `at` if it has to change, and then returns its length in tokens.
    fn rewrite_attribute(&mut self, tokens: &Tokens, at: usize, inside: Inside) -> Option<usize> {
        let opening = if tokens.is(at + 1, "!") { "#!" } else { "#" };
        let last = at + opening.len();
        let brackets = tokens.group(last)?;
        if !tokens.is(at, "#")
            || brackets.delimiter() != Delimiter::Bracket
            || inside.defers(brackets.stream())
        {
            return None;
        }
        let Flattener { cfg, is_library, .. } = self.flattener;
        let settled = attributes::settle(brackets.stream(), cfg, *is_library)?;
        let mut settled = Vec::from_iter(settled.iter().map(|each| format!("{opening}[{each}]")));
        // A macro's pattern may insist on a doc comment.
        let is_doc = tokens.is_attribute(last, "doc");
        if inside.arguments && is_doc && settled.is_empty() && !tokens.is(last + 1, "#") {
            settled.push(format!("{opening}[doc = \"\"]"));
        }
        // A pattern may insist on a condition too, as that of `cfg_if!` does. In a published crate,
        // any other such attribute goes, because the cut keeps more of the code under a `cfg`.
        let is_condition =
            tokens.is_attribute(last, "cfg") || tokens.is_attribute(last, "cfg_attr");
        let may_be_needed = cfg.is_users_own || tokens.follows_word(at, "if");
        if inside.arguments && is_condition && may_be_needed && settled.is_empty() {
            settled.push(format!("{opening}[cfg(all())]"));
        }
        let range = tokens.range_between(at, last);
        self.edits.push(if settled.is_empty() {
            self.source.removal(range)
        } else {
            Edit::replace(range, &settled.join(" "))
        });
        Some(opening.len() + 1)
    }

    /// Rewrites the macro call at `at` if it has to change, and then returns its length in tokens.
    fn rewrite_macro(
        &mut self,
        tokens: &Tokens,
        at: usize,
        inside: Inside,
    ) -> Result<Option<usize>> {
        let is_qualified = tokens.is_any_word(at, &["std", "core"]) && tokens.is(at + 1, "::");
        let name_at = if is_qualified { at + 3 } else { at };
        let Some(arguments) = tokens.macro_arguments(name_at) else { return Ok(None) };
        let name = tokens.word(name_at).unwrap_or_default();
        if name == "cfg" && !inside.defers(arguments.stream()) {
            let condition = self.flattener.cfg.evaluate(&Tokens::new(arguments.stream()));
            let text = format!("({})", condition.text());
            self.edits.push(Edit::replace(arguments.span().byte_range(), &text));
            return Ok(Some(name_at + 3 - at));
        }
        let mut last = name_at + 2;
        let environment = &self.flattener.environment;
        let Some(argument) = includes::argument(&name, arguments, environment) else {
            return Ok(None);
        };
        let file = folder_of(self.path).join(&argument);
        let replacement = if name == "include" {
            let included = self.flattener.file(&file, folder_of(&file), self.depth + 1)?;
            if included.parse().is_ok() {
                last += usize::from(tokens.is(last + 1, ";"));
                included.wrapped("", "")
            } else {
                included.wrapped("(", ")")
            }
        } else if name.starts_with("include") {
            let unreadable = |error| format!("cannot read {}: {error}", file.display());
            let literal = includes::literal_of(&file, &name).map_err(unreadable);
            literal.map_err(|why| self.source.error_at(arguments.span(), why))?.as_str().into()
        } else if let Some(value) = environment.get(&argument) {
            let value = Literal::string(value);
            let text = if name == "env" { value.to_string() } else { format!("Some({value})") };
            text.as_str().into()
        } else {
            return Ok(None);
        };
        let first = if tokens.follows(at, "::") { at - 2 } else { at };
        self.edits.push(Edit { range: tokens.range_between(first, last), replacement });
        Ok(Some(last + 1 - at))
    }
}
