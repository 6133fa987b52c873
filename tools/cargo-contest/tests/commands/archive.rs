//! `cargo archive`.

use crate::scratch::{Run, Scratch};
use pretty_assertions::assert_eq;
use std::fs;
use std::path::PathBuf;

fn cargo(scratch: &Scratch, arguments: &[&str]) -> Run {
    Run::of(&mut scratch.command(env!("CARGO"), arguments))
}

/// Every file, with its contents.
fn all_files(scratch: &Scratch) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = project::files_in(&scratch.path(""));
    files.sort();
    files.into_iter().map(|file| (file.clone(), fs::read(file).unwrap())).collect()
}

#[track_caller]
fn assert_refused(scratch: &Scratch, arguments: &[&str], reasons: &[&str]) {
    // Cargo brings the lock file up to date by itself.
    cargo(scratch, &["tree", "--depth=0"]).expect(0, &[]);
    let before = all_files(scratch);
    scratch.run(&[&["archive"], arguments].concat()).expect_refusal(2, reasons);
    assert!(all_files(scratch) == before, "a refusal changed a file");
}

/// A crate in the folder `NAME-VERSION`, whose name in code is `NAME_lib`.
fn write_crate(scratch: &Scratch, name: &str, version: &str, source: &str) {
    let manifest = format!(
        "[package]\nname = '{name}'\nversion = '{version}.0'\nedition = '2021'\nlicense = 'MIT'\n\
         [lib]\nname = '{name}_lib'"
    );
    scratch.write(&format!("crates/{name}-{version}/Cargo.toml"), manifest);
    scratch.write(&format!("crates/{name}-{version}/src/lib.rs"), source);
}

fn replace_in(scratch: &Scratch, file: &str, old: &str, new: &str) {
    assert!(scratch.read(file).contains(old), "`{old}` is not in {file}");
    scratch.write(file, scratch.read(file).replace(old, new));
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
    scratch.run(&["archive", "src/bin/s?elved*.rs"]).expect(0, &["archived shelved"]);
    for part in ["src/bin/shelved.rs", "samples/shelved/1.in", "tests/shelved.rs"] {
        assert!(!scratch.path(part).exists() && scratch.path("archive").join(part).exists());
    }
    scratch.run(&["stress", "shelved", "--cases", "5"]).expect(0, &["5 cases agree"]);
    scratch.run(&["archive", "--test"]).expect(0, &["2 passed"]);
    scratch.run(&["scaffold", "shelved"]).expect_refusal(2, &["already exists in the archive"]);

    scratch.run(&["paste", "shelved"]).expect(0, &["1 of 1 samples"]);

    scratch.write("archive/src/bin/shelved.rs", "broken");
    cargo(&scratch, &["test"]).expect(0, &[]);
    scratch.run(&["archive", "--test"]).expect(1, &["could not compile"]);
    scratch
        .run(&["archive", "--restore", "shel*"])
        .expect(0, &["restored shelved", "did not compile"]);
    assert_eq!(scratch.read("src/bin/shelved.rs"), "broken");
    assert_eq!(scratch.read("samples/shelved/1.out"), "7\n");
}

#[test]
fn nothing_moves_unless_everything_can() {
    let scratch = Scratch::new();
    let main = "fn main() {}";
    for name in ["a", "b"] {
        scratch.problem(name, main, "", "");
    }
    scratch.write("tests/other.rs", "const B: &str = env!(\"CARGO_BIN_EXE_b\");");
    assert_refused(&scratch, &["a", "b"], &["tests/other.rs uses `b`"]);
    scratch.write("tests/other.rs", "");
    assert_refused(&scratch, &["a", "z*"], &["nothing matches `z*`"]);

    scratch.write("src/bin/b.rs", "include!(\"a.rs\");");
    assert_refused(&scratch, &["a"], &["src/bin/b.rs is built from src/bin/a.rs, and would not"]);
    assert_refused(&scratch, &["b"], &["src/bin/b.rs is built from src/bin/a.rs, which stays"]);
    // A path that leaves the workspace starts one folder deeper in the archive.
    let outside = Scratch::empty();
    outside.write("main.rs", main);
    let folder = outside.path("").file_name().unwrap().display().to_string();
    scratch.write("src/bin/b.rs", format!("include!(\"../../../{folder}/main.rs\");"));
    assert_refused(&scratch, &["a", "b"], &["main.rs, which lies outside its package"]);
    assert!(!scratch.path("archive").exists());

    scratch.write("src/bin/b.rs", main);
    scratch.write("archive/samples/b/1.in", "mine");
    assert_refused(&scratch, &["a", "b"], &["archive/samples/b is in the way"]);
    assert_refused(&scratch, &["--restore", "a"], &["`a` is not archived"]);
    scratch.run(&["archive", "a"]).expect(0, &[]);
    assert_refused(&scratch, &["a"], &["archived already"]);
    scratch.write("src/bin/a.rs", "new");
    assert_refused(&scratch, &["--restore", "a"], &["both active and archived"]);
}

#[test]
fn files_that_a_problem_shares_are_copied_with_it() {
    let scratch = Scratch::new();
    scratch.write("tests/samples.rs", "fn main() {}");
    scratch.write("src/bin/common/mod.rs", "pub const ONE: u8 = 1;");
    scratch.write("src/two.rs", "pub const TWO: u8 = 2;");
    scratch.write("data/three.txt", "3");
    let source = r#"mod common; #[path = "../two.rs"] mod two;
        fn main() { println!("{}{}{}", common::ONE, two::TWO, include_str!("../../data/three.txt")) }"#;
    for name in ["sharer", "second_sharer"] {
        scratch.problem(name, source, "", "123\n");
    }
    scratch.run(&["archive", "sharer"]).expect(0, &["copied src/two.rs to archive/src/two.rs"]);
    scratch.run(&["judge", "sharer", "second_sharer"]).expect(0, &["2 accepted"]);

    scratch.write("data/three.txt", "three");
    assert_refused(&scratch, &["second_sharer"], &["archive/data/three.txt differs"]);
    fs::remove_dir_all(scratch.path("data")).unwrap();
    scratch.run(&["archive", "--restore", "sharer"]).expect(0, &["to data/three.txt"]);
}

#[test]
fn the_archive_gets_only_the_crates_that_it_needs_and_keeps_them() {
    let scratch = Scratch::new();
    scratch.write("tests/samples.rs", "fn main() {}");
    write_crate(&scratch, "dice", "0.8", "pub fn roll() {} pub fn old() {}");
    write_crate(&scratch, "hidden", "0.1", "pub fn call() {}");
    write_crate(&scratch, "unused", "0.1", "");
    scratch.append(
        "Cargo.toml",
        "dice = '=0.8.0'\nhidden.path = 'crates/hidden-0.1'\nunused.path = 'crates/unused-0.1'\n\
         [lints.rust]\nunexpected_cfgs = { level = 'deny', check-cfg = ['cfg(atcoder)'] }\n\
         [features]\ndefault = ['local']\nlocal = []\n\
         [patch.crates-io]\ndice.path = 'crates/dice-0.8'",
    );
    scratch.write(
        "src/lib.rs",
        "#[macro_export] macro_rules! call { () => { ::hidden_lib::call() } }",
    );
    let source = "#[cfg(all(feature = \"local\", not(atcoder)))]
        fn main() { dice_lib::old(); cplib::call!(); /* unused_lib::x */ }";
    scratch.write("src/bin/first.rs", source);
    scratch.run(&["archive", "first"]).expect(0, &["now names the folder crates/hidden-0.1"]);
    assert!(scratch.read("archive/Cargo.toml").contains("dice = \"0.8\"\n"));

    // A misspelt crate, a crate that is removed, and an upgrade all leave the archive as it is.
    replace_in(&scratch, "archive/Cargo.toml", "dice = \"0.8\"", "dice = '=0.8.0' # mine");
    let pinned = scratch.read("archive/Cargo.toml");
    replace_in(&scratch, "Cargo.toml", "unused.path = 'crates/unused-0.1'", "mispelt = '1'");
    fs::remove_dir_all(scratch.path("crates/unused-0.1")).unwrap();
    scratch.run(&["scaffold", "first"]).expect(0, &["created archive/samples/first/"]);
    replace_in(&scratch, "Cargo.toml", "mispelt = '1'", "");
    write_crate(&scratch, "dice", "0.9", "pub fn roll() {} pub fn new() {}");
    replace_in(&scratch, "Cargo.toml", "dice = '=0.8.0'", "dice = '0.9'");
    scratch.append("Cargo.toml", "newer = { package = 'dice', path = 'crates/dice-0.9' }");
    let versions = "written for dice 0.9, but the problems of archive/Cargo.toml have dice 0.8";
    scratch.write("src/bin/second.rs", "fn main() { dice_lib::new() }");
    assert_refused(&scratch, &["second"], &[versions]);
    scratch.write("src/bin/second.rs", "fn main() {}");
    scratch.run(&["archive", "second"]).expect(0, &["archived second"]);
    assert_eq!(scratch.read("archive/Cargo.toml"), pinned);
    assert_refused(&scratch, &["--restore", "first"], &["written for dice 0.8"]);
    cargo(&scratch, &["check", "--bins", "--package", "archive"]).expect(0, &[]);
}

#[test]
fn an_interrupted_move_is_finished_by_the_same_command() {
    let scratch = Scratch::new();
    scratch.write("tests/samples.rs", "fn main() {}");
    scratch.write("src/bin/parts/main.rs", "mod more; fn main() {}");
    scratch.write("src/bin/parts/more.rs", "// more");
    scratch.write("src/bin/parts_checker.rs", "fn main() {}");
    scratch.write("samples/parts/problem.toml", "checker = 'src/bin/parts_checker.rs'");
    scratch.write("archive/samples", "");
    assert_refused(&scratch, &["parts"], &["archive/samples is in the way; nothing was moved"]);
    fs::remove_file(scratch.path("archive/samples")).unwrap();

    // This is what a process leaves that is killed after one problem and one more rename.
    scratch.write("src/bin/whole.rs", "fn main() {}");
    scratch.run(&["archive", "whole"]).expect(0, &[]);
    scratch.write("archive/src/bin/parts_checker.rs", "fn main() {}");
    fs::remove_file(scratch.path("src/bin/parts_checker.rs")).unwrap();
    scratch.run(&["archive", "whole", "parts"]).expect(0, &["archived parts"]);
    assert_eq!(scratch.read("archive/src/bin/parts/more.rs"), "// more");
    assert!(scratch.read("archive/samples/parts/problem.toml").contains("parts_checker"));
}

#[cfg(unix)]
#[test]
fn a_link_or_a_shared_checker_moves_only_with_all_that_use_it() {
    let scratch = Scratch::new();
    scratch.write("tests/samples.rs", "fn main() {}");
    for name in ["easy", "hard"] {
        scratch.problem(name, "fn main() {}", "", "");
    }
    scratch.write("samples/easy/check.sh", "exit 0");
    scratch.write("samples/hard/problem.toml", "checker = 'sh ../easy/check.sh'");
    for name in ["easy", "hard"] {
        assert_refused(&scratch, &[name], &["`hard` needs samples/easy/check.sh"]);
    }
    scratch.write("samples/hard/problem.toml", "");
    std::os::unix::fs::symlink("../easy/1.in", scratch.path("samples/hard/2.in")).unwrap();
    for name in ["easy", "hard"] {
        assert_refused(&scratch, &[name], &["the link samples/hard/2.in would no longer lead"]);
    }
    scratch.run(&["archive", "easy", "hard"]).expect(0, &[]);
    assert!(scratch.path("archive/samples/hard/2.in").exists());
}
