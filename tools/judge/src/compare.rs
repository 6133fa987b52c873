//! Whether an output matches the expected one, and where it first does not.

use crate::settings::{Compare, Settings};

/// The first lines that differ, counted from 0 in each text; `None` where that text had ended.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub expected_line: Option<usize>,
    pub actual_line: Option<usize>,
}

pub fn compare(expected: &[u8], actual: &[u8], settings: &Settings) -> Option<Difference> {
    let same = |expected: &[u8], actual: &[u8]| is_same(expected, actual, settings);
    if settings.compare == Some(Compare::Exact) {
        first_difference(lines(expected).enumerate(), lines(actual).enumerate(), same)
    } else {
        first_difference(tokens(expected), tokens(actual), same)
    }
}

/// Whether two tokens match, or under `exact` two lines.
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

/// The tokens of `text`, each with the index of its line.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    lines(text).enumerate().flat_map(|(index, line)| {
        let tokens = line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        tokens.map(move |token| (index, token))
    })
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// Whether the absolute or the relative error is within `tolerance`. NaN is close to nothing.
fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    // Decimal fractions are not exact in binary, so 0.500001 - 0.5 is a little over 1e-6. testlib
    // allows this much for that.
    const ROUNDING: f64 = 1e-15;
    let allowed = (tolerance + ROUNDING) * expected.abs().max(1.0);
    expected == actual || expected.is_finite() && (expected - actual).abs() <= allowed
}

fn first_difference<'a>(
    mut expected: impl Iterator<Item = (usize, &'a [u8])>,
    mut actual: impl Iterator<Item = (usize, &'a [u8])>,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some((_, expected)), Some((_, actual))) if same(expected, actual) => {}
            (expected, actual) => {
                return Some(Difference {
                    expected_line: expected.map(|(line, _)| line),
                    actual_line: actual.map(|(line, _)| line),
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differs(
        settings: &str,
        expected: &str,
        actual: &str,
    ) -> Option<(Option<usize>, Option<usize>)> {
        let settings = toml::from_str(settings).unwrap();
        compare(expected.as_bytes(), actual.as_bytes(), &settings)
            .map(|at| (at.expected_line, at.actual_line))
    }

    #[test]
    fn tokens_ignore_layout_only() {
        assert_eq!(differs("", "1 2\r\n3\r\n", "1\n2  3"), None);
        assert_eq!(differs("", "1 2\n3\n", "1\n2\n4\n"), Some((Some(1), Some(2))));
        assert_eq!(differs("", "1\n2\n", "1\n"), Some((Some(1), None)));
        assert_eq!(differs("", "1.0", "1"), Some((Some(0), Some(0))));
    }

    #[test]
    fn exact_sees_every_byte() {
        let exact = "compare = 'exact'";
        assert_eq!(differs(exact, "a\nb\n", "a\nb\n"), None);
        assert_eq!(differs(exact, "a\nb\n", "a\nb"), Some((Some(1), Some(1))));
        assert_eq!(differs(exact, "a\n", "a\n\n"), Some((None, Some(1))));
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
    fn tolerance_is_absolute_or_relative_and_never_passes_nan() {
        let passes = |expected, actual| differs("tolerance = 1e-6", expected, actual).is_none();
        assert!(
            passes("0 x", "0.0000009 x") && passes("1e9", "1000000900") && passes("inf", "inf")
        );
        assert!(!passes("0", "0.0000011") && !passes("1e9", "1000001100") && !passes("x", "y"));
        assert!(!passes("1", "NaN") && !passes("NaN", "NaN") && !passes("inf", "1"));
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
