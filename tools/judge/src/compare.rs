//! Whether an output matches the expected one, and where it first does not.

use crate::settings::{Compare, Errors, Settings};

/// Where each text first differs from the other; `None` where that text had ended.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub expected: Option<Spot>,
    pub actual: Option<Spot>,
}

/// A place in a text. Both numbers count from 0, and the column counts bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub line: usize,
    pub column: usize,
}

/// A token or a line.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a [u8],
    start: Spot,
}

pub fn compare(expected: &[u8], actual: &[u8], settings: &Settings) -> Option<Difference> {
    let same = |expected: Piece, actual: Piece| is_same(expected.text, actual.text, settings);
    match settings.compare.unwrap_or(Compare::Tokens) {
        Compare::Tokens => first_difference(tokens(expected), tokens(actual), same),
        // A tolerance needs tokens, and each must then be on its own line.
        Compare::Lines if settings.errors().is_some() => {
            first_difference(tokens(expected), tokens(actual), |expected, actual| {
                expected.start.line == actual.start.line && same(expected, actual)
            })
        }
        Compare::Lines => first_difference(trimmed_lines(expected), trimmed_lines(actual), same),
        Compare::Exact => first_difference(whole_lines(expected), whole_lines(actual), same),
    }
}

/// Whether two tokens match, or two lines.
pub fn is_same(expected: &[u8], actual: &[u8], settings: &Settings) -> bool {
    if let Some(errors) = settings.errors()
        && let (Some(expected), Some(actual)) = (number(expected), number(actual))
    {
        is_close(expected, actual, errors)
    } else if settings.ignore_case == Some(true) {
        expected.eq_ignore_ascii_case(actual)
    } else {
        expected == actual
    }
}

/// The lines of `text`, each with its line feed.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn whole_lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    lines(text).enumerate().map(|(line, text)| Piece { text, start: Spot { line, column: 0 } })
}

/// The lines without the blanks at their ends, and without the empty lines at the end.
fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    whole_lines(text.trim_ascii_end())
        .map(|line| Piece { text: line.text.trim_ascii_end(), ..line })
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    lines(text).enumerate().flat_map(|(line, whole)| {
        let tokens = whole.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        tokens.map(move |text| {
            let column = text.as_ptr().addr() - whole.as_ptr().addr();
            Piece { text, start: Spot { line, column } }
        })
    })
}

/// The value of a decimal number. Rust also parses `inf` and `nan`, but to a site those are text.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

fn is_close(expected: f64, actual: f64, errors: Errors) -> bool {
    // Decimal fractions are not exact in binary, so 0.500001 - 0.5 is a little over 1e-6. testlib
    // allows this much for that.
    const ROUNDING: f64 = 1e-15;
    let allowed = errors.absolute.max(errors.relative * expected.abs());
    (expected - actual).abs() <= allowed + ROUNDING * expected.abs().max(1.0)
}

fn first_difference<'a>(
    mut expected: impl Iterator<Item = Piece<'a>>,
    mut actual: impl Iterator<Item = Piece<'a>>,
    same: impl Fn(Piece, Piece) -> bool,
) -> Option<Difference> {
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some(expected), Some(actual)) if same(expected, actual) => {}
            (expected, actual) => {
                let [left, right] = [expected, actual].map(|it| it.map_or(&[][..], |it| it.text));
                let alike = left.iter().zip(right).take_while(|(a, b)| a == b).count();
                let spot = |it: Piece| Spot { column: it.start.column + alike, ..it.start };
                return Some(Difference { expected: expected.map(spot), actual: actual.map(spot) });
            }
        }
    }
}
