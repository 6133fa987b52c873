//! Finding the code that may use stdin or stdout, or that starts a thread or exits.
//!
//! This goes by names and imports. Where it is in doubt, it reports a use.

use crate::text::imports::{INSIDE, Import, Path, imports_at};
use crate::text::source::Source;
use crate::text::tokens::{Tokens, string_value};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream};
use std::collections::BTreeMap;

pub const PROCONIO: &str = "proconio";
pub const PRINTS: [&str; 2] = ["print", "println"];
const PROCONIOS_READERS: &str = "input input_interactive input_once read_value \
    read_value_interactive read_value_once is_stdin_empty STDIN_SOURCE";
/// Ways to a stream that do not name it.
const BACK_DOORS: [&str; 4] = ["from_raw_fd", "from_raw_handle", "asm", "global_asm"];
const STREAM_FILES: [&str; 5] = ["/dev/std", "/dev/fd/", "/proc/self/fd/", "CONIN$", "CONOUT$"];

#[derive(Clone, PartialEq)]
pub enum Kind {
    Writes,
    Reads,
    /// It reads through proconio's own buffer, by the macro or the function of this name.
    Proconio(String),
    /// It is code of which nothing is known, such as a function of C.
    Unknown,
    Spawns,
    Exits,
}

/// The path that each imported name stands for.
pub type Names = BTreeMap<String, Path>;

pub struct Finder<'a> {
    /// The names that hold in every module.
    pub everywhere: Names,
    /// The site's crates that may use a stream.
    pub unknown_crates: &'a [String],
}

impl Finder<'_> {
    /// The kind of each use in `source`, by the byte at which it stands.
    pub fn find(mut self, source: &Source) -> Result<BTreeMap<usize, Kind>> {
        if source.text.contains("extern crate proconio") {
            import_proconios_readers(&mut self.everywhere);
        }
        let mut found = BTreeMap::new();
        self.walk(source.tokens()?, self.everywhere.clone(), &mut found);
        Ok(found)
    }

    fn walk(&self, stream: TokenStream, mut names: Names, found: &mut BTreeMap<usize, Kind>) {
        let tokens = Tokens::new(stream);
        let mut imports = Vec::new();
        for at in
            tokens.indices().filter(|&at| tokens.is_word(at, "use") && !tokens.is(at + 1, "<"))
        {
            imports.push(at..tokens.statement_end(at));
            let is_public = (tokens.item_start(at)..at).any(|at| tokens.is_word(at, "pub"));
            for Import { name, path, .. } in imports_at(&tokens, at) {
                let last = path.last().cloned().unwrap_or_default();
                // Other code may call it by a name or a path that gives no hint.
                let is_hidden = is_public && path.len() > 1 || name.as_ref() != Some(&last);
                if is_hidden || path.iter().any(|word| self.unknown_crates.contains(word)) {
                    found.extend(self.kind_of(&path).map(|kind| (tokens.range(at).start, kind)));
                }
                if last == INSIDE && path.iter().rev().nth(1).is_some_and(|it| it == PROCONIO) {
                    import_proconios_readers(&mut names);
                }
                names.extend(name.map(|name| (name, path)));
            }
        }
        for at in tokens.indices().filter(|at| !imports.iter().any(|range| range.contains(at))) {
            if let Some(group) = tokens.group(at) {
                let mut inner = names.clone();
                if tokens.module_with_body_at(at).is_some() || tokens.keyword_of_rules(at).is_some()
                {
                    // An import does not reach another module, in which a macro may be called too.
                    inner.retain(|name, path| !PRINTS.contains(&name.as_str()) || path[0] == "std");
                    inner = self.everywhere.clone().into_iter().chain(inner).collect();
                }
                self.walk(group.stream(), inner, found);
            } else if let Some(kind) = self.kind_at(&tokens, at, &names) {
                found.insert(tokens.range(at).start, kind);
            }
        }
    }

    fn kind_at(&self, tokens: &Tokens, at: usize, names: &Names) -> Option<Kind> {
        let Some(word) = tokens.word(at) else {
            let text = string_value(&tokens.0[at])?;
            return STREAM_FILES.iter().any(|file| text.starts_with(file)).then_some(Kind::Unknown);
        };
        let arguments = tokens.macro_arguments(at).map(|group| Tokens::new(group.stream()));
        let is_called = tokens.is_group(at + 1, Delimiter::Parenthesis);
        let is_harmless = match word.as_str() {
            "extern" => {
                let is_block = (1..3).any(|step| tokens.is_group(at + step, Delimiter::Brace));
                return is_block.then_some(Kind::Unknown);
            }
            "stdin" | "stdout" => {
                let method = if tokens.is_word(at + 3, "lock") { at + 6 } else { at + 3 };
                is_called && tokens.is_any_word(method, &["flush", "is_terminal"])
            }
            "print" => is_called || tokens.is(at + 1, "<") || tokens.is(at + 1, "::"),
            "exit" => !is_called && !tokens.follows(at, "::"),
            // In `from: usize`, the word is a variable. proconio's own calls start with `@`.
            _ if word.starts_with("input") || word.starts_with("read_value") => {
                arguments.is_none_or(|it| it.is_word(0, "from") && !it.is_colon(1) || it.is(0, "@"))
            }
            _ => false,
        };
        if is_harmless {
            return None;
        }
        let (mut path, mut first) = (vec![word], at);
        while tokens.follows(first, "::") && tokens.is_identifier(first.wrapping_sub(3)) {
            first -= 3;
            path.splice(..0, tokens.word(first));
        }
        if let Some(imported) = names.get(&path[0]) {
            path.splice(..1, imported.clone());
        }
        self.kind_of(&path)
    }

    fn kind_of(&self, path: &[String]) -> Option<Kind> {
        let is_in = |module: &str| path.iter().any(|word| word.contains(module));
        Some(match path.last()?.as_str() {
            _ if self.unknown_crates.contains(&path[0]) => Kind::Unknown,
            // Any other macro of these names has rules, which are looked at too.
            "print" | "println" if path.len() == 1 || path[0] == "std" => Kind::Writes,
            "stdout" | "fastout" => Kind::Writes,
            "stdin" => Kind::Reads,
            "Command" if is_in("process") => Kind::Unknown,
            name if BACK_DOORS.contains(&name) => Kind::Unknown,
            name if is_in(PROCONIO) && PROCONIOS_READERS.split(' ').any(|it| it == name) => {
                Kind::Proconio(name.to_owned())
            }
            "spawn" | "spawn_scoped" => Kind::Spawns,
            "exit" => Kind::Exits,
            _ => return None,
        })
    }
}

fn import_proconios_readers(names: &mut Names) {
    for name in PROCONIOS_READERS.split(' ') {
        names.entry(name.to_owned()).or_insert(vec![PROCONIO.to_owned(), name.to_owned()]);
    }
}
