//! Filling in a template's variables.

use super::names;
use judge::one_line;
use rustc_lexer::{LiteralKind, TokenKind};

pub struct Variables<'a> {
    pub name: &'a str,
    /// The title and the URL come from a web page, so they may hold anything.
    pub title: &'a str,
    pub url: &'a str,
}

/// Where in a template a variable stands.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    LineComment,
    BlockComment,
    String,
    RawString,
}

impl Context {
    fn of(token: TokenKind) -> Context {
        match token {
            TokenKind::LineComment => Context::LineComment,
            TokenKind::BlockComment { .. } => Context::BlockComment,
            TokenKind::Literal { kind, .. } => match kind {
                LiteralKind::Str { .. } | LiteralKind::ByteStr { .. } => Context::String,
                LiteralKind::RawStr { .. } | LiteralKind::RawByteStr { .. } => Context::RawString,
                _ => Context::Code,
            },
            _ => Context::Code,
        }
    }
}

impl Variables<'_> {
    /// The title and the URL are filled in only within comments and strings, where they stay text.
    pub fn fill(&self, template: &str) -> String {
        let template = template
            .replace("PROBLEM_NAME", self.name)
            .replace("PROBLEM_IDENTIFIER", &names::folded(self.name));
        let mut filled = String::new();
        let mut rest: &str = &template;
        for token in rustc_lexer::tokenize(&template) {
            let (text, after) = rest.split_at(token.len);
            rest = after;
            match Context::of(token.kind) {
                Context::Code => filled += text,
                context => filled += &self.fill_token(text, context),
            }
        }
        filled
    }

    fn fill_token(&self, token: &str, context: Context) -> String {
        let variables = [("PROBLEM_TITLE", self.title), ("PROBLEM_URL", self.url)];
        let mut filled = String::new();
        let mut rest = token;
        while let Some(next) = rest.chars().next() {
            let Some((variable, value)) = variables.iter().find(|it| rest.starts_with(it.0)) else {
                filled.push(next);
                rest = &rest[next.len_utf8()..];
                continue;
            };
            rest = &rest[variable.len()..];
            let value = one_line(value);
            // No comment may become a doc comment, as `//` would before `!` or `/`.
            if filled == "//" || filled == "/*" {
                filled.push(' ');
            }
            match context {
                Context::BlockComment => push_in_block_comment(&mut filled, &value, rest),
                Context::String => {
                    filled += &without_braces(&value).replace('\\', r"\\").replace('"', "\\\"")
                }
                Context::RawString => filled += &without_braces(&value).replace('"', "'"),
                Context::LineComment | Context::Code => filled += &value,
            }
        }
        filled
    }
}

/// Any string may be a format string, in which braces would name a variable.
fn without_braces(text: &str) -> String {
    text.replace('{', "(").replace('}', ")")
}

/// Adds `text` with a space wherever `/*` or `*/` would form, also with what stands around it.
fn push_in_block_comment(comment: &mut String, text: &str, following: &str) {
    let keep_apart = |comment: &mut String, next: &str| {
        if comment.ends_with('/') && next.starts_with('*')
            || comment.ends_with('*') && next.starts_with('/')
        {
            comment.push(' ');
        }
    };
    for (index, character) in text.char_indices() {
        keep_apart(comment, &text[index..]);
        comment.push(character);
    }
    keep_apart(comment, following);
}

#[cfg(test)]
mod tests {
    use super::*;
    use judge::Rng;

    #[test]
    fn plain_text_is_filled_in_as_it_is() {
        let variables = Variables { name: "A-b", title: "A*B \"PROBLEM_URL\"", url: "https://x/" };
        let template = "// PROBLEM_TITLE\nconst PROBLEM_URL: &str = \"PROBLEM_URL PROBLEM_TITLE\";\n\
                        /* PROBLEM_URL */ fn PROBLEM_IDENTIFIER() {} // PROBLEM_NAME";
        let expected = "// A*B \"PROBLEM_URL\"\nconst PROBLEM_URL: &str = \"https://x/ A*B \\\"PROBLEM_URL\\\"\";\n\
                        /* https://x/ */ fn a_b() {} // A-b";
        assert_eq!(variables.fill(template), expected);
    }

    #[test]
    fn no_title_changes_the_tokens_of_a_template() {
        let template = "//PROBLEM_TITLE\n/*PROBLEM_TITLE*/ a /* /PROBLEM_TITLEPROBLEM_URL* *PROBLEM_URL/ */ \
            '\"' \"PROBLEM_TITLE\" r\"PROBLEM_URL\" r#\"PROBLEM_TITLE#\"# PROBLEM_TITLE;";
        let kinds = |text: &str| rustc_lexer::tokenize(text).map(|it| it.kind).collect::<Vec<_>>();
        // A literal's kind holds its length, which differs.
        let shape = |text: &str| kinds(text).iter().map(std::mem::discriminant).collect::<Vec<_>>();
        let mut rng = Rng::with_seed(1);
        for _ in 0..2000 {
            let mut text = || -> String {
                let length = rng.usize(..5);
                (0..length)
                    .map(|_| rng.choice("/*\"\\#{}!\n\r'é".chars().collect::<Vec<_>>()).unwrap())
                    .collect()
            };
            let (title, url) = (text(), text());
            let filled = Variables { name: "a", title: &title, url: &url }.fill(template);
            assert_eq!(shape(&filled), shape(template), "{filled}");
            assert!(filled.starts_with("// ") && filled.ends_with("# PROBLEM_TITLE;"), "{filled}");
            assert!(!filled.split_once("*/ '").unwrap().1.contains('{'), "{filled}");
        }
    }
}
