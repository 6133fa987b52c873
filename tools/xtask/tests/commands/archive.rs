//! `cargo archive`.

use crate::scratch::{Run, Scratch};
use pretty_assertions::assert_eq;
use std::fs;

fn cargo(scratch: &Scratch, arguments: &[&str]) -> Run {
    Run::of(&mut scratch.command(env!("CARGO"), arguments))
}

#[test]
fn an_archived_problem_serves_every_command_and_no_plain_cargo_call() {
    let scratch = Scratch::new();
    // The real runner would need crates of its own.
    scratch.write("tests/samples.rs", "fn main() {}");
    scratch.write("tests/support/mod.rs", "pub const ONE: u8 = 1;");
    scratch.run(&["scaffold", "shelved", "--stress"]).expect(0, &[]);
    scratch.append(
        "tests/shelved.rs",
        "mod support; #[test] fn one() { assert_eq!(support::ONE, 1) }",
    );
    scratch.case("shelved", "1", "2\n3 4\n", "7\n");
    scratch.run(&["archive", "src/bin/shelved.rs"]).expect(0, &["archived shelved"]);
    for part in ["src/bin/shelved.rs", "samples/shelved/1.in", "tests/shelved.rs"] {
        assert!(!scratch.path(part).exists() && scratch.path("archive").join(part).exists());
    }
    scratch.run(&["stress", "shelved", "--cases", "5"]).expect(0, &["5 cases agree"]);
    scratch.run(&["archive", "--test"]).expect(0, &["2 passed"]);
    scratch.run(&["scaffold", "shelved"]).expect_refusal(2, &["already exists in the archive"]);

    scratch
        .write("later/Cargo.toml", "[package]\nname = 'later'\nedition = '2021'\nlicense = 'MIT'");
    scratch.write("later/src/lib.rs", "pub const SEVEN: u8 = 7;");
    scratch.append("Cargo.toml", "later = { path = 'later' }");
    let solution = "fn main() { let _: Option<cplib::Error>; println!(\"{}\", later::SEVEN) }";
    scratch.write("archive/src/bin/shelved.rs", solution);
    scratch.run(&["judge", "shelved"]).expect(0, &["1 accepted"]);
    scratch.run(&["paste", "shelved"]).expect(0, &["SEVEN: u8 = 7"]);

    scratch.write("archive/src/bin/shelved.rs", "broken");
    cargo(&scratch, &["test"]).expect(0, &[]);
    scratch.run(&["archive", "--test"]).expect(1, &["could not compile"]);
    scratch.run(&["archive", "--restore", "shelved"]).expect(0, &["restored shelved"]);
    assert_eq!(scratch.read("src/bin/shelved.rs"), "broken");
    assert_eq!(scratch.read("samples/shelved/1.out"), "7\n");
}

#[test]
fn nothing_moves_unless_everything_can() {
    let scratch = Scratch::new();
    for name in ["a", "b"] {
        scratch.problem(name, "live", "", "");
    }
    let both = || scratch.run(&["archive", "a", "b"]);
    scratch.write("tests/other.rs", "const B: &str = env!(\"CARGO_BIN_EXE_b\");");
    both().expect_refusal(2, &["tests/other.rs uses `b`"]);
    assert!(!scratch.path("archive").exists());
    scratch.write("tests/other.rs", "");
    scratch.write("archive/samples/b/1.in", "mine");
    both().expect_refusal(2, &["archive/samples/b is in the way"]);
    scratch.run(&["archive", "--restore", "a"]).expect_refusal(2, &["`a` is not archived"]);

    scratch.run(&["archive", "a"]).expect(0, &[]);
    scratch.run(&["archive", "a"]).expect_refusal(2, &["archived already"]);
    scratch.write("src/bin/a.rs", "new");
    scratch.run(&["archive", "--restore", "a"]).expect_refusal(2, &["both live and archived"]);
    let files = ["src/bin/a.rs", "archive/src/bin/a.rs", "src/bin/b.rs", "archive/samples/b/1.in"];
    assert_eq!(files.map(|file| scratch.read(file)), ["new", "live", "live", "mine"]);
}

#[test]
fn an_interrupted_move_is_finished_by_the_same_command() {
    let scratch = Scratch::new();
    scratch.write("src/bin/parts/main.rs", "mod more;");
    scratch.write("src/bin/parts/more.rs", "more");
    scratch.run(&["scaffold", "parts", "--checker"]).expect(0, &[]);
    // A file where a folder has to go stops the move half-way.
    scratch.write("archive/samples", "");
    scratch.run(&["archive", "parts"]).expect_refusal(2, &["cannot move"]);
    assert!(scratch.path("archive/src/bin/parts_checker.rs").exists());
    fs::remove_file(scratch.path("archive/samples")).unwrap();
    scratch.run(&["archive", "parts"]).expect(0, &[]);
    assert_eq!(scratch.read("archive/src/bin/parts/more.rs"), "more");
    assert!(scratch.read("archive/samples/parts/problem.toml").contains("parts_checker"));
}
