//! Warning about the user's code that can notice being one file on another machine.
//!
//! There are two kinds. Some code may not compile on the site, and always gets a warning. Other code,
//! such as `type_name`, only gives another value. That gets a warning if the value can reach the
//! output, and not if it only serves debugging or is never used.

use crate::merge::Bundle;
use crate::text::source::Source;
use crate::text::tokens::{Tokens, for_each_level, words};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream};
use project::Site;
use std::collections::{BTreeSet, HashMap};

const PLACE_MACROS: [&str; 4] = ["column", "file", "line", "module_path"];
/// No judge reads what these macros print.
#[rustfmt::skip]
const UNJUDGED_MACROS: &[&str] = &[
    "assert", "assert_eq", "assert_ne", "dbg", "debug_assert", "debug_assert_eq", "debug_assert_ne",
    "eprint", "eprintln", "panic", "todo", "unimplemented", "unreachable",
];

/// A warning for each line of the user's own code that may work otherwise on `site`.
pub fn find(bundle: &Bundle, site: &Site) -> Result<Vec<String>> {
    let sources: Vec<&Source> = bundle.own_sources().collect();
    let mut found = changed_values(&sources)?;
    for source in sources {
        found.extend(missing_on_site(source, site)?);
    }
    let mut warnings = Vec::new();
    for Difference { source, at, text } in found {
        let warning = format!("{}: {text}", bundle.place(source, at));
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    Ok(warnings)
}

struct Difference<'a> {
    source: &'a Source,
    /// A byte of `source`.
    at: usize,
    text: String,
}

/// The code that compiles here, and may not on `site`.
fn missing_on_site<'a>(source: &'a Source, site: &Site) -> Result<Vec<Difference<'a>>> {
    // Code with a `cfg` has most likely made provision for Windows.
    let needs_windows = site.windows && !words(source.tokens()?).contains("cfg");
    let site = &site.name;
    let mut found = Vec::new();
    for_each_level(source.tokens()?, &mut |tokens: &Tokens| {
        for at in tokens.indices() {
            let text = if tokens.is_word(at, "env") && tokens.macro_arguments(at).is_some() {
                format!("`env!` does not compile unless {site} sets that variable")
            } else if needs_windows
                && follows_segment(tokens, at, "os")
                && tokens.is_any_word(at, &["unix", "fd", "linux"])
            {
                format!(
                    "{site} is thought to run Windows, which has no `std::os::{}`",
                    tokens.0[at]
                )
            } else {
                continue;
            };
            found.push(Difference { source, at: tokens.range(at).start, text });
        }
    });
    Ok(found)
}

/// Whether `segment::` stands before `at`.
fn follows_segment(tokens: &Tokens, at: usize, segment: &str) -> bool {
    tokens.follows(at, "::") && tokens.is_word(at.wrapping_sub(3), segment)
}

/// The code that gives another value in the paste, where that value can reach the output.
fn changed_values<'a>(sources: &[&'a Source]) -> Result<Vec<Difference<'a>>> {
    let mut bodies = Bodies::new();
    for &source in sources {
        read(source, source.tokens()?, &Owner::Program, &mut bodies);
    }
    let mut found = Vec::new();
    let mut reached = vec![Owner::Program, Owner::Named("main".to_owned())];
    while let Some(owner) = reached.pop() {
        if let Some(body) = bodies.remove(&owner) {
            found.extend(body.differences);
            reached.extend(body.words.into_iter().map(Owner::Named));
        }
    }
    Ok(found)
}

/// What some code belongs to.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Owner {
    /// The code may run without being named, as a constant or a trait's impl does.
    Program,
    /// The code runs only if other code names it. All functions and macros of one name are one owner.
    Named(String),
}

/// The code of one owner, without the parts that no judge sees.
#[derive(Default)]
struct Body<'a> {
    words: BTreeSet<String>,
    differences: Vec<Difference<'a>>,
}

type Bodies<'a> = HashMap<Owner, Body<'a>>;

/// Adds `code`, which is a part of `source`, to the body of `owner` and of the items inside it.
fn read<'a>(source: &'a Source, code: TokenStream, owner: &Owner, bodies: &mut Bodies<'a>) {
    let tokens = Tokens::new(code);
    let mut at = 0;
    while at < tokens.len() {
        if let Some(last) = end_of_unjudged(&tokens, at) {
            at = last;
        } else if let Some(name) = defined_name(&tokens, at) {
            at = end_of_item(&tokens, at);
            if let Some(body) = tokens.group(at) {
                read(source, body.stream(), &Owner::Named(name), bodies);
            }
        } else if let Some(body) = body_of_trait_impl(&tokens, at) {
            // `println!` calls `fmt` without naming it, and so on for most traits of `std`.
            let members = Tokens::new(body.stream());
            let names = members.indices().filter_map(|at| defined_name(&members, at));
            bodies.entry(Owner::Program).or_default().words.extend(names);
        } else if let Some(group) = tokens.group(at) {
            read(source, group.stream(), owner, bodies);
        } else if let Some(word) = tokens.word(at) {
            let body = bodies.entry(owner.clone()).or_default();
            if gives_another_value(&tokens, at) {
                let text =
                    format!("`{word}` gives another value in the paste than under `cargo run`");
                body.differences.push(Difference { source, at: tokens.range(at).start, text });
            }
            body.words.insert(word);
        }
        at += 1;
    }
}

fn gives_another_value(tokens: &Tokens, at: usize) -> bool {
    let is_called = tokens.is(at + 1, "::") || tokens.is_group(at + 1, Delimiter::Parenthesis);
    let is_method = tokens.follows(at, ".");
    tokens.is_any_word(at, &PLACE_MACROS) && tokens.macro_arguments(at).is_some()
        || tokens.is_any_word(at, &["type_name", "type_name_of_val"]) && is_called && !is_method
        || tokens.is_word(at, "caller") && follows_segment(tokens, at, "Location")
}

/// If code that cannot affect the output starts at `at`, the index of its last token.
fn end_of_unjudged(tokens: &Tokens, at: usize) -> Option<usize> {
    let is_debug_only = |condition: &Group| condition.stream().to_string() == "debug_assertions";
    if tokens.is_any_word(at, UNJUDGED_MACROS) && tokens.macro_arguments(at).is_some() {
        return Some(at + 2);
    }
    // An import uses nothing, but `use a as b` gives `a` a name by which it may be used.
    if tokens.is_word(at, "use") {
        let end = tokens.statement_end(at);
        return if words(tokens.stream(at..end)).contains("as") { None } else { Some(end) };
    }
    // This is `if cfg!(debug_assertions) {…}`.
    if tokens.is_word(at, "if")
        && tokens.is_word(at + 1, "cfg")
        && tokens.macro_arguments(at + 1).is_some_and(is_debug_only)
        && tokens.is_group(at + 4, Delimiter::Brace)
    {
        return Some(at + 4);
    }
    // This is `#[cfg(debug_assertions)]`, with the item or statement under it.
    if tokens.is_attribute(at, "cfg")
        && Tokens::new(tokens.group(at)?.stream()).group(1).is_some_and(is_debug_only)
    {
        return Some(end_of_item(tokens, at));
    }
    if tokens.is_word(at, "impl") {
        let end = end_of_item(tokens, at);
        let is_debug = |at: usize| tokens.is_word(at, "Debug") && tokens.is_word(at + 1, "for");
        if (at..end).any(is_debug) {
            return Some(end);
        }
    }
    None
}

/// The name, if `fn name` or `macro_rules! name` starts at `at`. A name that is a macro's variable
/// does not count.
fn defined_name(tokens: &Tokens, at: usize) -> Option<String> {
    if tokens.is_word(at, "fn") {
        tokens.word(at + 1)
    } else if tokens.is_word(at, "macro_rules") && tokens.is_group(at + 3, Delimiter::Brace) {
        tokens.word(at + 2)
    } else {
        None
    }
}

/// The braces, if `impl Trait for Type {…}` starts at `at`.
fn body_of_trait_impl(tokens: &Tokens, at: usize) -> Option<&Group> {
    if !tokens.is_word(at, "impl") {
        return None;
    }
    let end = end_of_item(tokens, at);
    if (at..end).any(|at| tokens.is_word(at, "for")) { tokens.group(end) } else { None }
}

/// The index of the first `{…}` or `;` from `at` on.
fn end_of_item(tokens: &Tokens, at: usize) -> usize {
    let is_end = |&at: &usize| tokens.is_group(at, Delimiter::Brace) || tokens.is(at, ";");
    (at..tokens.len()).find(is_end).unwrap_or(tokens.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warnings_for(solution: &str, library: &str) -> usize {
        changed_values(&[&solution.into(), &library.into()]).unwrap().len()
    }

    const TYPE_OF: &str = "use std::any::type_name;
        pub fn type_of<T>(_: &T) -> &str { type_name::<T>() }
        macro_rules! here { () => { line!() } }";

    #[test]
    fn a_value_that_serves_only_debugging_gets_no_warning() {
        for solution in [
            "fn main() {}",
            "use lib::type_of; use std::any::{type_name, type_name_of_val}; fn main() {}",
            "fn main() { eprintln!(\"{} {}\", type_of(&1), here!()); debug_assert_eq!(line!(), 1); }",
            "fn main() { if cfg!(debug_assertions) { println!(\"{}\", type_of(&1)); } }",
            "fn main() { #[cfg(debug_assertions)] println!(\"{}\", file!()); }",
            "impl<T> fmt::Debug for Row<T> { fn fmt(&self, f: &mut F) -> R { f.write_str(type_name::<T>()) } }
             impl Display for Cell { fn fmt(&self, f: &mut F) -> R { Ok(()) } } fn main() {}",
            "fn main() { let type_name = piece.type_name(); if line != (1) {} }",
        ] {
            assert_eq!(warnings_for(solution, TYPE_OF), 0, "{solution}");
        }
    }

    #[test]
    fn a_value_that_can_reach_the_output_gets_one() {
        for solution in [
            "fn main() { println!(\"{}\", lib::type_of(&1)); }",
            "use lib::type_of as kind; fn main() { kind(&1); }",
            "fn seed() -> u32 { here!() } fn main() { seed(); }",
            "const SEED: u32 = line!(); fn main() {}",
            "fn main() { if cfg!(debug_assertions) {} else { std::any::type_name_of_val(&1); } }",
            "impl<T: Debug> Display for Row<T> { fn fmt(&self, f: &mut F) -> R { f.write_str(type_name::<T>()) } }",
            "impl Row { fn id(&self) -> u32 { Location::caller().line() } } fn main() { Row.id(); }",
        ] {
            assert_eq!(warnings_for(solution, TYPE_OF), 1, "{solution}");
        }
    }
}
