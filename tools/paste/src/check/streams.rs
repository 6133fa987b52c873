//! Naming the lines that go past the lib's buffers, to stdin or stdout themselves.

use crate::merge::Bundle;
use crate::text::source::Source;
use crate::text::tokens::{Tokens, words};
use anyhow::Result;
use proc_macro2::Delimiter;

const LIB: &str = "cplib";
/// The files of the lib that hold its buffers.
const OWNERS: [&str; 3] = ["stdin.rs", "stdout.rs", "run.rs"];
const WRITES: [&str; 4] = ["write", "writeln", "write_all", "write_fmt"];

const SECOND_WRITER: &str = "this text goes past the lib's buffer, so it can come out of order; \
    print only with the lib, which `#[macro_use] extern crate cplib;` gives to `println!`";
const SECOND_READER: &str = "the lib reads ahead and holds output back, so this second reader \
    can miss input or hang; read only with the lib";

/// One warning for the first such line of each kind in each of the user's crates.
pub fn warnings(bundle: &Bundle) -> Result<Vec<String>> {
    let Some(lib) = bundle.libraries.iter().find(|library| library.module == LIB) else {
        return Ok(Vec::new());
    };
    // The cut has left only what the solution uses. Until the lib reads, it holds nothing back.
    let used = words(lib.source.tokens()?);
    if !used.contains("resume") {
        return Ok(Vec::new());
    }
    let lib_prints = used.contains("__print") || used.contains("put");

    let mut warnings = Vec::new();
    for source in bundle.own_sources() {
        let has_writes = !words(source.tokens()?).is_disjoint(&WRITES.map(String::from).into());
        let is_solution = std::ptr::eq(source, &bundle.solution);
        let writer = first(source, |tokens, at| {
            lib_prints
                && (has_writes && opens(tokens, at, "stdout") || is_solution && prints(tokens, at))
        })?;
        let reader = first(source, |tokens, at| {
            opens(tokens, at, "stdin") || is_at_path(tokens, at, "proconio", "is_stdin_empty")
        })?;
        for (start, text) in [(writer, SECOND_WRITER), (reader, SECOND_READER)] {
            warnings.extend(start.map(|start| format!("{}: {text}", bundle.place(source, start))));
        }
    }
    Ok(warnings)
}

/// The first byte of `source`, outside the [`OWNERS`], where a token `matches`.
fn first(source: &Source, matches: impl Fn(&Tokens, usize) -> bool) -> Result<Option<usize>> {
    let mut starts = source.find(matches)?;
    starts.retain(|&start| {
        let file = source.origin_at(start).map(|(file, _)| file);
        !file.is_some_and(|file| OWNERS.iter().any(|owner| file.ends_with(format!("io/{owner}"))))
    });
    Ok(starts.first().copied())
}

/// Whether `stream()` is called at `at`, for more than a flush or a question.
fn opens(tokens: &Tokens, at: usize, stream: &str) -> bool {
    let is_method = tokens.follows(at, ".");
    let next_call = if tokens.is_word(at + 3, "lock") { at + 6 } else { at + 3 };
    tokens.is_word(at, stream)
        && !is_method
        && tokens.is_group(at + 1, Delimiter::Parenthesis)
        && !tokens.is_any_word(next_call, &["flush", "is_terminal"])
}

/// Whether `std`'s `print!` or `println!` is called at `at`. Merging has given the lib's a path.
fn prints(tokens: &Tokens, at: usize) -> bool {
    let has_other_path = tokens.follows(at, "::") && !tokens.is_word(at.wrapping_sub(3), "std");
    tokens.is_any_word(at, &["print", "println"])
        && tokens.macro_arguments(at).is_some()
        && !has_other_path
}

/// Whether `first::last` or `first::{…, last}` starts at `at`.
fn is_at_path(tokens: &Tokens, at: usize, first: &str, last: &str) -> bool {
    tokens.is_word(at, first)
        && tokens.is(at + 1, "::")
        && at + 3 < tokens.len()
        && words(tokens.stream(at + 3..at + 4)).contains(last)
}
