//! Showing text from outside without flooding or steering the terminal.

use crate::compare::{Difference, lines};

const MAX_LINES: usize = 20;
const MAX_COLUMNS: usize = 160;

/// One line with what the eye would miss spelled out: its line end, tabs, trailing spaces, odd
/// blanks and bytes that are not UTF-8.
fn visible(line: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in line.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    format!("\"{shown}\"")
}

/// `text` with each control or direction-changing character replaced by a space.
pub fn one_line(text: &str) -> String {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_unsafe, " ").trim_end().to_owned()
}

/// The start of `text`, indented under `heading`.
pub fn excerpt(heading: &str, text: &[u8]) -> String {
    let mut shown = format!("{heading}:{}\n", if text.is_empty() { " (empty)" } else { "" });
    for line in lines(text).take(MAX_LINES) {
        let cut = if line.len() > MAX_COLUMNS { "…" } else { "" };
        let start = String::from_utf8_lossy(&line[..line.len().min(MAX_COLUMNS)]);
        shown += &format!("  {}{cut}\n", one_line(&start));
    }
    if let more @ 1.. = lines(text).count().saturating_sub(MAX_LINES) {
        shown += &format!("  … and {more} more lines\n");
    }
    shown
}

/// The two lines that differ, from a little before the first byte that does.
pub fn difference(at: &Difference, expected: &[u8], actual: &[u8]) -> String {
    let expected = at.expected_line.and_then(|index| lines(expected).nth(index));
    let actual = at.actual_line.and_then(|index| lines(actual).nth(index));
    let pairs = expected.unwrap_or_default().iter().zip(actual.unwrap_or_default());
    let skipped = pairs.take_while(|(a, b)| a == b).count().saturating_sub(MAX_COLUMNS / 2);
    let show = |line: Option<&[u8]>| match line {
        None => "the end of the output".to_owned(),
        Some(line) => {
            let end = line.len().min(skipped + MAX_COLUMNS);
            let dots = |cut: bool| if cut { "…" } else { "" };
            format!(
                "{}{}{}",
                dots(skipped > 0),
                visible(&line[skipped..end]),
                dots(end < line.len())
            )
        }
    };
    let line = 1 + at.actual_line.or(at.expected_line).unwrap_or(0);
    format!("line {line} differs:\n  expected {}\n  found    {}\n", show(expected), show(actual))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_characters_are_spelled_out() {
        assert_eq!(visible("中 \t\u{a0}\x1b \r\n".as_bytes()), r#""中 \t\u{a0}\u{1b} \r\n""#);
        assert_eq!(visible(b"a\xf1"), r#""a\xf1""#);
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let [expected, actual] = ["1", "2"].map(|end| "0 ".repeat(5000) + end);
        let at = Difference { expected_line: Some(0), actual_line: Some(0) };
        let shown = difference(&at, expected.as_bytes(), actual.as_bytes());
        assert!(shown.contains("0 1\"") && shown.contains("0 2\"") && shown.len() < 300, "{shown}");
    }
}
