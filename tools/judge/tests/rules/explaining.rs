//! What is said of a wrong output.

use judge::{Case, Checked, Hint, Program, Report, Verdict};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// It prints its input. If that starts with `!`, it does so on stderr, and fails.
const ECHO: &str = r#"use std::io::*;
fn main() {
    let mut input = Vec::new();
    stdin().read_to_end(&mut input).unwrap();
    if let Some(noise) = input.strip_prefix(b"!") {
        stderr().write_all(noise).unwrap();
        std::process::exit(1);
    }
    stdout().write_all(&input).unwrap();
}"#;

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("echo.rs");
    let program = source.with_extension(std::env::consts::EXE_EXTENSION);
    fs::write(&source, ECHO).unwrap();
    assert!(Command::new("rustc").arg(&source).arg("-o").arg(&program).status().unwrap().success());
    program
});

fn report(settings: &str, expected: &str, actual: impl AsRef<[u8]>) -> Report {
    let folder = tempfile::tempdir().unwrap();
    let case = Case::new(folder.path(), "1");
    fs::write(&case.input, actual).unwrap();
    fs::write(&case.expected, expected).unwrap();
    crate::problem_with("", settings).unwrap().judge(&Program::new(&PROGRAM), &case).unwrap()
}

fn hint(settings: &str, expected: &str, actual: &str) -> Option<Hint> {
    crate::problem_with("", settings).unwrap().hint(&report(settings, expected, actual))
}

#[test]
fn only_keys_that_pass_are_named() {
    let keys = |settings: &str, expected: &str, actual: &str| {
        let hint = hint(settings, expected, actual).filter(|it| it.text.contains("would pass"))?;
        let keys: Vec<&str> = hint.text.split('`').skip(1).step_by(2).collect();
        Some(keys.join(", ") + if hint.is_sure { "" } else { "?" })
    };
    let exact = "compare = 'exact'";
    for (settings, expected, actual, wanted) in [
        ("", "0.5 0.333333", "0.50 0.3333333", Some("tolerance = 1e-6")),
        ("", "2", "2.000", Some("tolerance = 1e-9")),
        ("", "3.14", "3.1416", Some("tolerance = 1e-3?")),
        ("", "YES", "Yes", Some("ignore_case = true")),
        (exact, "YES\n", "Yes\n", Some("ignore_case = true")),
        (exact, "1 2\n", "1 2 \n", Some("compare = \"tokens\"")),
        (exact, "1.0\n", "1.00\n", Some("compare = \"tokens\", tolerance = 1e-9")),
        ("", "1000000007", "1000000008", None),
        ("", "0.5", "0.6", None),
        ("", "YES", "yes 1", None),
        ("", "a.b", "a.c", None),
        ("tolerance = 1e-9", "0.333333", "0.3333333", None),
    ] {
        assert_eq!(keys(settings, expected, actual).as_deref(), wanted, "{actual}");
    }
}

#[test]
fn no_hint_is_looser_than_the_site_and_a_negative_zero_is_named() {
    for site in ["judge = 'uva'", "judge = 'luogu'"] {
        for (expected, actual) in [("0.50\n", "0.5\n"), ("1 2\n", "1\n2\n"), ("YES\n", "Yes\n")] {
            let hint = hint(site, expected, actual).unwrap();
            assert!(!hint.is_sure && !hint.text.contains("would pass"), "{}", hint.text);
        }
    }
    for settings in ["judge = 'uva'", ""] {
        let hint = hint(settings, "1 0.00\n", "1 -0.00\n").unwrap();
        assert!(hint.is_sure && hint.text.contains("negative zero"), "{}", hint.text);
    }
    assert!(!hint("", "1.00\n", "-1.00\n").unwrap().is_sure);
}

#[test]
fn the_first_line_that_differs_is_named_with_what_the_eye_would_miss() {
    let exact = |expected, actual: &[u8]| report("compare = 'exact'", expected, actual).reason;
    assert!(report("", "1 2\n3\n", "1\n2\n4\n").reason.contains("line 3 differs"));
    assert!(report("", "1\n2\n", "1\n").reason.contains("found    the end of the output"));
    assert!(exact("a\n", b"a\n\n").contains("line 2 differs:\n  expected the end"));
    assert!(exact("", "中 \t\u{a0}\x1b \r\n".as_bytes()).contains(r"中 \t\u{a0}\u{1b} \r\n"));
    assert!(exact("", b"a\xf1").contains(r"a\xf1"));
}

#[test]
fn short_outputs_stand_side_by_side() {
    let shown = report("", "1 2\nYES\n3\n4\n", "1  2\nNO\n3\n").reason;
    let rows = [
        "      expected | found",
        "   1  1 2      | 1  2",
        "!  2  YES      | NO",
        "   3  3        | 3",
        "!  4  4        |",
    ];
    assert_eq!(shown.lines().take(5).collect::<Vec<_>>(), rows);
    assert!(report("", &"1\n".repeat(41), "2\n").reason.starts_with("line 1 differs"));
}

#[test]
fn a_long_line_is_shown_at_the_token_that_is_wrong() {
    let line = |value: &str, end: &str| format!("{0}{end} {0}", value.repeat(5000));
    let shown = report("tolerance = 1e-6", &line("0.5 ", "1"), line("0.5000001 ", "2")).reason;
    for part in ["line 1 differs at its token 5001:", "0.5 1 0.5", "0.5000001 2 0.5"] {
        assert!(shown.contains(part) && shown.len() < 450, "{shown}");
    }
}

#[test]
fn the_panic_and_both_ends_of_stderr_are_shown() {
    let noise: String = (1..=100).map(|line| format!("line {line}\n")).collect();
    let panic = "thread 'main' panicked at a.rs:1:1:\nboom\nnote: run with `RUST_BACKTRACE=1`\n";
    let shown = report("", "", format!("!{noise}\n{panic}{noise}")).details();
    for part in ["stderr:\n  line 1\n", "80 more lines", "line 100\npanic:\n", "  boom\n"] {
        assert!(shown.contains(part), "{shown}");
    }
    assert!(!shown.contains("RUST_BACKTRACE") && !shown.contains("line 50"), "{shown}");
}

/// The panic that the checks find in a run with this `stderr`.
fn shown(stderr: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let case = Case::new(folder.path(), "1");
    fs::write(&case.input, format!("!{stderr}")).unwrap();
    let (root, source) = ("/my work".into(), "/my work/src/bin/a.rs".into());
    let checked = Checked { program: PROGRAM.clone(), root, source };
    let found =
        crate::problem_with("", "").unwrap().check(&checked, &case, Verdict::Accepted).unwrap();
    assert!(!found.is_complete);
    found.panic.map_or("none".to_owned(), |panic| panic.to_string().replace('\\', "/"))
}

#[test]
fn a_panic_names_the_solutions_own_line() {
    let frames = "stack backtrace:\n 0: 0x1 - f\n    at /rustc/1/library/std/src/rt.rs:5:1\n\
                      1: g\n    at /my work/src/bin/a.rs:0:0\n 2: h\n    at /my work/src/bin/a.rs:9\n\
                      3: main\n    at /my work/src/bin/a.rs:20:5\n";
    for (place, message, wanted) in [
        (
            "src/bin/a.rs:14:7",
            "attempt to multiply with overflow",
            "overflow in a multiplication at src/bin/a.rs:14",
        ),
        (
            "/rustc/1/library/core/src/iter/traits/accum.rs:149:1",
            "attempt to add with overflow",
            "overflow in an addition at src/bin/a.rs:9",
        ),
        (
            "src/grid.rs:50:9",
            "assertion failed\n  left: 1\n right: 2",
            "panic at src/bin/a.rs:9 (inside src/grid.rs:50): assertion failed, left: 1, right: 2",
        ),
    ] {
        let stderr =
            format!("noise\n\nthread 'main' (7) panicked at {place}:\n{message}\n{frames}");
        assert_eq!(shown(&stderr), wanted);
    }
    assert_eq!(shown("I panicked at x.rs:1:1:\n"), "none");
}
