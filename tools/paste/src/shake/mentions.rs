//! What a piece of code may refer to.

use crate::text::imports::{Import, Path, imports};
use crate::text::tokens::{Tokens, string_value};
use proc_macro2::{Delimiter, TokenStream};

/// Ends a path that goes on with a macro's variable, and so may name anything in its module.
pub const ANYTHING: &str = "$";

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    /// Names that may be methods or associated items.
    pub members: Vec<String>,
    /// Paths that may be macros that get called.
    pub calls: Vec<Path>,
    /// The leaves of `use` statements inside the code.
    pub imports: Vec<Import>,
}

impl Mentions {
    pub fn of(code: TokenStream) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(code, false);
        mentions
    }

    /// A macro can make anything of a word in its arguments.
    fn scan(&mut self, code: TokenStream, is_argument: bool) {
        let tokens = Tokens::new(code);
        let mut at = 0;
        while at < tokens.len() {
            if let Some(group) = tokens.group(at) {
                self.scan(group.stream(), is_argument || tokens.is_macro_arguments(at));
            } else if let Some(text) = string_value(&tokens.0[at]) {
                self.paths.extend(format_names(&text).map(|name| vec![name.to_owned()]));
            } else if tokens.is_word(at, "use") && !tokens.is(at + 1, "<") {
                self.imports.extend(imports(tokens.stream(at + 1..tokens.statement_end(at))));
            } else if let Some(word) = tokens.word(at) {
                at = self.word(&tokens, at, word, is_argument);
            }
            at += 1;
        }
    }

    /// Notes the path that starts at `at`, and returns the index of its last token.
    fn word(&mut self, tokens: &Tokens, at: usize, word: String, is_argument: bool) -> usize {
        if tokens.follows(at, "'") || tokens.follows(at, "$") && word != "crate" {
            return at;
        }
        let is_after_dot = tokens.follows(at, ".") && !tokens.follows(at, "..");
        let is_method = is_after_dot
            && (tokens.is_group(at + 1, Delimiter::Parenthesis)
                || tokens.is(at + 1, "::")
                || tokens.is(at + 1, "$"));
        let is_defined = tokens.follows_word(at, "fn") || tokens.follows_word(at, "const");
        if is_argument && !tokens.is(at + 1, "!")
            || is_method
            || is_defined
            || tokens.follows(at, "::")
        {
            self.members.push(word.clone());
        }
        let is_label = tokens.is(at + 1, ":")
            && !tokens.is(at + 1, "::")
            && word.starts_with(char::is_lowercase);
        if is_after_dot || tokens.follows_word(at, "fn") || is_label && !is_argument {
            return at;
        }
        let (mut path, mut last) = (vec![word], at);
        while let Some(segment) = tokens.word(last + 3).filter(|_| tokens.is(last + 1, "::")) {
            self.members.push(segment.clone());
            path.push(segment);
            last += 3;
        }
        if tokens.is(last + 1, "::") && tokens.is(last + 3, "$") {
            path.push(ANYTHING.to_owned());
        }
        if is_argument || tokens.is(last + 1, "!") && !tokens.is(last + 1, "!=") {
            self.calls.push(path.clone());
        }
        self.paths.push(path);
        last
    }
}

/// The words inside braces, as in `"{NAME:>WIDTH$}"`.
fn format_names(text: &str) -> impl Iterator<Item = &str> {
    let insides = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = insides
        .flat_map(|inside| inside.split(|each: char| !each.is_alphanumeric() && each != '_'));
    // A width may follow the `0` flag.
    words.map(|word| word.trim_start_matches('0')).filter(|word| !word.is_empty())
}
