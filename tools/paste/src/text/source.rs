//! Rust text that remembers, through every edit, where each line came from.

use super::imports::imports_at;
use super::tokens::for_each_level;
use anyhow::{Context, Result, anyhow};
use proc_macro2::TokenStream;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::{cmp::Reverse, fs};

pub type Origin = (Rc<Path>, usize);

#[derive(Clone, Default)]
pub struct Source {
    pub text: String,
    /// One for each line; `None` for a line that a tool wrote.
    origins: Vec<Option<Origin>>,
    /// Most steps want the tokens, and many change nothing.
    tokens: OnceCell<TokenStream>,
}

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

impl From<&str> for Source {
    fn from(text: &str) -> Source {
        Source {
            text: text.to_owned(),
            origins: vec![None; text.lines().count()],
            tokens: OnceCell::new(),
        }
    }
}

impl Source {
    /// Reads a file as rustc does: without a byte-order mark or shebang, and with CRLF as LF.
    pub fn read(path: &Path) -> Result<Source> {
        Source::read_fixed(path, &BTreeMap::new())
    }

    /// The same, with new text for ranges of the file's bytes.
    pub fn read_fixed(path: &Path, fixes: &BTreeMap<(usize, usize), String>) -> Result<Source> {
        let mut text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut untouched = text.len();
        for (&(start, end), fix) in fixes.iter().rev() {
            if end <= untouched && text.get(start..end).is_some() {
                text.replace_range(start..end, fix);
                untouched = start;
            }
        }
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.insert_str(0, "//");
        }
        let path: Rc<Path> = path.into();
        let origins = (1..=text.lines().count()).map(|line| Some((path.clone(), line))).collect();
        Ok(Source { text, origins, tokens: OnceCell::new() })
    }

    /// Where `line`, counted from 1, came from.
    fn origin(&self, line: usize) -> Option<&Origin> {
        self.origins.get(line.checked_sub(1)?)?.as_ref()
    }

    /// Where the byte `at` came from; for a line that a tool wrote, the nearest one above.
    pub fn origin_at(&self, at: usize) -> Option<&Origin> {
        let line = self.text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count();
        self.origins.iter().take(line + 1).flatten().next_back()
    }

    /// The words that are used as a crate's name would be.
    pub fn path_starts(&self) -> Result<BTreeSet<String>> {
        let mut words = BTreeSet::new();
        for_each_level(self.tokens()?, &mut |tokens| {
            let is_start = |&at: &usize| {
                tokens.is(at + 1, "::")
                    || tokens.is_word(at + 1, "as")
                    || tokens.follows_word(at, "crate")
            };
            words.extend((0..tokens.len()).filter(is_start).filter_map(|at| tokens.word(at)));
            let lists = (0..tokens.len()).filter(|&at| tokens.follows_word(at, "use"));
            let lists = lists.flat_map(|at| imports_at(tokens, at - 1));
            words.extend(lists.filter_map(|leaf| leaf.path.into_iter().next()));
        });
        Ok(words)
    }

    /// Nothing but blanks, with each line and byte where it was.
    pub fn blanked(&self) -> Source {
        let text = self.text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        Source { text, origins: self.origins.clone(), tokens: OnceCell::new() }
    }

    /// An error that names the file and line of `span`.
    pub fn error_at(
        &self,
        span: proc_macro2::Span,
        message: impl std::fmt::Display,
    ) -> anyhow::Error {
        match self.origin(span.start().line).or(self.origins.iter().flatten().next_back()) {
            Some((path, line)) => anyhow!("{}:{line}: {message}", path.display()),
            None => anyhow!("{message}"),
        }
    }

    pub fn tokens(&self) -> Result<TokenStream> {
        if let Some(tokens) = self.tokens.get() {
            return Ok(tokens.clone());
        }
        let tokens: TokenStream = self.text.parse().map_err(|error: proc_macro2::LexError| {
            self.rejected(error.span(), "an unclosed bracket, string or comment")
        })?;
        Ok(self.tokens.get_or_init(|| tokens).clone())
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.tokens()?).map_err(|error| self.rejected(error.span(), error))
    }

    fn rejected(&self, span: proc_macro2::Span, fault: impl std::fmt::Display) -> anyhow::Error {
        crate::refusal::Rejected(self.error_at(span, fault).to_string()).into()
    }

    pub fn push(&mut self, other: &Source) {
        self.push_part(&other.text, &other.origins);
    }

    fn push_part(&mut self, text: &str, origins: &[Option<Origin>]) {
        self.tokens.take();
        for (line, origin) in text.split_inclusive('\n').zip(origins) {
            match self.origins.last_mut() {
                Some(last) if !self.text.ends_with('\n') => *last = last.take().or(origin.clone()),
                _ => self.origins.push(origin.clone()),
            }
            self.text += line;
        }
    }

    /// This text between two pieces of glue, on lines of its own.
    pub fn wrapped(&self, before: &str, after: &str) -> Source {
        let mut wrapped = Source::from(&*format!("{before}\n"));
        wrapped.push(self);
        wrapped.push(&if wrapped.text.ends_with('\n') { "" } else { "\n" }.into());
        wrapped.push(&after.into());
        wrapped
    }

    /// The text with `edits` made. An edit inside another's range is dropped.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Source {
        if edits.is_empty() {
            return self.clone();
        }
        edits.sort_by_key(|edit| {
            (edit.range.start, !edit.range.is_empty(), Reverse(edit.range.end))
        });
        let mut result = Source::default();
        let (mut done, mut line) = (0, 0);
        for Edit { range, replacement } in edits {
            if range.end <= done && range.start < done {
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

    /// Removes `range`, and its lines if nothing else is on them.
    pub fn removal(&self, range: Range<usize>) -> Edit {
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            return Edit::replace(before.len()..self.text.len() - after.len() + 1, "");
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
        assert_eq!(
            [2, 3, 4].map(|line| edited.origin(line).map(|origin| origin.1)),
            [None, Some(2), Some(3)]
        );
    }
}
