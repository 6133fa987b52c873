//! Keeping the time for which a `RefCell` is borrowed, or a lock is held, when the edition changes.
//!
//! In `if let Some(x) = cell.borrow().get(k) {…} else {…}`, edition 2021 holds the borrow through the
//! `else`, and edition 2024 ends it before. rustc's lint for this misses such guards, so they are
//! found here by their names. A rewrite keeps the meaning, and so does no harm if a name misleads.

use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, for_each_token};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::{Delimiter, Group, TokenStream};
use std::collections::BTreeSet;
use std::ops::Range;

/// Each type that hands out guards, with the methods that do.
const LOCKS: [(&str, &[&str]); 3] = [
    ("RefCell", &["borrow", "borrow_mut", "try_borrow", "try_borrow_mut"]),
    ("Mutex", &["lock", "try_lock"]),
    ("RwLock", &["read", "write", "try_read", "try_write"]),
];
const GUARD_TYPES: [&str; 5] =
    ["Ref", "RefMut", "MutexGuard", "RwLockReadGuard", "RwLockWriteGuard"];

/// The names of the functions and methods that may return a guard.
pub struct Guards(BTreeSet<String>);

/// A source in its new edition.
pub struct Kept {
    pub edits: Vec<Edit>,
    /// The byte of each `if let` that no rewrite suits.
    pub changed: Vec<usize>,
}

/// The indices of the parts of `if let PATTERN = VALUE {…} else …`.
struct IfLet {
    keyword: usize,
    equals: usize,
    body: usize,
    /// The last block of the `else` branches.
    last: usize,
}

impl Guards {
    /// The guards that code can get from `sources`.
    pub fn of<'a>(sources: impl Iterator<Item = &'a Source>) -> Result<Guards> {
        let mut names = BTreeSet::new();
        for source in sources {
            for (_, methods) in LOCKS.iter().filter(|(lock, _)| source.text.contains(lock)) {
                names.extend(methods.iter().map(ToString::to_string));
                for_each_token(source.tokens()?, |tokens, at| {
                    if returns_a_guard(tokens, at) {
                        names.extend(tokens.word(at + 1));
                    }
                });
            }
        }
        Ok(Guards(names))
    }

    /// The rewrites that `source` needs in the edition `target`, which is not its own.
    pub fn keep(&self, source: &Source, target: Edition) -> Result<Kept> {
        let mut kept = Kept { edits: Vec::new(), changed: Vec::new() };
        if self.0.is_empty() {
            return Ok(kept);
        }
        for_each_token(source.tokens()?, |tokens, at| {
            if let Some(parts) = IfLet::at(tokens, at)
                && self.is_taken(tokens, parts.equals + 1..parts.body)
            {
                if target >= Edition::E2024 {
                    kept.edits.extend(parts.as_match(source, tokens));
                } else if leaves_a_loop(tokens.stream(parts.body..parts.last + 1)) {
                    kept.changed.push(tokens.range(at).start);
                } else {
                    kept.edits.extend(parts.as_two_statements(tokens));
                }
            } else if target < Edition::E2024 && self.is_held_past_block(tokens, at) {
                let block = tokens.range(at);
                kept.edits.push(Edit::insert(block.start, "{ let value = "));
                kept.edits.push(Edit::insert(block.end, "; value }"));
            }
        });
        Ok(kept)
    }

    /// Whether the expression at `indices` takes a guard, outside of any block.
    fn is_taken(&self, tokens: &Tokens, indices: Range<usize>) -> bool {
        indices.into_iter().any(|at| match tokens.group(at) {
            Some(group) if group.delimiter() == Delimiter::Brace => false,
            Some(group) => self.is_taken_in(group),
            None => {
                tokens.is_group(at + 1, Delimiter::Parenthesis)
                    && tokens.word(at).is_some_and(|name| self.0.contains(&name))
            }
        })
    }

    fn is_taken_in(&self, group: &Group) -> bool {
        let inside = Tokens::new(group.stream());
        self.is_taken(&inside, 0..inside.len())
    }

    /// In `while let Some(x) = { queue.borrow_mut().pop() } {…}`, only edition 2024 ends the borrow
    /// with the block. This tells whether such a block stands at `at`.
    fn is_held_past_block(&self, tokens: &Tokens, at: usize) -> bool {
        let starts_a_head = tokens.follows(at, "=")
            || tokens.follows_word(at, "match")
            || tokens.follows_word(at, "in");
        starts_a_head
            && tokens.is_group(at, Delimiter::Brace)
            && tokens.is_group(at + 1, Delimiter::Brace)
            && tokens.group(at).is_some_and(|block| self.is_taken_in(block))
    }
}

impl IfLet {
    /// The `if let` that starts at `keyword`, if it has an `else`.
    fn at(tokens: &Tokens, keyword: usize) -> Option<IfLet> {
        if !tokens.is_word(keyword, "if") || !tokens.is_word(keyword + 1, "let") {
            return None;
        }
        let equals = end_of_pattern(tokens, keyword)?;
        let body = body_of_if(tokens, keyword)?;
        // A chain of `let`s compiles only in its own edition.
        if (equals..body).any(|at| tokens.is_word(at, "let")) || !tokens.is_word(body + 1, "else") {
            return None;
        }
        let mut last = body;
        while tokens.is_word(last + 1, "else") {
            if tokens.is_group(last + 2, Delimiter::Brace) {
                last += 2;
            } else if tokens.is_word(last + 2, "if") {
                last = body_of_if(tokens, last + 2)?;
            } else {
                return None;
            }
        }
        Some(IfLet { keyword, equals, body, last })
    }

    /// `match VALUE { PATTERN => {…} _ => … }` holds its guard to the end in both editions.
    fn as_match(&self, source: &Source, tokens: &Tokens) -> [Edit; 4] {
        let (start, equals) = (tokens.range(self.keyword).start, tokens.range(self.equals));
        let pattern = source.text[tokens.range(self.keyword + 1).end..equals.start].trim();
        let is_else_if = tokens.follows_word(self.keyword, "else");
        let (opening, closing) = if is_else_if { ("{ match", " } }") } else { ("match", " }") };
        [
            Edit::replace(start..equals.end, opening),
            Edit::insert(tokens.range(self.body).start, &format!("{{ {pattern} => ")),
            Edit::replace(tokens.range(self.body + 1), "_ =>"),
            Edit::insert(tokens.range(self.last).end, closing),
        ]
    }

    /// In `'a: { if let PATTERN = VALUE { break 'a {…} }; break 'a …; }`, the first statement drops the
    /// guard in both editions.
    fn as_two_statements(&self, tokens: &Tokens) -> [Edit; 4] {
        [
            Edit::insert(tokens.range(self.keyword).start, "{ 'if_let: { "),
            Edit::insert(tokens.range(self.body).start, "{ break 'if_let "),
            Edit::replace(tokens.range(self.body + 1), "}; break 'if_let"),
            Edit::insert(tokens.range(self.last).end, "; } }"),
        ]
    }
}

/// The index of the `=` after the pattern that follows `start`.
fn end_of_pattern(tokens: &Tokens, start: usize) -> Option<usize> {
    (start..tokens.len()).find(|&at| tokens.is(at, "=") && !tokens.follows(at, ".."))
}

/// The index of the block that belongs to the `if` at `keyword`.
fn body_of_if(tokens: &Tokens, keyword: usize) -> Option<usize> {
    let is_let = tokens.is_word(keyword + 1, "let");
    let first = 1 + if is_let { end_of_pattern(tokens, keyword)? } else { keyword };
    // The condition may have blocks of its own, as in `if let Some(x) = unsafe { next() } {…}`.
    let mut awaited_blocks = 0;
    for at in first..tokens.statement_end(first) {
        if tokens.is_any_word(at, &["match", "unsafe", "loop", "if", "else"]) {
            awaited_blocks += 1;
        } else if at > first && tokens.is_group(at, Delimiter::Brace) && !tokens.follows(at, "!") {
            if awaited_blocks == 0 {
                return Some(at);
            }
            awaited_blocks -= 1;
        }
    }
    None
}

/// Whether `fn` stands at `at`, with a guard in its return type.
fn returns_a_guard(tokens: &Tokens, at: usize) -> bool {
    if !tokens.is_word(at, "fn") {
        return false;
    }
    let mut signature =
        (at..tokens.statement_end(at)).take_while(|&at| !tokens.is_group(at, Delimiter::Brace));
    signature.any(|at| tokens.is_any_word(at, &GUARD_TYPES))
}

/// Whether `code` has a `break` or `continue` with no label, for a loop around it. A labelled block
/// allows neither.
fn leaves_a_loop(code: TokenStream) -> bool {
    let tokens = Tokens::new(code);
    let mut awaits_loop_body = false;
    for at in tokens.indices() {
        match (tokens.word(at).as_deref(), tokens.group(at)) {
            (Some("break" | "continue"), _) if !tokens.is(at + 1, "'") => return true,
            (Some("for" | "while" | "loop"), _) => awaits_loop_body = true,
            (_, Some(group)) if awaits_loop_body => {
                awaits_loop_body = group.delimiter() != Delimiter::Brace
            }
            (_, Some(group)) if leaves_a_loop(group.stream()) => return true,
            _ => {}
        }
    }
    false
}
