//! What a piece of code may refer to.

use super::index::{ANY, CONSTANT, FUNCTION, MACRO, MODULE, OUTSIDE, Sorts, TYPE};
use super::items::{is_any, opened, without_seals};
use crate::text::imports::{Import, Path, imports};
use crate::text::tokens::{Tokens, string_value, words};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// A call may also be to a procedural macro, for which a module stands.
pub const CALLED: Sorts = MACRO | MODULE;

/// Those that may stand before the operator `!`, and the commonest others.
const KEYWORDS: [&str; 12] =
    ["self", "Self", "let", "fn", "if", "else", "mut", "in", "match", "return", "while", "break"];

#[derive(Default)]
pub struct Mentions {
    /// Each with the sorts of thing that it may be, and where it first stands.
    pub paths: BTreeMap<(Path, Sorts), Span>,
    /// Names that may be methods or associated items.
    pub members: BTreeMap<String, Span>,
    /// The leaves of `use` statements inside the code.
    pub imports: Vec<(Import, Span)>,
    /// The modules and macros that it defines.
    pub modules: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    /// The words from which a macro may build a name: its arguments, and those beside a variable.
    pub loose: BTreeMap<String, Span>,
    /// It puts a path, or the name of a method or macro, together from a macro's variables.
    pub builds_names: bool,
    /// It does that for an import or a module.
    pub builds_imports: bool,
    /// The statements under a `cfg`.
    pub conditional: TokenStream,
}

#[derive(Clone, Copy, Default)]
struct Context {
    /// A macro can make anything of its arguments.
    is_argument: bool,
    is_attribute: bool,
    is_nested: bool,
    /// Whether `let` surely hides a function from the rest of its block, as it need not in a macro.
    has_plain_variables: bool,
}

impl Mentions {
    /// `is_written` tells the code from what a macro makes or holds.
    pub fn of(code: TokenStream, is_written: bool) -> Mentions {
        let mut mentions = Mentions::default();
        let context = Context { has_plain_variables: is_written, ..Context::default() };
        mentions.scan(code.clone(), context, &mut Vec::new());
        let has_glob = mentions.imports.iter().any(|(import, _)| import.name.is_none());
        if is_written && (has_glob || !mentions.macros.is_empty()) {
            return Mentions::of(code, false);
        }
        mentions
    }

    fn scan(&mut self, code: TokenStream, context: Context, variables: &mut Vec<String>) {
        let (tokens, outer) = (opened(code), variables.len());
        let (mut at, mut covered, mut declared) = (0, 0, None);
        while at < tokens.len() {
            match &tokens.0[at] {
                TokenTree::Group(group) => {
                    if at >= covered && tokens.is_attribute(at, "cfg") {
                        covered = conditional_end(&tokens, at);
                        self.conditional.extend(tokens.stream(at + 1..covered));
                    }
                    let inside = Context {
                        is_argument: context.is_argument || tokens.is_macro_arguments(at),
                        is_attribute: context.is_attribute || tokens.follows(at, "#"),
                        is_nested: true,
                        ..context
                    };
                    self.scan(group.stream(), inside, variables);
                }
                TokenTree::Literal(literal) => {
                    for name in string_value(&tokens.0[at]).iter().flat_map(|it| format_names(it)) {
                        self.paths
                            .entry((vec![name.to_owned()], CONSTANT))
                            .or_insert(literal.span());
                    }
                }
                TokenTree::Punct(punct) if punct.as_char() == ';' => {
                    variables.extend(declared.take());
                }
                TokenTree::Punct(_) => self.punctuation(&tokens, at, context),
                TokenTree::Ident(_) => {
                    if context.has_plain_variables
                        && !context.is_argument
                        && tokens.is_word(at, "let")
                    {
                        declared = declared_variable(&tokens, at).or(declared);
                    }
                    at = self.word(&tokens, at, context, variables);
                }
            }
            at += 1;
        }
        variables.truncate(outer);
    }

    fn punctuation(&mut self, tokens: &Tokens, at: usize, context: Context) {
        if tokens.is(at, "$") && !tokens.is_word(at + 1, "crate") {
            let after =
                at + if tokens.group(at + 1).is_some() && !tokens.is(at + 2, "::") { 3 } else { 2 };
            self.builds_names |= tokens.follows(at, "::")
                || is_after_dot(tokens, at)
                || tokens.follows_word(at, "fn")
                || tokens.follows_word(at, "const")
                || tokens.is(after, "::")
                || tokens.is(after, "!") && !tokens.is(after, "!=");
            self.builds_imports |= tokens.follows_word(at, "mod");
        } else if context.is_argument {
            // Passed on its own, to be put between two names.
            let after = at + if tokens.is(at, "::") { 2 } else { 1 };
            let is_joint =
                tokens.is(at, "::") || tokens.is(at, "!") || is_after_dot(tokens, at + 1);
            self.builds_names |= is_joint && (after == tokens.len() || tokens.is(after, ","));
        }
    }

    /// Notes what starts at `at`, and returns the index of its last token.
    fn word(
        &mut self,
        tokens: &Tokens,
        at: usize,
        context: Context,
        variables: &[String],
    ) -> usize {
        let (word, span) = (tokens.word(at).unwrap_or_default(), tokens.0[at].span());
        if tokens.follows(at, "'") || tokens.follows(at, "$") && word != "crate" {
            return at;
        }
        match word.as_str() {
            "use" if !tokens.is(at + 1, "<") => return self.import(tokens, at, context),
            "mod" => self.modules.extend(tokens.word(at + 1)),
            "macro_rules" => self.macros.extend(tokens.word(at + 2)),
            _ => {}
        }
        let (path, last) = path_at(tokens, at);
        let is_dotted = is_after_dot(tokens, at);
        let is_called = tokens.is_group(at + 1, Delimiter::Parenthesis)
            || tokens.is(at + 1, "::")
            || tokens.is(at + 1, "$");
        // An impl inside a function needs the members of its trait.
        let is_defined = context.is_nested && is_any(tokens, at.wrapping_sub(1), &["const", "fn"]);
        let is_continued = tokens.follows(at, "::");
        let is_member =
            is_dotted && (is_called || context.is_argument) || is_defined || is_continued;
        for member in &path[usize::from(!is_member)..] {
            self.members.entry(member.clone()).or_insert(span);
        }
        let is_beside_variable = tokens.is(last + 1, "::") && tokens.is(last + 3, "$")
            || is_continued && (at.saturating_sub(6)..at).any(|before| tokens.is(before, "$"));
        if context.is_argument || is_beside_variable {
            self.loose.extend(path.iter().map(|word| (word.clone(), span)));
        }
        if !context.is_argument && (is_dotted || is_continued || tokens.follows_word(at, "fn")) {
            return last;
        }
        let is_variable = path.len() == 1
            && (variables.contains(&word)
                || !context.is_argument
                    && (tokens.is(at + 1, ":") && !tokens.is(at + 1, "::")
                        || tokens.follows_word(at, "let")
                        || tokens.follows_word(at, "mut") && tokens.follows_word(at - 1, "let")));
        let is_call = tokens.is(last + 1, "!") && !tokens.is(last + 1, "!=");
        let sorts = if context.is_attribute {
            ANY
        } else if is_call {
            CALLED
        } else {
            TYPE | CONSTANT | if is_variable { 0 } else { FUNCTION }
        };
        if path.len() > 1 || !is_any(tokens, at, &KEYWORDS) {
            self.paths.entry((path, sorts)).or_insert(span);
        }
        last
    }

    fn import(&mut self, tokens: &Tokens, at: usize, context: Context) -> usize {
        let (end, span) = (tokens.statement_end(at), tokens.0[at].span());
        let tree = without_seals(tokens.stream(at + 1..end));
        if tree.to_string().replace("$ crate", "").replace("$crate", "").contains('$') {
            self.builds_imports = true;
            self.loose.extend(words(tree).into_iter().map(|word| (word, span)));
        } else {
            for mut import in imports(tree) {
                if tokens.is(at + 1, "::") {
                    import.path.insert(0, OUTSIDE.to_owned());
                }
                self.imports.push((import, span));
            }
        }
        // Among a macro's arguments, it need not be an import at all.
        if context.is_argument { at } else { end - 1 }
    }
}

/// The path that starts with the word at `at`, and the index of its last token.
pub fn path_at(tokens: &Tokens, at: usize) -> (Path, usize) {
    let (mut path, mut last) = (Vec::from_iter(tokens.word(at)), at);
    while tokens.is(last + 1, "::")
        && let Some(segment) = tokens.word(last + 3)
    {
        path.push(segment);
        last += 3;
    }
    (path, last)
}

fn is_after_dot(tokens: &Tokens, at: usize) -> bool {
    tokens.follows(at, ".") && !tokens.follows(at, "..")
}

/// The name in a statement `let name = …` that is under no attribute.
fn declared_variable(tokens: &Tokens, at: usize) -> Option<String> {
    let is_statement =
        at == 0 || tokens.follows(at, ";") || tokens.is_group(at - 1, Delimiter::Brace);
    let name = at + 1 + usize::from(tokens.is_word(at + 1, "mut"));
    let is_alone =
        tokens.is(name + 1, "=") || tokens.is(name + 1, ":") && !tokens.is(name + 1, "::");
    tokens.word(name).filter(|_| is_statement && is_alone)
}

/// An inner attribute covers all that follows. An outer one ends at the next `;`, if not before.
fn conditional_end(tokens: &Tokens, at: usize) -> usize {
    let is_block = tokens.is_group(at + 1, Delimiter::Brace) && !tokens.is(at + 2, ".");
    if tokens.follows(at, "!") {
        tokens.len()
    } else if is_block {
        at + 2
    } else {
        tokens.statement_end(at)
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
