//! Showing text from outside without flooding or steering the terminal.

use crate::Settings;
use crate::compare::{Difference, Spot, compare, lines, tokens};

const MAX_LINES: usize = 20;
const MAX_COLUMNS: usize = 160;
/// A wrong output of up to this many lines is shown whole, beside the expected one.
const SHORT_OUTPUT_LINES: usize = 40;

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
    shown
}

/// `text` with each control or direction-changing character replaced by a space.
pub fn one_line(text: &str) -> String {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_unsafe, " ").trim_end().to_owned()
}

/// The error for a mistyped name, with the nearest known one or else all of them.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    const LONGEST_LIST: usize = 30;
    let known: Vec<&str> = known.collect();
    let likeness = |other: &&str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest.filter(|nearest| likeness(nearest) > 0.75) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there is none yet".to_owned(),
        None if known.len() > LONGEST_LIST => {
            format!("there are: {}, and more", known[..LONGEST_LIST].join(", "))
        }
        None => format!("there are: {}", known.join(", ")),
    };
    anyhow::anyhow!("no {kind} named `{}`; {hint}", one_line(name))
}

/// The start of `text`, indented under `heading`.
pub fn excerpt(heading: &str, text: &[u8]) -> String {
    quote(heading, text, MAX_LINES, MAX_COLUMNS)
}

/// All of `text`, indented under `heading`.
pub fn in_full(heading: &str, text: &[u8]) -> String {
    quote(heading, text, usize::MAX, usize::MAX)
}

/// The end of `text`, indented under `heading`.
pub fn ending(heading: &str, text: &[u8]) -> String {
    let skipped = lines(text).count().saturating_sub(MAX_LINES);
    let start: usize = lines(text).take(skipped).map(<[u8]>::len).sum();
    let which = if skipped > 0 { format!(", its last {MAX_LINES} lines") } else { String::new() };
    excerpt(&format!("{heading}{which}"), &text[start..])
}

/// The start and the end of `text`, indented under `heading`.
pub fn both_ends(heading: &str, text: &[u8]) -> String {
    let left_out @ 2.. = lines(text).count().saturating_sub(MAX_LINES) else {
        return quote(heading, text, usize::MAX, MAX_COLUMNS);
    };
    let row = |line: &[u8]| indented(line, MAX_COLUMNS);
    let start: String = lines(text).take(MAX_LINES / 2).map(row).collect();
    let end: String = lines(text).skip(MAX_LINES / 2 + left_out).map(row).collect();
    format!("{heading}:\n{start}  … {left_out} more lines …\n{end}")
}

fn quote(heading: &str, text: &[u8], max_lines: usize, max_columns: usize) -> String {
    let mut shown = format!("{heading}:{}\n", if text.is_empty() { " (empty)" } else { "" });
    for line in lines(text).take(max_lines) {
        shown += &indented(line, max_columns);
    }
    if let more @ 1.. = lines(text).count().saturating_sub(max_lines) {
        shown += &format!("  … and {more} more lines\n");
    }
    shown
}

fn indented(line: &[u8], max_columns: usize) -> String {
    let cut = if line.len() > max_columns { "…" } else { "" };
    let start = String::from_utf8_lossy(&line[..line.len().min(max_columns)]);
    format!("  {}{cut}\n", one_line(&start))
}

/// The two lines that differ, from a little before the place where they do.
pub fn difference(at: &Difference, expected: &[u8], actual: &[u8]) -> String {
    // In a long line the eye cannot count to the wrong token.
    let mut token = String::new();
    let mut show = |text: &[u8], spot: Option<Spot>| {
        let Some(spot) = spot else { return "the end of the output".to_owned() };
        let line = lines(text).nth(spot.line).unwrap_or_default();
        let start = spot.column.saturating_sub(MAX_COLUMNS / 2);
        let end = line.len().min(start + MAX_COLUMNS);
        if start > 0 || end < line.len() {
            let number = tokens(&line[..line.len().min(spot.column + 1)]).count().max(1);
            token = format!(" at its token {number}");
        }
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        format!("{}\"{}\"{}", dots(start > 0), visible(&line[start..end]), dots(end < line.len()))
    };
    let (expected, actual) = (show(expected, at.expected), show(actual, at.actual));
    let line = 1 + at.actual.or(at.expected).map_or(0, |spot| spot.line);
    format!("line {line} differs{token}:\n  expected {expected}\n  found    {actual}\n")
}

pub fn are_short(expected: &[u8], actual: &[u8]) -> bool {
    let fits =
        |(index, line): (usize, &[u8])| index < SHORT_OUTPUT_LINES && line.len() <= MAX_COLUMNS;
    lines(expected).enumerate().chain(lines(actual).enumerate()).all(fits)
}

/// Two short outputs in columns, with `!` before each line that differs. The text is empty for
/// long ones, and for single lines, of which [`difference`] shows all.
pub fn side_by_side(expected: &[u8], actual: &[u8], settings: &Settings) -> String {
    if !are_short(expected, actual) {
        return String::new();
    }
    let [left, right]: [Vec<&[u8]>; 2] = [expected, actual].map(|text| lines(text).collect());
    let height @ 2.. = left.len().max(right.len()) else { return String::new() };
    let cell = |line: &[u8]| visible(line.strip_suffix(b"\n").unwrap_or(line));
    let width = left.iter().map(|line| cell(line).chars().count()).fold(8, usize::max);
    let mut shown = format!("      {:width$} | found\n", "expected");
    for index in 0..height {
        let [expected, actual] = [&left, &right].map(|side| *side.get(index).unwrap_or(&&[][..]));
        let mark = if compare(expected, actual, settings).is_some() { '!' } else { ' ' };
        let row = format!("{mark} {:2}  {:width$} | {}", index + 1, cell(expected), cell(actual));
        shown += &format!("{}\n", row.trim_end());
    }
    shown
}
