//! Listing what a piece of code may refer to.
//!
//! `let row = grid::parse(text).first();` mentions the path `grid::parse`, the path `text` and the
//! member `first`. Where a word may be several things, it is listed as all of them.

use super::Sorts;
use super::paths::{PathAt, full_imports_at, path_at};
use crate::text::imports::{Import, Path};
use crate::text::seals::unsealed;
use crate::text::tokens::{Tokens, has_token, is_outside_name, string_value, words};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The keywords that are not listed as paths. `if !done` would else look like a macro's call. The
/// others here only save time, since no item has a keyword's name.
const KEYWORDS: [&str; 12] =
    ["self", "Self", "let", "fn", "if", "else", "mut", "in", "match", "return", "while", "break"];

/// A path, with the sorts of thing that it may name where it stands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct UsedPath {
    pub path: Path,
    pub sorts: Sorts,
}

/// The spans tell where in the code each thing stands.
#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeMap<UsedPath, Span>,
    /// The names that may be methods or associated items.
    pub members: BTreeMap<String, Span>,
    /// The leaves of the `use` statements inside the code.
    pub imports: Vec<Import>,
    /// The modules that the code defines.
    pub modules: BTreeSet<String>,
    /// The macros that the code defines.
    pub macros: BTreeSet<String>,
    /// The words from which a macro may build a name: those among a macro's arguments, and those
    /// beside a variable, such as `new` in `$module::new`.
    pub loose_words: BTreeMap<String, Span>,
    /// Whether the code puts a name together from a macro's variables, as in `$module::new` and
    /// `.$method()`.
    pub builds_names: bool,
    /// Whether the code has a macro's variable in an import or as the name of a module.
    pub builds_imports: bool,
    /// The statements that are under a `cfg`.
    pub conditional: TokenStream,
}

/// What stands around the tokens that are being read.
#[derive(Clone, Copy, Default)]
struct Context {
    /// They are a macro's arguments, of which the macro can make anything.
    is_argument: bool,
    is_attribute: bool,
    /// They are inside brackets of any kind.
    is_nested: bool,
    /// `let max = …` surely hides the function `max` from the rest of its block.
    do_variables_hide: bool,
}

impl Mentions {
    /// Reads code that stands in the source as an ordinary item.
    pub fn of_written(code: TokenStream) -> Mentions {
        let context = Context { do_variables_hide: true, ..Context::default() };
        let mentions = Mentions::read(code.clone(), context);
        // A glob in an inner block, or a macro that was defined before the `let`, sees past a variable.
        let has_glob = mentions.imports.iter().any(|it| it.name.is_none());
        if has_glob || !mentions.macros.is_empty() {
            return Mentions::of(code);
        }
        mentions
    }

    /// Reads any code, also what a macro holds or makes. There, a variable need not hide a function
    /// of its name, because the two words may come from different macros.
    pub fn of(code: TokenStream) -> Mentions {
        Mentions::read(code, Context::default())
    }

    fn read(code: TokenStream, context: Context) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(code, context, &mut Vec::new());
        mentions
    }

    /// `variables` are those in scope. The ones that `code` declares leave the list at its end.
    fn scan(&mut self, code: TokenStream, context: Context, variables: &mut Vec<String>) {
        let tokens = unsealed(code);
        let outer_variables = variables.len();
        // In `let max = max(a, b);` the variable comes into scope only at the `;`.
        let mut being_declared = None;
        let mut conditional_end = 0;
        let mut at = 0;
        while at < tokens.len() {
            match &tokens.0[at] {
                TokenTree::Group(group) => {
                    if at >= conditional_end && tokens.is_attribute(at, "cfg") {
                        conditional_end = end_of_conditional(&tokens, at);
                        self.conditional.extend(tokens.stream(at + 1..conditional_end));
                    }
                    let inside = Context {
                        is_argument: context.is_argument || tokens.is_macro_arguments(at),
                        is_attribute: context.is_attribute || tokens.follows(at, "#"),
                        is_nested: true,
                        ..context
                    };
                    self.scan(group.stream(), inside, variables);
                }
                literal @ TokenTree::Literal(_) => self.literal(literal),
                TokenTree::Punct(punct) if punct.as_char() == ';' => {
                    variables.extend(being_declared.take());
                }
                TokenTree::Punct(_) => self.punctuation(&tokens, at, context),
                TokenTree::Ident(_) => {
                    if context.do_variables_hide
                        && !context.is_argument
                        && let Some(variable) = declared_variable(&tokens, at)
                    {
                        being_declared = Some(variable);
                    }
                    at = self.word(&tokens, at, context, variables);
                }
            }
            at += 1;
        }
        variables.truncate(outer_variables);
    }

    fn add_path(&mut self, path: Path, sorts: Sorts, span: Span) {
        self.paths.entry(UsedPath { path, sorts }).or_insert(span);
    }

    /// Any string may be a format string, such as `"{NAME:>WIDTH$}"`, which names two constants.
    fn literal(&mut self, literal: &TokenTree) {
        let Some(text) = string_value(literal) else { return };
        for after_brace in text.split('{').skip(1) {
            let Some((inside, _)) = after_brace.split_once('}') else { continue };
            for word in inside.split(is_outside_name) {
                // A width may follow the flag `0`.
                let name = word.trim_start_matches('0');
                if !name.is_empty() {
                    self.add_path(vec![name.to_owned()], Sorts::CONSTANT, literal.span());
                }
            }
        }
    }

    /// Notes whether the punctuation at `at` shows that a macro builds a name.
    fn punctuation(&mut self, tokens: &Tokens, at: usize, context: Context) {
        if tokens.is(at, "$") && !tokens.is_word(at + 1, "crate") {
            // `$name` is two tokens, and `$(…)*` is three. In `$(…)::*`, the `::` itself counts.
            let is_repetition = tokens.group(at + 1).is_some() && !tokens.is(at + 2, "::");
            let after = if is_repetition { at + 3 } else { at + 2 };
            self.builds_names |= tokens.follows(at, "::")
                || is_after_dot(tokens, at)
                || tokens.follows_word(at, "fn")
                || tokens.follows_word(at, "const")
                || tokens.is(after, "::")
                || is_bang(tokens, after);
            self.builds_imports |= tokens.follows_word(at, "mod");
        } else if context.is_argument {
            // In `call!(row, ., len)`, the macro may put the `.` between the two names.
            let joins_names =
                tokens.is(at, "::") || tokens.is(at, "!") || is_after_dot(tokens, at + 1);
            let after = if tokens.is(at, "::") { at + 2 } else { at + 1 };
            let ends_the_argument = after == tokens.len() || tokens.is(after, ",");
            self.builds_names |= joins_names && ends_the_argument;
        }
    }

    /// Notes what starts with the word at `at`, and returns the index of its last token.
    fn word(&mut self, tokens: &Tokens, at: usize, context: Context, declared: &[String]) -> usize {
        let is_lifetime = tokens.follows(at, "'");
        let is_macro_variable = tokens.follows(at, "$") && !tokens.is_word(at, "crate");
        if is_lifetime || is_macro_variable {
            return at;
        }
        // `impl Trait + use<T>` is no import.
        if tokens.is_word(at, "use") && !tokens.is(at + 1, "<") {
            return self.import(tokens, at, context);
        } else if tokens.is_word(at, "mod") {
            self.modules.extend(tokens.word(at + 1));
        } else if tokens.is_word(at, "macro_rules") {
            self.macros.extend(tokens.word(at + 2));
        }

        let span = tokens.0[at].span();
        let PathAt { path, last } = path_at(tokens, at);
        // In `Row::new`, every segment after the first may be a member of a type.
        let first_member = if may_be_member(tokens, at, context) { 0 } else { 1 };
        for member in &path[first_member..] {
            self.members.entry(member.clone()).or_insert(span);
        }
        // `write!(out, …)` stands for `out.write_fmt(…)`, which may be an inherent method.
        if tokens.is_any_word(last, &["write", "writeln"]) && is_bang(tokens, last + 1) {
            self.members.entry("write_fmt".to_owned()).or_insert(span);
        }
        if context.is_argument || is_beside_macro_variable(tokens, at, last) {
            for word in &path {
                self.loose_words.insert(word.clone(), span);
            }
        }

        // The `len` of `.len()`, `<T>::len` and `fn len` is not looked up in the module.
        let is_no_path =
            is_after_dot(tokens, at) || tokens.follows(at, "::") || tokens.follows_word(at, "fn");
        let is_one_word = path.len() == 1;
        if is_no_path && !context.is_argument || is_one_word && tokens.is_any_word(at, &KEYWORDS) {
            return last;
        }
        let is_variable = is_one_word
            && (declared.contains(&path[0]) || !context.is_argument && is_binding(tokens, at));
        let sorts = if context.is_attribute {
            Sorts::ANY
        } else if is_bang(tokens, last + 1) {
            Sorts::CALLED_MACRO
        } else if is_variable {
            // `let WALL = …` is a pattern if there is such a constant.
            Sorts::TYPE | Sorts::CONSTANT
        } else {
            Sorts::TYPE | Sorts::VALUE
        };
        self.add_path(path, sorts, span);
        last
    }

    /// Notes the `use` statement at `at`, and returns the index of the last token that it has read.
    fn import(&mut self, tokens: &Tokens, at: usize, context: Context) -> usize {
        let end = tokens.statement_end(at);
        let span = tokens.0[at].span();
        let tree = tokens.stream(at + 1..end);
        let is_variable =
            |tokens: &Tokens, at| tokens.is(at, "$") && !tokens.is_word(at + 1, "crate");
        if has_token(tree.clone(), is_variable) {
            self.builds_imports = true;
            for word in words(tree) {
                self.loose_words.insert(word, span);
            }
        } else {
            self.imports.extend(full_imports_at(tokens, at));
        }
        // Among a macro's arguments, `use` need not start an import, so the rest is read as code too.
        if context.is_argument { at } else { end - 1 }
    }
}

/// Whether the word at `at` may be the name of a method or of an associated item.
fn may_be_member(tokens: &Tokens, at: usize, context: Context) -> bool {
    // `.len()`, `.parse::<u8>()` or `.len $arguments`. A plain `.len` is a field.
    let is_called = tokens.is_group(at + 1, Delimiter::Parenthesis)
        || tokens.is(at + 1, "::")
        || tokens.is(at + 1, "$");
    let is_method = is_after_dot(tokens, at) && (is_called || context.is_argument);
    // An impl inside a function needs its trait to keep the members that the impl defines.
    let is_defined =
        context.is_nested && (tokens.follows_word(at, "const") || tokens.follows_word(at, "fn"));
    is_method || is_defined || tokens.follows(at, "::")
}

/// Whether the path from `at` to `last` is joined to a macro's variable: `a::$b` or `$a::b`.
fn is_beside_macro_variable(tokens: &Tokens, at: usize, last: usize) -> bool {
    /// How many tokens before `b` the `$` of a repetition such as `$(…),*::b` is looked for.
    const FARTHEST: usize = 6;
    let is_before = tokens.is(last + 1, "::") && tokens.is(last + 3, "$");
    let is_after = tokens.follows(at, "::")
        && (at.saturating_sub(FARTHEST)..at).any(|before| tokens.is(before, "$"));
    is_before || is_after
}

/// Whether the word at `at` is being given a value or a type: `let name`, `let mut name` or `name:`.
fn is_binding(tokens: &Tokens, at: usize) -> bool {
    tokens.is_colon(at + 1)
        || tokens.follows_word(at, "let")
        || tokens.follows_word(at, "mut") && tokens.follows_word(at - 1, "let")
}

fn is_after_dot(tokens: &Tokens, at: usize) -> bool {
    tokens.follows(at, ".") && !tokens.follows(at, "..")
}

fn is_bang(tokens: &Tokens, at: usize) -> bool {
    tokens.is(at, "!") && !tokens.is(at, "!=")
}

/// The name, if a statement `let name = …` starts at `at`. One under an attribute does not count,
/// because a `cfg` may take it away.
fn declared_variable(tokens: &Tokens, at: usize) -> Option<String> {
    if !tokens.is_word(at, "let") {
        return None;
    }
    let is_statement =
        at == 0 || tokens.follows(at, ";") || tokens.is_group(at - 1, Delimiter::Brace);
    let name = if tokens.is_word(at + 1, "mut") { at + 2 } else { at + 1 };
    let is_whole_pattern = tokens.is(name + 1, "=") || tokens.is_colon(name + 1);
    if is_statement && is_whole_pattern { tokens.word(name) } else { None }
}

/// The index at which the code under the `cfg` at `at` has surely ended.
fn end_of_conditional(tokens: &Tokens, at: usize) -> usize {
    let is_inner_attribute = tokens.follows(at, "!");
    let is_on_block = tokens.is_group(at + 1, Delimiter::Brace) && !tokens.is(at + 2, ".");
    if is_inner_attribute {
        tokens.len()
    } else if is_on_block {
        at + 2
    } else {
        tokens.statement_end(at)
    }
}
