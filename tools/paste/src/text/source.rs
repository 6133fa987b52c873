//! Rust text that remembers, through every edit, where each line came from.

use super::imports::imports_at;
use super::tokens::{Tokens, for_each_token};
use crate::refusal::Rejected;
use anyhow::{Context, Error, Result};
use proc_macro2::{LexError, Span, TokenStream};
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

/// A file, and a line in it that is counted from 1.
pub type Origin = (Rc<Path>, usize);

#[derive(Clone, Default)]
pub struct Source {
    pub text: String,
    /// The origin of each line of `text`. A line that this tool wrote has none.
    origins: Vec<Option<Origin>>,
    /// The tokens are kept, because most steps read them and many change nothing.
    tokens: OnceCell<TokenStream>,
}

/// New text for a range of bytes.
#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: Source,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: &str) -> Edit {
        Edit { range, replacement: text.into() }
    }

    pub fn insert(at: usize, text: &str) -> Edit {
        Edit::replace(at..at, text)
    }
}

/// Text that this tool wrote.
impl From<&str> for Source {
    fn from(text: &str) -> Source {
        Source::new(text.to_owned(), vec![None; text.lines().count()])
    }
}

impl Source {
    fn new(text: String, origins: Vec<Option<Origin>>) -> Source {
        Source { text, origins, tokens: OnceCell::new() }
    }

    /// Reads a file as rustc does: without a byte-order mark or shebang, and with CRLF as LF.
    pub fn read(path: &Path) -> Result<Source> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let text = String::from_utf8(bytes)
            .map_err(|_| Rejected(format!("{} must be saved as UTF-8", path.display())))?;
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.insert_str(0, "//");
        }
        let path: Rc<Path> = path.into();
        let origin = |line| Some((path.clone(), line));
        let origins = (1..=text.lines().count()).map(origin).collect();
        Ok(Source::new(text, origins))
    }

    /// The file of each line that has an origin.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.origins.iter().flatten().map(|(file, _)| &**file)
    }

    /// Where the byte `at` came from. If this tool wrote its line, the nearest origin above is given.
    pub fn origin_at(&self, at: usize) -> Option<&Origin> {
        let before = &self.text.as_bytes()[..at];
        let lines_above = before.iter().filter(|&&byte| byte == b'\n').count();
        self.origins.iter().take(lines_above + 1).flatten().next_back()
    }

    /// The words that stand where a crate's name could: `a` in `a::f()`, `use {a, b}`, `a as b` and
    /// `extern crate a`.
    pub fn path_starts(&self) -> Result<BTreeSet<String>> {
        let mut words = BTreeSet::new();
        for_each_token(self.tokens()?, |tokens, at| {
            if tokens.is(at + 1, "::")
                || tokens.is_word(at + 1, "as")
                || tokens.follows_word(at, "crate")
            {
                words.extend(tokens.word(at));
            }
            if tokens.follows_word(at, "use") {
                for leaf in imports_at(tokens, at - 1) {
                    words.extend(leaf.path.first().cloned());
                }
            }
        });
        Ok(words)
    }

    /// The first byte of each token for which `is_wanted` holds, in order.
    pub fn find(&self, is_wanted: impl Fn(&Tokens, usize) -> bool) -> Result<BTreeSet<usize>> {
        let mut starts = BTreeSet::new();
        for_each_token(self.tokens()?, |tokens, at| {
            if is_wanted(tokens, at) {
                starts.insert(tokens.range(at).start);
            }
        });
        Ok(starts)
    }

    /// A text of nothing but blanks, which has as many lines and bytes as this one.
    pub fn blanked(&self) -> Source {
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        Source::new(self.text.bytes().map(blank).collect(), self.origins.clone())
    }

    /// A refusal that names the file and line of `span`.
    pub fn error_at(&self, span: Span, message: impl Display) -> Error {
        // An error at the end of the input has no line of its own.
        let last_line = self.origins.iter().flatten().next_back();
        let origin = self.origins.get(span.start().line.wrapping_sub(1)).and_then(Option::as_ref);
        match origin.or(last_line) {
            Some((path, line)) => Rejected(format!("{}:{line}: {message}", path.display())).into(),
            None => Rejected(message.to_string()).into(),
        }
    }

    pub fn tokens(&self) -> Result<TokenStream> {
        if let Some(tokens) = self.tokens.get() {
            return Ok(tokens.clone());
        }
        let tokens = self.text.parse().map_err(|error: LexError| {
            self.error_at(error.span(), "an unclosed bracket, string or comment")
        })?;
        Ok(self.tokens.get_or_init(|| tokens).clone())
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.tokens()?).map_err(|error| self.error_at(error.span(), error))
    }

    pub fn push(&mut self, other: &Source) {
        self.push_part(&other.text, &other.origins);
    }

    /// Appends `text`, whose lines have the first of `origins`.
    fn push_part(&mut self, text: &str, origins: &[Option<Origin>]) {
        self.tokens.take();
        for (line, origin) in text.split_inclusive('\n').zip(origins) {
            if !self.text.ends_with('\n')
                && let Some(open_line) = self.origins.last_mut()
            {
                // A line that is joined from two parts keeps the first origin that it gets.
                if open_line.is_none() {
                    open_line.clone_from(origin);
                }
            } else {
                self.origins.push(origin.clone());
            }
            self.text += line;
        }
    }

    /// This text on lines of its own, between `before` and `after`.
    pub fn wrapped(&self, before: &str, after: &str) -> Source {
        let mut wrapped = Source::from(format!("{before}\n").as_str());
        wrapped.push(self);
        if !wrapped.text.ends_with('\n') {
            wrapped.push(&"\n".into());
        }
        wrapped.push(&after.into());
        wrapped
    }

    pub fn edit(&mut self, edits: Vec<Edit>) {
        *self = self.edited(edits);
    }

    /// This text with `edits` made. An edit inside the range of another is dropped.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Source {
        if edits.is_empty() {
            return self.clone();
        }
        // Among edits that start at one byte, insertions come first, and then the longest.
        edits
            .sort_by_key(|Edit { range, .. }| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut result = Source::default();
        // The text before the byte `done` is handled. That byte is on `line`, counted from 0.
        let mut done = 0;
        let mut line = 0;
        for Edit { range, replacement } in edits {
            if range.start < done && range.end <= done {
                continue;
            }
            result.push_part(&self.text[done..range.start.max(done)], &self.origins[line..]);
            result.push(&replacement);
            line += self.text[done..range.end].matches('\n').count();
            done = range.end;
        }
        result.push_part(&self.text[done..], &self.origins[line..]);
        result
    }

    /// The edit that removes `range`. It also removes the lines if nothing else is on them.
    pub fn removal(&self, range: Range<usize>) -> Edit {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            let next_line = self.text.len() - after.len() + 1;
            return Edit::replace(before.len()..next_line, "");
        }
        // The space keeps the neighbours from joining into one token.
        Edit::replace(range, " ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_origin_through_edits() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        let source = Source::read(&path).unwrap();
        let first_line = 0..source.text.find('\n').unwrap();
        let edits = vec![
            source.removal(first_line),
            Edit::replace(1..2, "inside"),
            Edit::insert(0, "a\nb\n"),
        ];
        let edited = source.edited(edits);
        assert!(edited.text.starts_with("a\nb\nname"));
        let lines = edited.origins[1..4].iter().map(|origin| Some(origin.as_ref()?.1));
        assert_eq!(Vec::from_iter(lines), [None, Some(2), Some(3)]);
    }
}
