//! What an `impl` is about, and what a macro call may define, read from their tokens.

use super::mentions::Mentions;
use crate::text::imports::Path;
use crate::text::tokens::{Tokens, words};
use proc_macro2::{Delimiter, TokenStream};
use std::collections::BTreeSet;

const DEFINING: [&str; 9] =
    ["struct", "enum", "union", "type", "const", "static", "mod", "fn", "trait"];

/// The trait and the type of an `impl`. Without either of them, nothing can use it.
pub struct Header {
    pub paths: Vec<Path>,
}

impl Header {
    /// The header whose `impl` keyword is at `keyword`. Bounds are left out: a trait that is named
    /// only there is needed by the impl, not the other way round.
    pub fn parse(tokens: &Tokens, keyword: usize) -> Header {
        let (mut at, mut depth) = (keyword + 1, 0);
        let mut parameters = Vec::new();
        while at < tokens.len() && (depth > 0 || at == keyword + 1 && tokens.is(at, "<")) {
            if depth == 1
                && (tokens.follows(at, "<")
                    || tokens.follows(at, ",")
                    || tokens.follows_word(at, "const"))
            {
                parameters.extend(tokens.word(at));
            }
            depth += i32::from(tokens.is(at, "<"))
                - i32::from(tokens.is(at, ">") && !tokens.follows(at, "-"));
            at += 1;
        }
        let end = (at..body_of(tokens, at)).find(|&index| tokens.is_word(index, "where"));
        let mut paths = Mentions::of(tokens.stream(at..end.unwrap_or(body_of(tokens, at)))).paths;
        paths.retain(|path| !parameters.contains(&path[0]));
        Header { paths }
    }
}

/// The index of the `{…}` or `;` that ends the item around `at`, or else the length.
fn body_of(tokens: &Tokens, at: usize) -> usize {
    let is_end = |&index: &usize| tokens.is_group(index, Delimiter::Brace) || tokens.is(index, ";");
    (at..tokens.len()).find(is_end).unwrap_or(tokens.len())
}

/// An over-estimate of the items that a macro call stands for.
#[derive(Default)]
pub struct Outline {
    pub defines: BTreeSet<String>,
    pub impls: Vec<Header>,
    /// The methods of the traits that it defines.
    pub members: Vec<String>,
    pub arguments: BTreeSet<String>,
    /// The macros that it defines.
    pub macros: BTreeSet<String>,
    /// It imports names, or nothing could be made of it.
    pub is_opaque: bool,
}

impl Outline {
    /// `bodies` gives the definitions of the macros with a name.
    pub fn of(call: TokenStream, bodies: &dyn Fn(&str) -> Vec<TokenStream>) -> Outline {
        let tokens = Tokens::new(call.clone());
        let arguments = (0..tokens.len()).rev().find_map(|at| tokens.group(at));
        let mut outline = Outline {
            arguments: arguments.map(|group| words(group.stream())).unwrap_or_default(),
            ..Outline::default()
        };
        outline.scan(call, bodies, &mut BTreeSet::new());
        outline.is_opaque |= outline.defines.is_empty() && outline.impls.is_empty();
        outline
    }

    fn scan(
        &mut self,
        code: TokenStream,
        bodies: &dyn Fn(&str) -> Vec<TokenStream>,
        seen: &mut BTreeSet<String>,
    ) {
        let tokens = Tokens::new(code);
        let mut at = 0;
        while at < tokens.len() {
            let word = tokens
                .word(at)
                .filter(|_| !tokens.follows(at, "$") && !tokens.follows(at, "'"))
                .unwrap_or_default();
            if let Some(group) = tokens.group(at) {
                self.scan(group.stream(), bodies, seen);
            } else if tokens.macro_arguments(at).is_some() && seen.insert(word.clone()) {
                bodies(&word).into_iter().for_each(|body| self.scan(body, bodies, seen));
            } else if word == "macro_rules" && tokens.is(at + 2, "$") {
                self.macros.extend(self.arguments.iter().cloned());
            } else if word == "impl" {
                self.impls.push(Header::parse(&tokens, at));
                at = body_of(&tokens, at);
            } else if DEFINING.contains(&word.as_str()) {
                self.definition(&tokens, at);
                if word == "fn" || word == "trait" {
                    at = body_of(&tokens, at);
                }
            }
            self.is_opaque |= word == "use";
            at += 1;
        }
    }

    fn definition(&mut self, tokens: &Tokens, keyword: usize) {
        let at = keyword
            + 1
            + usize::from(tokens.is_word(keyword + 1, "mut") || tokens.is_word(keyword + 1, "ref"));
        if tokens.is(at, "$") {
            // Which argument it is cannot be told, but convention says how it is spelled.
            let is_lower_case = tokens.is_word(keyword, "fn") || tokens.is_word(keyword, "mod");
            let (likely, others): (Vec<_>, Vec<_>) = self
                .arguments
                .iter()
                .cloned()
                .partition(|word| word.starts_with(char::is_uppercase) != is_lower_case);
            self.defines.extend(if likely.is_empty() { others } else { likely });
        }
        self.defines.extend(tokens.word(at));
        if let Some(body) =
            tokens.group(body_of(tokens, at)).filter(|_| tokens.is_word(keyword, "trait"))
        {
            self.members.extend(words(body.stream()));
            self.members.extend(self.arguments.iter().cloned());
        }
    }
}
