//! Whether an output matches the answer.

fn matches(settings: &str, expected: &str, actual: &str) -> bool {
    crate::problem_with("", settings).unwrap().matches(expected.as_bytes(), actual.as_bytes())
}

#[test]
fn tokens_ignore_layout_only() {
    assert!(matches("", "1 2\r\n3\r\n", "1\n2  3"));
    assert!(!matches("", "1 2\n3\n", "1\n2\n4\n"));
    assert!(!matches("", "1\n2\n", "1\n"));
    assert!(!matches("", "1.0", "1"));
}

#[test]
fn exact_sees_every_byte() {
    let exact = "compare = 'exact'";
    assert!(matches(exact, "a\nb\n", "a\nb\n"));
    assert!(!matches(exact, "a\nb\n", "a\nb"));
    assert!(!matches(exact, "a\n", "a\n\n"));
}

#[test]
fn lines_ignore_only_blanks_at_their_ends_and_empty_lines_at_the_end() {
    for lines in ["compare = 'lines'", "compare = 'lines'\ntolerance = 1e-6"] {
        assert!(matches(lines, "1 2\n\n3\n", "1 2 \t\r\n \n3\n\n \n"));
        assert!(matches(lines, "", "\n"));
        for wrong in ["1\n2\n", "\n1 2\n", "1 2\n3\n"] {
            assert!(!matches(lines, "1 2\n", wrong), "{wrong}");
        }
    }
    assert!(!matches("compare = 'lines'", "1 2\n", " 1  2\n"));
}

#[test]
fn letter_case_counts_unless_it_is_ignored() {
    assert!(!matches("", "YES", "yes"));
    assert!(matches("ignore_case = true", "YES No", "yes\nNO"));
    let exact = "ignore_case = true\ncompare = 'exact'";
    assert!(matches(exact, "YES\n", "yes\n"));
    assert!(!matches(exact, "YES\n", "yes \n"));
}

#[test]
fn tolerance_is_absolute_or_relative_and_holds_only_for_decimal_numbers() {
    let passes = |expected, actual| matches("tolerance = 1e-6", expected, actual);
    assert!(passes("0 x", "0.0000009 x") && passes("1e9", "1000000900") && passes("inf", "inf"));
    assert!(!passes("0", "0.0000011") && !passes("1e9", "1000001100") && !passes("x", "y"));
    assert!(!passes("1", "NaN") && !passes("inf", "1") && !passes("1e999", "2e999"));
    assert!(passes("nan", "nan") && !passes("nan", "NaN") && !passes("infinity", "Inf"));
}

#[test]
fn the_absolute_and_the_relative_error_are_kept_apart() {
    let passes = |key, expected, actual| matches(&format!("{key} = 0.01"), expected, actual);
    assert!(
        passes("absolute_error", "43257.5", "43257.49") && passes("absolute_error", "0", "0.01")
    );
    assert!(!passes("absolute_error", "43257.5", "43000"));
    assert!(
        passes("relative_error", "43257.5", "43000") && !passes("relative_error", "0.1", "0.105")
    );
}

#[test]
fn an_error_of_exactly_the_tolerance_passes() {
    let passes = |expected: &str, actual: &str| matches("tolerance = 1e-6", expected, actual);
    for millionths in (0..999_998).step_by(997).chain([500_000]) {
        let [low, next, far] = [0, 1, 2].map(|more| format!("0.{:06}", millionths + more));
        assert!(passes(&low, &next) && passes(&next, &low) && !passes(&low, &far), "{low}");
    }
    for whole in 1..1000 {
        assert!(passes(&format!("-{whole}"), &format!("-{whole}.{whole:06}")), "{whole}");
    }
}
