//! `cargo paste`: judges, the check, and where the file goes.

use crate::scratch::Scratch;

const DOUBLE: &str = r#"fn main() { proconio::input! { n: u8 } println!("{}", 2 * n); }"#;

fn doubling() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("double", DOUBLE, "2", "4");
    scratch
}

#[test]
fn a_failed_check_prints_nothing_on_stdout() {
    let scratch = doubling();
    scratch.case("double", "2", "3", "7");
    assert_eq!(
        scratch.run(&["paste", "double"]).expect(1, &["WA on sample 2", r#""6\n""#]).stdout,
        ""
    );
    assert!(
        scratch
            .run(&["paste", "double", "--no-check"])
            .expect(0, &["not checked"])
            .stdout
            .starts_with(DOUBLE)
    );
    scratch.write("src/bin/typo.rs", "fn main() { missing() }");
    assert_eq!(
        scratch.run(&["paste", "typo"]).expect(1, &["does not compile", "`missing`"]).stdout,
        ""
    );
    scratch.write("src/bin/torn.rs", "fn main() {\n    let = ;\n}");
    scratch.run(&["paste", "torn"]).expect_refusal(1, &["torn.rs:2"]);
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
    scratch.write("judges.toml", "[club]\nedition = '2024'\n[cses]\nsize_limit = 900");
    scratch.run(&["paste", "double"]).expect(0, &["for club (limit 65535)", "edition 2024"]);
    scratch
        .run(&["paste", "--judges"])
        .expect(0, &["club: Rust", "cses: Rust by default, up to 900 bytes; Rust: 1.75"]);
    let over = scratch
        .run(&["paste", "double", "--judge", "cses"])
        .expect(1, &["limit of 900", "proconio 0.6", "proconio: input"]);
    assert_eq!(over.stdout, "");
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
    scratch.write("notes.txt", "mine");
    write_to(&["notes.txt"]).expect_refusal(2, &["--force"]);
    assert_eq!(scratch.read("notes.txt"), "mine");
    write_to(&["notes.txt", "--force"]).expect(0, &[]);
    assert_eq!(scratch.read("notes.txt"), scratch.read("out.rs"));
}

#[cfg(unix)]
#[test]
fn copy_hands_the_file_to_the_clipboard_program() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = doubling();
    scratch.write("bin/pbcopy", "#!/bin/sh\ncat > clipboard\n");
    std::fs::set_permissions(scratch.path("bin/pbcopy"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = scratch.xtask(&["paste", "double", "--no-check", "--copy"]);
    command.env(
        "PATH",
        format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap()),
    );
    assert_eq!(crate::scratch::Run::of(&mut command).expect(0, &[]).stdout, "");
    assert!(scratch.read("clipboard").starts_with(DOUBLE));
}
