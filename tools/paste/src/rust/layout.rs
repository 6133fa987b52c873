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

pub fn print(source: &Source, layout: Layout) -> Result<String> {
    let mut tokens = Vec::new();
    leaves(source.tokens()?, &mut tokens);
    // A lifetime is two tokens, which may share one span.
    tokens.dedup_by(|token, previous| token.range.start < previous.range.end);
    let mut text = tokens.first().map_or("", |first| &source.text[first.range.clone()]).to_owned();
    let mut line_start = 0;
    for (previous, token) in tokens.iter().zip(tokens.iter().skip(1)) {
        let gap = &source.text[previous.range.end..token.range.start];
        let next = &source.text[token.range.clone()];
        if layout == Layout::Spacious {
            text += &spacious_gap(&text, gap, next);
        } else if text.len() - line_start >= PACKED_LINE && text.ends_with([';', '}']) {
            text.push('\n');
            line_start = text.len();
        } else if !gap.is_empty() && would_join(&text, previous, next, token) {
            text.push(' ');
        }
        text += next;
    }
    Ok(text + "\n")
}

fn spacious_gap(before: &str, gap: &str, next: &str) -> String {
    let Some((above, last_line)) = gap.rsplit_once('\n') else {
        return if gap.is_empty() { "" } else { " " }.to_owned();
    };
    let has_blank_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
    let breaks =
        if has_blank_line && !before.ends_with('{') && next != "}" { "\n\n" } else { "\n" };
    let indentation = &last_line[..last_line.len() - last_line.trim_start().len()];
    breaks.to_owned() + &"\t".repeat(indentation.replace('\t', "    ").len() / 4)
}

/// Whether `next`, the text of `token`, needs a space after the text `before`.
fn would_join(before: &str, previous: &Token, next: &str, token: &Token) -> bool {
    if previous.is_punctuation {
        let pair: String =
            before.chars().next_back().into_iter().chain(next.chars().next()).collect();
        return JOINING.contains(&pair.as_str());
    }
    // A word can become a literal's prefix or suffix, and a number can take a full stop.
    let ends_like_a_number = before.ends_with(|last: char| last.is_ascii_digit() || last == '.');
    !token.is_punctuation || next.starts_with(['#', '\'']) || ends_like_a_number && next == "."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_joins_no_tokens() {
        let text = r###"m!(b "x" r #y c 'z' "s" as 1 .max(x.0 .1) a / *p & &q a < -b &'a mut T # #); // gone"###;
        let packed = print(&text.into(), Layout::Packed).unwrap();
        let expected =
            r###"m!(b "x" r #y c 'z' "s" as 1 .max(x.0 .1)a/ *p& &q a< -b&'a mut T # #);"###;
        assert_eq!(packed, format!("{expected}\n"));
    }

    #[test]
    fn strings_keep_their_lines_and_comments_go() {
        let source = "f(\"a\n    // b\", // c\n\n\n    d)".into();
        assert_eq!(print(&source, Layout::Spacious).unwrap(), "f(\"a\n    // b\",\n\n\td)\n");
    }
}
