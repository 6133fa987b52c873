//! Printing library code without its comments, as written or packed.

use crate::text::source::Source;
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

const PACKED_LINE: usize = 100;

/// Two-character starts of longer tokens and of comments.
const JOINING: [&str; 26] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "^=", "&=",
    "|=", "<<", ">>", "..", ".=", "<-", "//", "/*", "##", "#\"",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// The author's lines and spaces, with tabs for indentation.
    Spacious,
    /// Only the spaces that keep tokens apart. No name is shortened.
    Packed,
}

struct Token {
    range: Range<usize>,
    is_punctuation: bool,
}

fn leaves(stream: TokenStream, found: &mut Vec<Token>) {
    for token in stream {
        let is_punctuation = !matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
        if let TokenTree::Group(group) = token {
            found.push(Token { range: group.span_open().byte_range(), is_punctuation });
            leaves(group.stream(), found);
            found.push(Token { range: group.span_close().byte_range(), is_punctuation });
        } else {
            found.push(Token { range: token.span().byte_range(), is_punctuation });
        }
    }
}

/// Calls `visit` with the token before, the blanks and comments between, and the token itself.
fn for_each_gap(
    source: &Source,
    mut visit: impl FnMut(Option<&Token>, &str, &Token),
) -> Result<()> {
    let mut tokens = Vec::new();
    leaves(source.tokens()?, &mut tokens);
    let mut previous: Option<&Token> = None;
    for token in &tokens {
        let end = previous.map_or(0, |previous| previous.range.end);
        // A lifetime is two tokens, which may share one span.
        if token.range.start >= end {
            visit(previous, &source.text[end..token.range.start], token);
            previous = Some(token);
        }
    }
    Ok(())
}

pub fn print(source: &Source, layout: Layout) -> Result<String> {
    let mut text = String::new();
    let mut line_start = 0;
    for_each_gap(source, |previous, gap, token| {
        let next = &source.text[token.range.clone()];
        match (previous, layout) {
            (None, _) => {}
            (Some(_), Layout::Spacious) => text += &spacious_gap(&text, gap, next),
            (Some(_), Layout::Packed)
                if text.len() - line_start >= PACKED_LINE && text.ends_with([';', '}']) =>
            {
                text.push('\n');
                line_start = text.len();
            }
            (Some(previous), Layout::Packed) => {
                if !gap.is_empty()
                    && would_join(&text, previous.is_punctuation, next, token.is_punctuation)
                {
                    text.push(' ');
                }
            }
        }
        text += next;
    })?;
    Ok(text + "\n")
}

fn spacious_gap(before: &str, gap: &str, next: &str) -> String {
    let Some((above, last_line)) = gap.rsplit_once('\n') else {
        return if gap.is_empty() { "" } else { " " }.to_owned();
    };
    let has_blank_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
    let breaks =
        if has_blank_line && !before.ends_with('{') && next != "}" { "\n\n" } else { "\n" };
    let blanks = last_line
        .chars()
        .map_while(|blank| [(' ', 1), ('\t', 4)].iter().find(|known| known.0 == blank));
    breaks.to_owned() + &"\t".repeat(blanks.map(|known| known.1).sum::<usize>() / 4)
}

fn would_join(
    before: &str,
    before_is_punctuation: bool,
    next: &str,
    next_is_punctuation: bool,
) -> bool {
    if before_is_punctuation {
        let pair: String =
            before.chars().next_back().into_iter().chain(next.chars().next()).collect();
        return JOINING.contains(&pair.as_str());
    }
    // A word can become a literal's prefix or suffix, and a number can take a full stop.
    let ends_like_a_number = before.ends_with(|last: char| last.is_ascii_digit() || last == '.');
    !next_is_punctuation || next.starts_with(['#', '\'']) || ends_like_a_number && next == "."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_joins_no_tokens() {
        let text = r###"m!(b "x" r #y c 'z' "s" as 1 .max(x.0 .1) a / *p & &q a < -b &'a mut T # #); // gone"###;
        let packed = print(&text.into(), Layout::Packed).unwrap();
        assert_eq!(
            packed,
            r###"m!(b "x" r #y c 'z' "s" as 1 .max(x.0 .1)a/ *p& &q a< -b&'a mut T # #);"###
                .to_owned()
                + "\n"
        );
    }

    #[test]
    fn strings_keep_their_lines_and_comments_go() {
        let source = "f(\"a\n    // b\", // c\n\n\n    d)".into();
        assert_eq!(print(&source, Layout::Spacious).unwrap(), "f(\"a\n    // b\",\n\n\td)\n");
    }
}
