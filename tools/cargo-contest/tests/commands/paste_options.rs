//! `cargo paste`: judges, the check, and where the file goes.

use crate::paste_sources::package;
use crate::scratch::Scratch;

const DOUBLE: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", 2 * text.trim().parse::<u8>().unwrap());
}"#;

/// Asserts that the paste was refused with each of `parts`, and that nothing went to stdout.
#[track_caller]
fn assert_fails(scratch: &Scratch, arguments: &[&str], parts: &[&str]) {
    assert_eq!(scratch.run(arguments).expect(1, parts).stdout, "");
}

fn doubling() -> Scratch {
    let scratch = package(&[]);
    scratch.problem("double", DOUBLE, "2", "4");
    scratch
}

#[test]
fn a_failed_check_prints_nothing_on_stdout() {
    let scratch = doubling();
    scratch.case("double", "2", "3", "7");
    assert_fails(&scratch, &["paste", "double"], &["WA on sample 2", r#""6\n""#]);
    let unchecked = scratch.run(&["paste", "double", "--no-check"]).expect(0, &["not checked"]);
    assert!(unchecked.stdout.starts_with(DOUBLE));
    scratch.write("src/bin/typo.rs", "fn main() { missing() }");
    assert_fails(&scratch, &["paste", "typo"], &["does not compile", "`missing`"]);
}

#[test]
fn mistyped_names_get_a_suggestion() {
    let scratch = doubling();
    scratch.run(&["paste", "duble"]).expect_refusal(2, &["did you mean `double`?"]);
    scratch
        .run(&["paste", "double", "--judge", "atcodr"])
        .expect_refusal(2, &["did you mean `atcoder`?"]);
    scratch
        .run(&["paste", "double", "--rustc", "no/such/rustc"])
        .expect_refusal(2, &["cannot run", "rustc"]);
}

#[test]
fn judges_are_data() {
    let scratch = doubling();
    scratch.write("samples/double/problem.toml", "judge = 'club'");
    scratch.write("judges.toml", "[club]\nedition = '2024'\n[cses]\nsize_limit = 90");
    scratch.run(&["paste", "double"]).expect(0, &["for club (limit 65535)", "edition 2024"]);
    scratch
        .run(&["paste", "--judges"])
        .expect(0, &["club: Rust", "cses: Rust by default, up to 90 bytes; Rust: 1.75"]);
    let parts = ["limit of 90", "by crate", "the solution"];
    assert_fails(&scratch, &["paste", "double", "--judge", "cses"], &parts);
    scratch.write("judges.toml", "[club]\nlimit = 1");
    scratch.run(&["paste", "double"]).expect_refusal(2, &["judges.toml", "[club]", "`limit`"]);
}

#[test]
fn a_judge_without_a_usable_rust_is_named() {
    let scratch = doubling();
    let rust_for =
        |judge| scratch.run(&["paste", "double", "--no-check", "--lang", "rust", "--judge", judge]);
    rust_for("uva").expect(0, &["uva takes no Rust"]);
    rust_for("nowcoder").expect(0, &["Rust 1.44 is too old"]);
}

#[test]
fn only_an_earlier_paste_is_overwritten_unasked() {
    let scratch = doubling();
    let write_to = |arguments: &[&str]| {
        scratch.run(&[&["paste", "double", "--no-check", "-o"], arguments].concat())
    };
    write_to(&["out.rs"]).expect(0, &[]);
    assert_eq!(write_to(&["out.rs"]).expect(0, &[]).stdout, "");
    scratch.write("src/bin/copy.rs", scratch.read("out.rs"));
    write_to(&["src/bin/copy.rs"]).expect_refusal(2, &["--force"]);
    let signature = "// Made by `cargo paste`.";
    for quoting in [
        format!("const S: &str = \"\n\n{signature}\n\";"),
        format!("```\n{}```", scratch.read("out.rs")),
    ] {
        scratch.write("quoting.rs", quoting);
        write_to(&["quoting.rs"]).expect_refusal(2, &["--force"]);
    }
    write_to(&["out.c"]).expect(0, &["out.c holds Rust", "--lang c"]);
    scratch.write("notes.txt", "mine");
    write_to(&["notes.txt"]).expect_refusal(2, &["--force"]);
    assert_eq!(scratch.read("notes.txt"), "mine");
    write_to(&["notes.txt", "--force"]).expect(0, &[]);
    assert_eq!(scratch.read("notes.txt"), scratch.read("out.rs"));
}

#[cfg(unix)]
#[test]
fn copy_hands_the_file_to_the_clipboard_program() {
    let scratch = doubling();
    let copy =
        || scratch.run_with_program("pbcopy", "cat > clipboard", &["paste", "double", "--copy"]);
    assert_eq!(copy().expect(0, &[]).stdout, "");
    assert!(scratch.read("clipboard").starts_with(DOUBLE));
    scratch.write("src/bin/double.rs", "fn main() {}");
    copy().expect(1, &["the clipboard still holds its old text"]);
    assert!(scratch.read("clipboard").starts_with(DOUBLE));
}

#[test]
fn a_refusal_on_a_sample_names_the_way_out() {
    let scratch = package(&[]);
    scratch.write("src/bin/a.rs", r#"fn main() { println!("Yes 0.3333333"); }"#);
    for (answer, key) in
        [("YES 0.3333333", "ignore_case"), ("Yes 0.33333333333", "tolerance"), ("Yes 2", "checker")]
    {
        scratch.case("a", "1", "", answer);
        scratch.run(&["paste", "a"]).expect(1, &[key, "--no-samples"]);
    }
    scratch
        .run(&["paste", "a", "--no-samples"])
        .expect(0, &["compiles with rustc", "no sample was run"]);
    scratch.write("src/bin/a.rs", "fn main() { missing() }");
    scratch.run(&["paste", "a", "--no-samples"]).expect_refusal(1, &["a.rs:1"]);
}

#[test]
fn an_input_without_an_answer_blocks_nothing() {
    let scratch = doubling();
    scratch.write("samples/double/mine.in", "5");
    scratch
        .run(&["paste", "double"])
        .expect(0, &["1 of 1 samples passed", "1 more with no answer"]);
}

#[test]
fn debug_output_on_a_sample_gets_a_warning() {
    let scratch = package(&[]);
    scratch.problem("a", "fn main() { dbg!(1); }", "", "");
    scratch.run(&["paste", "a"]).expect(0, &["writes to stderr on sample 1", "TLE"]);
    scratch.write("src/bin/a.rs", "fn main() { if cfg!(debug_assertions) { dbg!(1); } }");
    assert_eq!(scratch.run(&["paste", "a"]).expect(0, &[]).stderr.lines().count(), 1);
}

#[test]
fn a_path_or_no_name_picks_the_solution() {
    let scratch = doubling();
    scratch.run(&["paste", "src/bin/double.rs", "--no-check"]).expect(0, &["double: "]);
    scratch.run(&["paste", "--no-check"]).expect(0, &["taking double"]);
}

#[test]
fn a_paste_is_checked_without_the_users_files_and_with_two_bytes_a_line_end() {
    let scratch = crate::paste_sources::package(&[]);
    scratch.write("input.txt", "5");
    scratch.problem(
        "a",
        r#"fn main() { print!("{}", std::fs::read_to_string("input.txt").unwrap()) }"#,
        "5",
        "5",
    );
    scratch.run(&["paste", "a"]).expect(1, &["gets RE on sample 1"]);
    scratch.write("samples/a/problem.toml", "input_file = 'input.txt'");
    let text = scratch.run(&["paste", "a"]).expect(0, &["1 of 1"]).stdout;

    let sent = text.len() + text.lines().count();
    for (limit, code) in [(sent, 0), (sent - 1, 1)] {
        scratch.write("judges.toml", format!("generic.size_limit = {limit}"));
        scratch.run(&["paste", "a"]).expect(code, &[]);
    }
}

#[test]
fn a_site_of_edition_2018_is_checked_with_that_edition() {
    let scratch = Scratch::new();
    scratch.problem("aizu", &crate::scratch::template("solution.rs"), "2 3 4", "7");
    scratch
        .run(&["paste", "aizu", "--judge", "AOJ"])
        .expect(0, &["1 of 1 samples", "edition 2018"]);
    scratch.write("src/bin/aizu.rs", r#"fn main() { println!("{}", u8::try_from(7).unwrap()) }"#);
    scratch.run(&["paste", "aizu", "--judge", "aoj"]).expect(1, &["edition 2018", "TryFrom"]);
}
