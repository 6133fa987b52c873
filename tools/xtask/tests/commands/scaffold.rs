//! `cargo scaffold NAME`.

use crate::scratch::{Run, Scratch};

#[test]
fn a_new_problem_goes_through_every_command() {
    let scratch = Scratch::new();
    scratch.run(&["scaffold", "1-Sum"]).expect(0, &["created src/bin/1-Sum.rs"]);
    scratch.run(&["stress", "1-Sum"]).expect_refusal(2, &["cargo scaffold 1-Sum --stress"]);
    scratch.run(&["scaffold", "1-Sum", "--stress"]).expect(0, &["created tests/1-Sum.rs"]);
    scratch.case("1-Sum", "1", "2\n3 4\n", "7\n");
    scratch.run(&["judge", "1-Sum"]).expect(0, &[]);
    scratch.run(&["stress", "1-Sum", "--cases", "20"]).expect(0, &["20 cases agree"]);
    scratch.run(&["paste", "1-Sum"]).expect(0, &[]);
    let test = || Run::of(&mut scratch.command(env!("CARGO"), &["test", "--test", "1-Sum"]));
    test().expect(0, &["1 passed"]);
    scratch.write("src/bin/1-Sum.rs", "fn main() { println!(\"0\") }");
    test().expect(101, &["WA on seed"]);
}

#[test]
fn the_template_is_the_users_and_nothing_is_overwritten() {
    let scratch = Scratch::new();
    scratch.write("tools/templates/solution.rs", "// PROBLEM_NAME\nfn main() {}\n");
    scratch.run(&["scaffold", "mine"]).expect(0, &[]);
    assert_eq!(scratch.read("src/bin/mine.rs"), "// mine\nfn main() {}\n");
    scratch.write("src/bin/mine.rs", "work");
    scratch.run(&["scaffold", "mine"]).expect_refusal(2, &["already exists"]);
    assert_eq!(scratch.read("src/bin/mine.rs"), "work");
}

#[test]
fn bad_names_are_refused() {
    let scratch = Scratch::new();
    scratch.write("src/bin/my_one.rs", "");
    for name in ["../x", "a b", "青蛙", "", "a\nb", "build", "NUL", "cplib", "My-One"] {
        scratch.run(&["scaffold", name]).expect_refusal(2, &[]);
    }
    assert!(!scratch.path("samples").exists());
}
