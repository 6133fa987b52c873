//! Finding the macros that a library exports, those that other macros define included.

use crate::merge::survey::Macro;
use crate::text::expand::{FUEL, MAX_DEPTH, Rule};
use crate::text::seals::unsealed;
use crate::text::source::Source;
use crate::text::tokens::{Tokens, words};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream};
use std::collections::BTreeSet;
use std::ops::Range;

const ATTRIBUTE: &str = "macro_export";

/// A macro with `#[macro_export]`.
pub struct Export {
    pub name: String,
    pub rules: Group,
    pub form: Form,
    /// The `#[cfg]` attributes under which the macro exists.
    pub conditions: String,
    /// The written modules around the macro, the outermost first.
    pub modules: Vec<Enclosing>,
    /// The byte after the definition, or after the call that makes it.
    pub end: usize,
    /// Whether an item at `end` is an item of the innermost module, and can name the macro.
    pub can_stay: bool,
}

pub enum Form {
    Written {
        item: Range<usize>,
        /// The `#[cfg]` attributes of the items around the definition.
        outer_conditions: String,
    },
    /// Another macro writes the definition.
    Made,
}

#[derive(Clone)]
pub struct Enclosing {
    pub name: String,
    /// The byte after the module's closing brace.
    pub end: usize,
}

/// The exports of `source`. `known` has the macros that it can call, the likeliest last. It may be
/// empty if no macro holds a `#[macro_export]`.
pub fn find(source: &Source, known: &[&Macro]) -> Result<Vec<Export>> {
    let mut finder = Finder { source, known, makers: makers(known), fuel: FUEL, found: Vec::new() };
    finder.walk(source.tokens()?, &Context { can_stay: true, ..Context::default() });
    Ok(finder.found)
}

/// The word `macro_export`, and the names of the macros that may write it.
fn makers(known: &[&Macro]) -> BTreeSet<String> {
    let mut makers = BTreeSet::from([ATTRIBUTE.to_owned()]);
    let mut rest = Vec::from_iter(known.iter().map(|it| (&it.name, words(it.rules.stream()))));
    while let Some(position) = rest.iter().position(|(_, words)| !words.is_disjoint(&makers)) {
        makers.insert(rest.swap_remove(position).0.clone());
    }
    makers
}

struct Finder<'a> {
    source: &'a Source,
    known: &'a [&'a Macro],
    makers: BTreeSet<String>,
    fuel: usize,
    found: Vec<Export>,
}

/// What stands around the code that is being read.
#[derive(Clone, Default)]
struct Context {
    conditions: String,
    modules: Vec<Enclosing>,
    /// In an expansion, the byte after the written call.
    call_end: Option<usize>,
    depth: usize,
    can_stay: bool,
}

impl Finder<'_> {
    fn walk(&mut self, stream: TokenStream, outer: &Context) {
        let tokens = unsealed(stream);
        let inner_end = tokens.inner_attributes().last().map_or(0, |last| last + 1);
        let context = self.under(outer, &tokens, 0..inner_end);
        for at in tokens.indices() {
            let Some(group) = tokens.group(at) else { continue };
            if tokens.is_word(at.wrapping_sub(3), "macro_rules") {
                self.definition(&tokens, at - 3, &context);
            } else if tokens.is_macro_arguments(at) {
                self.call(&tokens, at - 2, &context);
            } else if group.delimiter() == Delimiter::Brace && self.may_export(group, &context) {
                let inside = self.inside(&tokens, at, &context);
                self.walk(group.stream(), &inside);
            }
        }
    }

    fn may_export(&self, body: &Group, context: &Context) -> bool {
        let is_in_body = |word: &String| self.source.text[body.span().byte_range()].contains(word);
        context.call_end.is_some() || self.makers.iter().any(is_in_body)
    }

    /// The context inside the braces at `at`.
    fn inside(&self, tokens: &Tokens, at: usize, context: &Context) -> Context {
        if tokens.module_with_body_at(at).is_none() {
            return Context { can_stay: false, ..context.clone() };
        }
        let mut inside = self.under(context, tokens, tokens.item_start(at - 2)..at);
        if context.call_end.is_none() {
            let name = tokens.0[at - 1].to_string();
            inside.modules.push(Enclosing { name, end: tokens.range(at).end });
        } else {
            inside.can_stay &= tokens.attribute_before(at - 2, "macro_use").is_some();
        }
        inside
    }

    /// `context` with the `cfg`s that stand among `indices`.
    fn under(&self, context: &Context, tokens: &Tokens, indices: Range<usize>) -> Context {
        let mut under = context.clone();
        let is_cfg = |brackets: &Group| unsealed(brackets.stream()).is_word(0, "cfg");
        for at in indices.filter(|&at| tokens.group(at).is_some_and(is_cfg)) {
            under.conditions += &match context.call_end {
                None => format!("#{} ", &self.source.text[tokens.range(at)]),
                Some(_) => format!("#{} ", tokens.0[at]),
            };
        }
        under
    }

    /// Notes the macro whose `macro_rules` stands at `at`, if it is exported.
    fn definition(&mut self, tokens: &Tokens, at: usize, context: &Context) {
        if tokens.attribute_before(at, ATTRIBUTE).is_none() {
            return;
        }
        let Some(rules) = tokens.group(at + 3) else { return };
        let start = tokens.item_start(at);
        let Context { conditions, modules, can_stay, .. } = self.under(context, tokens, start..at);
        let end = context.call_end.unwrap_or_else(|| end_of_item(tokens, at + 3));
        let form = match context.call_end {
            Some(_) => Form::Made,
            None => Form::Written {
                item: tokens.range(start).start..end,
                outer_conditions: context.conditions.clone(),
            },
        };
        let (name, rules) = (tokens.0[at + 2].to_string(), rules.clone());
        self.found.push(Export { name, rules, form, conditions, modules, end, can_stay });
    }

    /// Expands the call of the macro whose name stands at `at`, if that may export a macro.
    fn call(&mut self, tokens: &Tokens, at: usize, context: &Context) {
        let (Some(name), Some(arguments)) = (tokens.word(at), tokens.group(at + 2)) else { return };
        if self.known.is_empty()
            || context.depth >= MAX_DEPTH
            || !self.makers.contains(&name) && words(arguments.stream()).is_disjoint(&self.makers)
        {
            return;
        }
        let mut path_start = at;
        while tokens.follows(path_start, "::") {
            path_start -= if tokens.word(path_start.wrapping_sub(3)).is_some() { 3 } else { 2 };
        }
        let mut inside = self.under(context, tokens, tokens.item_start(path_start)..at);
        inside.call_end = context.call_end.or_else(|| Some(end_of_item(tokens, at + 2)));
        inside.depth += 1;
        if let Some(code) = self.expansion(&name, &Tokens::new(arguments.stream())) {
            self.walk(code, &inside);
        }
    }

    fn expansion(&mut self, name: &str, arguments: &Tokens) -> Option<TokenStream> {
        for definition in self.known.iter().rev().filter(|each| each.name == name) {
            for rule in Rule::all(&definition.rules) {
                if let Some(bindings) = rule.pattern.bind(arguments) {
                    let outputs = rule.template.expand(&bindings, &mut self.fuel)?;
                    return Some(outputs.into_iter().map(|output| output.code).collect());
                }
            }
        }
        None
    }
}

/// The byte after the group at `at`, and after the `;` that may follow it.
fn end_of_item(tokens: &Tokens, at: usize) -> usize {
    tokens.range(if tokens.is(at + 1, ";") { at + 1 } else { at }).end
}
