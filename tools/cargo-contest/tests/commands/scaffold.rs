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
    scratch.write("templates/solution.rs", "// PROBLEM_NAME\nfn main() {}\n");
    scratch.run(&["scaffold", "mine"]).expect(0, &[]);
    assert_eq!(scratch.read("src/bin/mine.rs"), "// mine\nfn main() {}\n");
    scratch.write("src/bin/mine.rs", "work");
    scratch.run(&["scaffold", "mine"]).expect_refusal(2, &["already exists"]);
    assert_eq!(scratch.read("src/bin/mine.rs"), "work");

    scratch.write("templates/solution.rs", "\u{feff}// top PROBLEM_TITLE\r\n");
    scratch.run(&["scaffold", "top"]).expect(0, &[]);
    assert_eq!(scratch.read("src/bin/top.rs"), "// top top\n");
}

#[test]
fn each_bad_name_gets_its_own_refusal() {
    let scratch = Scratch::new();
    scratch.write("src/bin/my_one.rs", "");
    scratch.write("tests/support/mod.rs", "");
    let long = "a".repeat(97);
    let refusals: [(&[&str], &str); 6] = [
        (&["../x", "a b", "青蛙", "", "a\nb", "_a", &long], "use up to 96 ASCII letters"),
        (&["build", "NUL", "com1"], "reserves it"),
        (&["cplib"], "is taken by src/lib.rs"),
        (&["My-One"], "is taken by src/bin/my_one.rs"),
        (&["support"], "is taken by tests/support/mod.rs"),
        (&["Fine"], "are one name to cargo"),
    ];
    for (names, reason) in refusals {
        for name in names {
            scratch.run(&["scaffold", "fine", name]).expect_refusal(2, &[reason]);
        }
    }
    assert!(!scratch.path("samples").exists());
}

#[test]
fn several_names_and_paths_take_the_chosen_template() {
    let scratch = Scratch::new();
    scratch.write("templates/graph.rs", "// graph\n");
    let with = |template| scratch.run(&["scaffold", "a", "src/bin/b.rs", "--template", template]);
    with("grpah").expect_refusal(2, &["did you mean `graph`?"]);
    with("stress").expect_refusal(2, &["use --stress"]);
    with("graph").expect(0, &["created src/bin/a.rs"]);
    assert_eq!(scratch.read("src/bin/b.rs"), "// graph\n");
    scratch.run(&["scaffold", "a", "c"]).expect(0, &["`a` already exists", "created src/bin/c.rs"]);
}

#[test]
fn many_problems_bring_a_word_on_the_archive() {
    let scratch = Scratch::new();
    (1..30).for_each(|number| scratch.write(&format!("src/bin/p{number}.rs"), ""));
    assert_eq!(scratch.run(&["scaffold", "p30"]).expect(0, &[]).stderr, "");
    scratch.run(&["scaffold", "p31"]).expect(0, &["all 31 problems; `cargo archive"]);
}

#[test]
fn a_checker_joins_an_existing_problem() {
    let scratch = Scratch::new();
    scratch.run(&["scaffold", "checked"]).expect(0, &[]);
    scratch.case("checked", "1", "2\n3 4\n", "7\n");
    scratch.write("samples/checked/problem.toml", "checker = 'mine.py'");
    let add = || scratch.run(&["scaffold", "checked", "--checker"]);
    add().expect_refusal(2, &["already says `checker = \"mine.py\"`"]);
    let utf16 = "\u{feff}judge = 'cses' # mine".encode_utf16().flat_map(u16::to_le_bytes);
    scratch.write("samples/checked/problem.toml", utf16.collect::<Vec<_>>());
    add().expect(
        0,
        &["created src/bin/checked_checker.rs", "added to samples/checked/problem.toml"],
    );
    let settings = "judge = 'cses' # mine\nchecker = \"src/bin/checked_checker.rs\"\n";
    assert_eq!(scratch.read("samples/checked/problem.toml"), settings);
    add().expect_refusal(2, &["already exists"]);
    scratch.run(&["judge"]).expect(0, &["1 accepted, 0 not"]);
}

#[cfg(unix)]
#[test]
fn cargo_run_has_room_for_deep_recursion() {
    let scratch = Scratch::new();
    scratch.copy(".cargo");
    let solution = "fn depth(n: u32) -> u32 {
        let frame = std::hint::black_box([1; 32]);
        if n == 0 { 0 } else { depth(n - 1) + frame[0] }
    }
    fn main() { println!(\"{}\", depth(1_000_000)) }";
    scratch.write("src/bin/deep_run.rs", solution);
    // These tests have the large stack themselves, so start from the usual one.
    let run = ["-c", "ulimit -S -s 8192; exec \"$0\" run --quiet --bin deep_run", env!("CARGO")];
    Run::of(&mut scratch.command("sh", &run)).expect(0, &["1000000"]);
}
