//! Saying at the user's own line what a C paste cannot do, or does otherwise than `std`.

use crate::merge::{Bundle, Joined, Library};
use crate::refusal::Rejected;
use crate::rustc;
use crate::text::tokens::{Tokens, for_each_token};
use anyhow::{Error, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use proc_macro2::Delimiter;
use std::collections::BTreeSet;
use std::iter;

/// How `mini_std`'s notes of deprecation start.
const NOTE: &str = "in a C paste,";
const OUTSIDE_FUNCTIONS: &str = "in a C paste, `println!` writes its lines later than in `std`, \
                                 which shows if a C function reads or writes too";
const FIXED_HASHER: &str =
    "in a C paste, a hash table may iterate in another order than in `std`, whatever its hasher";
const THREAD_FORM: &str = "write `Builder::new().stack_size(n).spawn(f).unwrap().join().unwrap()`";

pub struct Review<'a> {
    bundle: &'a Bundle<'a>,
    /// Every offset in this file is a byte of this text.
    joined: Joined,
}

/// One use of something that behaves otherwise than in `std`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Difference<'a> {
    offset: usize,
    name: &'a str,
    note: &'a str,
}

impl<'a> Review<'a> {
    pub fn new(bundle: &'a Bundle) -> Self {
        Review { bundle, joined: bundle.join() }
    }

    /// The whole program.
    pub fn text(&self) -> &str {
        &self.joined.source.text
    }

    /// The refusal for an error of rustc's.
    pub fn error(&self, error: &Diagnostic) -> Error {
        // A span past the end of the text is in the call of `main` that `compile` added.
        let span =
            spans(error).last().filter(|span| (span.byte_start as usize) < self.text().len());
        let code = span.and_then(|span| span.text.first());
        let code = code.map_or(String::new(), |line| format!(" (in `{}`)", line.text.trim()));
        let offset = span.map(|span| span.byte_start as usize);
        let is_foreign = offset.is_some_and(|offset| self.foreign_crate(offset).is_some());
        let needs = if is_foreign { "it needs more of `std`: " } else { "" };
        self.refusal(offset, &format!("{needs}{}{code}", error.message))
    }

    /// The refusal of something that the source calls `name`. `reason` follows that name.
    pub fn refusal_of(&self, name: &str, reason: &str) -> Error {
        self.refusal(self.first_mention(name), &format!("`{name}` {reason}"))
    }

    /// One warning for each thing that differs, at its first use. A thread that differs is refused.
    pub fn warnings(&self, diagnostics: &[Diagnostic]) -> Result<Vec<String>> {
        let harmless = self.joined.source.find(is_harmless)?;
        let mut found = Vec::new();
        for_each_token(self.joined.source.tokens()?, |tokens, at| {
            let offset = tokens.range(at).start;
            if declares_outside_functions(tokens, at) {
                found.push(Difference { offset, name: "extern", note: OUTSIDE_FUNCTIONS });
            } else if fixes_a_hasher(tokens, at) {
                found.push(Difference { offset, name: "BuildHasher", note: FIXED_HASHER });
            }
        });
        for diagnostic in diagnostics {
            let offsets: Vec<usize> = spans(diagnostic).map(|at| at.byte_start as usize).collect();
            if let Some(used) = rustc::english::deprecation(diagnostic)
                && used.note.starts_with(NOTE)
                && let (Some(written_at), Some(&called_at)) = (offsets.first(), offsets.last())
                && !harmless.contains(written_at)
            {
                found.push(Difference { offset: called_at, name: used.name, note: used.note });
            }
        }
        found.sort();
        if let Some(thread) = found.iter().find(|difference| difference.name == "spawn") {
            let rule = thread.note.trim_start_matches(NOTE).trim();
            let reason = format!("`spawn`: {rule}; {THREAD_FORM}");
            return Err(self.refusal(Some(thread.offset), &reason));
        }
        let mut named = BTreeSet::new();
        let mut warnings = Vec::new();
        for Difference { offset, name, note } in found {
            if named.insert(name) {
                warnings.push(self.message(Some(offset), "", &format!("`{name}`: {note}")));
            }
        }
        Ok(warnings)
    }

    fn refusal(&self, offset: Option<usize>, reason: &str) -> Error {
        let reason = format!("{reason}; see c-paste.md in the manual");
        Rejected(self.message(offset, "cannot go into a C paste: ", &reason)).into()
    }

    /// Says `text` at the user's own line. If `offset` is in someone else's crate, the name of that
    /// crate follows `lead`.
    fn message(&self, mut offset: Option<usize>, lead: &str, text: &str) -> String {
        let mut whose = String::new();
        if let Some(library) = offset.and_then(|offset| self.foreign_crate(offset)) {
            whose = format!("the crate `{}`: ", library.package.name);
            offset = self.first_use(library);
        }
        let at = offset.or_else(|| self.first_mention("main")).unwrap_or(0);
        let place = self.bundle.place(&self.joined.source, at);
        judge::one_line(&format!("{place}: {lead}{whose}{text}"))
    }

    /// The library that holds `offset`, if someone other than the user wrote that library.
    fn foreign_crate(&self, offset: usize) -> Option<&Library<'_>> {
        self.bundle.published(self.joined.unit_at(offset)?)
    }

    /// Where the user's code first names `library`, or else one that depends on it.
    fn first_use(&self, library: &Library) -> Option<usize> {
        let users =
            self.bundle.libraries.iter().filter(|user| user.reach.contains(&library.module));
        let mentions =
            iter::once(library).chain(users).map(|each| self.first_mention(&each.module));
        let is_users = |offset: &usize| {
            self.joined.unit_at(*offset).is_some() && self.foreign_crate(*offset).is_none()
        };
        mentions.flatten().find(is_users)
    }

    /// The first word or string that is `name`.
    fn first_mention(&self, name: &str) -> Option<usize> {
        let is_name = |tokens: &Tokens, at| self.text()[tokens.range(at)].trim_matches('"') == name;
        self.joined.source.find(is_name).ok()?.pop_first()
    }
}

/// Where in the bundle the diagnostic is, then each macro call that led there.
fn spans(diagnostic: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    rustc::primary_span(diagnostic).into_iter().flat_map(rustc::in_file)
}

/// Whether the call at `at` has a form in which its note does not apply.
fn is_harmless(tokens: &Tokens, at: usize) -> bool {
    match tokens.word(at).as_deref() {
        Some("powi") => tokens.group(at + 1).is_some_and(|power| power.stream().to_string() == "2"),
        Some("join") => past_unwrap(tokens, at + 2) > at + 2,
        Some("spawn") => is_joined_at_once(tokens, at + 2),
        _ => false,
    }
}

/// `at` is just past the call of `spawn`. The handle may pass through a variable.
fn is_joined_at_once(tokens: &Tokens, at: usize) -> bool {
    let mut at = past_unwrap(tokens, at);
    if tokens.is(at, ";") {
        let start = at + 1;
        let handle = if tokens.is_word(start, "let") || tokens.is_word(start + 1, "let") {
            (start..tokens.len()).find(|&index| tokens.is(index, "=")).unwrap_or(start) + 1
        } else {
            start + usize::from(tokens.is_word(start, "match"))
        };
        at = past_unwrap(tokens, handle + 1);
    }
    let has_no_arguments = tokens.group(at + 2).is_some_and(|group| group.stream().is_empty());
    tokens.is(at, ".") && tokens.is_word(at + 1, "join") && has_no_arguments
}

fn past_unwrap(tokens: &Tokens, at: usize) -> usize {
    let is_call = |name: &str| tokens.is(at, ".") && tokens.is_word(at + 1, name);
    at + if is_call("unwrap") || is_call("expect") { 3 } else { usize::from(tokens.is(at, "?")) }
}

fn declares_outside_functions(tokens: &Tokens, at: usize) -> bool {
    let is_block = |body: usize| tokens.is_group(body, Delimiter::Brace);
    tokens.is_word(at, "extern") && (is_block(at + 1) || is_block(at + 2))
}

/// Only a hasher with fixed keys matters, since the default one gives a random order in `std` too.
fn fixes_a_hasher(tokens: &Tokens, at: usize) -> bool {
    tokens.is_word(at, "BuildHasherDefault")
        || tokens.is_word(at, "BuildHasher") && tokens.is_word(at + 1, "for")
}
