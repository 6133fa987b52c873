//! Whether an output matches the expected one, and where it first does not.

use crate::settings::{Compare, Settings};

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
        Compare::Lines if settings.tolerance.is_some() => {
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
    if let Some(tolerance) = settings.tolerance
        && let (Some(expected), Some(actual)) = (number(expected), number(actual))
    {
        is_close(expected, actual, tolerance)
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
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Whether the absolute or the relative error is within `tolerance`.
fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    // Decimal fractions are not exact in binary, so 0.500001 - 0.5 is a little over 1e-6. testlib
    // allows this much for that.
    const ROUNDING: f64 = 1e-15;
    let allowed = (tolerance + ROUNDING) * expected.abs().max(1.0);
    (expected - actual).abs() <= allowed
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The line of each text in which they first differ.
    fn differs(settings: &str, expected: &str, actual: &str) -> Option<[Option<usize>; 2]> {
        let settings = toml::from_str(settings).unwrap();
        let at = compare(expected.as_bytes(), actual.as_bytes(), &settings)?;
        Some([at.expected, at.actual].map(|spot| Some(spot?.line)))
    }

    #[test]
    fn tokens_ignore_layout_only() {
        assert_eq!(differs("", "1 2\r\n3\r\n", "1\n2  3"), None);
        assert_eq!(differs("", "1 2\n3\n", "1\n2\n4\n"), Some([Some(1), Some(2)]));
        assert_eq!(differs("", "1\n2\n", "1\n"), Some([Some(1), None]));
        assert_eq!(differs("", "1.0", "1"), Some([Some(0), Some(0)]));
    }

    #[test]
    fn exact_sees_every_byte() {
        let exact = "compare = 'exact'";
        assert_eq!(differs(exact, "a\nb\n", "a\nb\n"), None);
        assert_eq!(differs(exact, "a\nb\n", "a\nb"), Some([Some(1), Some(1)]));
        assert_eq!(differs(exact, "a\n", "a\n\n"), Some([None, Some(1)]));
    }

    #[test]
    fn lines_ignore_only_blanks_at_their_ends_and_empty_lines_at_the_end() {
        for lines in ["compare = 'lines'", "compare = 'lines'\ntolerance = 1e-6"] {
            assert_eq!(differs(lines, "1 2\n\n3\n", "1 2 \t\r\n \n3\n\n \n"), None);
            assert_eq!(differs(lines, "", "\n"), None);
            for wrong in ["1\n2\n", "\n1 2\n", "1 2\n3\n"] {
                assert!(differs(lines, "1 2\n", wrong).is_some(), "{wrong}");
            }
        }
        assert!(differs("compare = 'lines'", "1 2\n", " 1  2\n").is_some());
    }

    #[test]
    fn letter_case_counts_unless_it_is_ignored() {
        assert!(differs("", "YES", "yes").is_some());
        assert_eq!(differs("ignore_case = true", "YES No", "yes\nNO"), None);
        let exact = "ignore_case = true\ncompare = 'exact'";
        assert_eq!(differs(exact, "YES\n", "yes\n"), None);
        assert!(differs(exact, "YES\n", "yes \n").is_some());
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_holds_only_for_decimal_numbers() {
        let passes = |expected, actual| differs("tolerance = 1e-6", expected, actual).is_none();
        assert!(
            passes("0 x", "0.0000009 x") && passes("1e9", "1000000900") && passes("inf", "inf")
        );
        assert!(!passes("0", "0.0000011") && !passes("1e9", "1000001100") && !passes("x", "y"));
        assert!(!passes("1", "NaN") && !passes("inf", "1") && !passes("1e999", "2e999"));
        assert!(passes("nan", "nan") && !passes("nan", "NaN") && !passes("infinity", "Inf"));
    }

    #[test]
    fn an_error_of_exactly_the_tolerance_passes() {
        let passes =
            |expected: &str, actual: &str| differs("tolerance = 1e-6", expected, actual).is_none();
        for millionths in (0..999_998).step_by(997).chain([500_000]) {
            let [low, next, far] = [0, 1, 2].map(|more| format!("0.{:06}", millionths + more));
            assert!(passes(&low, &next) && passes(&next, &low) && !passes(&low, &far), "{low}");
        }
        for whole in 1..1000 {
            assert!(passes(&format!("-{whole}"), &format!("-{whole}.{whole:06}")), "{whole}");
        }
    }
}
