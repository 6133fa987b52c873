//! A paste's first lines name the problem of `problem.toml`, whatever the solution was copied from.

use super::package;
use crate::scratch::{Run, Scratch};
use pretty_assertions::assert_eq;

const MAIN: &str = "fn main() {}\n";
const E1: &str = "// E1. Easy\n// https://codeforces.com/contest/7/problem/E1\n";
const E2: &str = "// E2. Hard\n// https://codeforces.com/contest/7/problem/E2\n";
const URL: &str = "url = 'https://codeforces.com/contest/7/problem/E2'\n";
const TITLE: &str = "title = 'E2. Hard'\n";

fn paste(scratch: &Scratch, settings: &str, source: &str, flags: &[&str]) -> Run {
    scratch.write("samples/e2/problem.toml", settings);
    scratch.write("src/bin/e2.rs", source);
    scratch.run(&[&["paste", "e2"], flags].concat())
}

/// What stands above `main` in the paste of a solution that has `comments` there.
fn heading(settings: &str, comments: &str) -> String {
    let run = paste(&package(&[]), settings, &format!("{comments}{MAIN}"), &["--no-check"]);
    run.expect(0, &[]).stdout.split_once(MAIN).unwrap().0.to_owned()
}

#[test]
fn an_imports_heading_is_replaced() {
    let both = format!("{URL}{TITLE}");
    assert_eq!(heading(&both, &format!("{E1}\n")), format!("{E2}\n"));
    assert_eq!(heading(&both, &format!("{E2}\n")), format!("{E2}\n"));
    assert_eq!(heading(&both, &format!("{E1}// mine\n\n")), format!("{E2}// mine\n\n"));
    let unknown_site = "url = 'https://club.example/2'\ntitle = 'Two'";
    let two = heading(unknown_site, "// One\n// https://club.example/1\n\n");
    assert_eq!(two, "// Two\n// https://club.example/2\n\n");
}

#[test]
fn without_a_stored_title_only_the_problems_own_stays() {
    assert_eq!(heading(URL, &format!("{E2}\n")), format!("{E2}\n"));
    let copied = heading(URL, &format!("{E1}\n"));
    assert_eq!(copied, "// https://codeforces.com/contest/7/problem/E2\n\n");
}

#[test]
fn the_users_own_comments_stay() {
    for own in [
        "",
        "// Sort, then sweep.\n\n",
        "// The idea is from\n// https://codeforces.com/blog/entry/1\n\n",
        "// The idea is from\n// https://blog.example/trees\n\n",
        "// As in\n// https://codeforces.com/contest/1/problem/A\n",
    ] {
        assert_eq!(heading(&format!("{URL}{TITLE}"), own), format!("{E2}\n{own}"));
    }
    assert_eq!(heading("", &format!("{E1}\n")), format!("{E1}\n"));
}

#[test]
fn a_title_stays_text_and_messages_name_the_right_line() {
    let (scratch, settings) = (package(&[]), r#"title = "a\nfn main() {} \u202e""#);
    let run = paste(&scratch, settings, MAIN, &[]).expect(0, &["compiles with"]);
    assert!(run.stdout.starts_with("// a fn main() {}\n\nfn main"), "{}", run.stdout);
    let source = format!("{E1}\nfn main() {{ missing() }}");
    paste(&scratch, settings, &source, &[]).expect_refusal(1, &["e2.rs:4"]);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_c_paste_has_the_heading_in_its_first_line() {
    let settings = format!("{URL}title = 'E2. */ Hard'");
    let run = paste(&Scratch::new(), &settings, &format!("{E1}\n{MAIN}"), &["--lang", "c"]);
    let text = run.expect(0, &["compiles with gcc"]).stdout;
    let start = "/* e2 (E2. * / Hard, https://codeforces.com/contest/7/problem/E2): ";
    assert!(text.starts_with(start) && !text.contains("E1. Easy"), "{text}");
}
