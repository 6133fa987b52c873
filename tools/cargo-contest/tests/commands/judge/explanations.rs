//! What `cargo judge` says of a failure, unasked.

use super::assert_verdicts;
use crate::scratch::Scratch;

const FAULTY: &str = r#"use std::hint::black_box;
fn endless(n: u64) -> u64 { let room = black_box([n; 64]); if n == 0 { 0 } else { endless(n + 1) + black_box(room)[0] } }
fn main() {
    let (word, big) = (std::io::read_to_string(std::io::stdin()).unwrap(), black_box(100_000i32));
    println!("started");
    match word.as_str() {
        "product" => println!("{}", big * big),
        "sum" => println!("{}", [i32::MAX, big].iter().sum::<i32>()),
        "lib" => println!("{}", cplib::third(&[big])),
        "noisy" => { (1..=25).for_each(|line| eprintln!("line {line}")); panic!("at last") }
        "endless" => println!("{}", endless(1)),
        _ => drop(std::thread::Builder::new().stack_size(1 << 29).spawn(|| endless(1)).unwrap().join()),
    }
}"#;

#[test]
fn a_failure_is_explained_and_keeps_the_verdict_of_the_release_build() {
    let scratch = Scratch::new();
    scratch.write("src/bin/faulty.rs", FAULTY);
    scratch.write("src/lib.rs", "pub fn third(values: &[i32]) -> i32 { values[2] }");
    scratch.write("samples/faulty/problem.toml", "memory_limit_mb = 64");
    for case in ["product", "sum", "lib", "noisy", "endless", "thread"] {
        scratch.case("faulty", case, case, "started 10000000000");
    }
    scratch.case("faulty", "meant", "product", "started 1410065408");
    let mut run = scratch.run(&["judge", "faulty"]);
    run.stdout = run.stdout.replace("src\\bin\\", "src/bin/").replace("src\\", "src/");
    let run = run.expect(
        1,
        &[
            "with checks on: overflow in a multiplication at src/bin/faulty.rs:7\n",
            "with checks on: overflow in an addition at src/bin/faulty.rs:8\n",
            "panic at src/bin/faulty.rs:9 (inside src/lib.rs:1): index out of bounds",
            "input:\n        noisy\n      output so far:\n        started\n",
            "line 25\n      panic:\n",
            "        at last\n",
        ],
    );
    assert_verdicts(&run, &[("product", "WA"), ("meant", "AC"), ("lib", "RE"), ("noisy", "RE")]);
    assert_eq!(run.stdout.matches("with checks on").count(), 3, "{}", run.stdout);
    assert!(!run.stdout.to_lowercase().contains("backtrace"), "{}", run.stdout);
    if cfg!(target_os = "linux") {
        assert_verdicts(&run, &[("endless", "MLE"), ("thread", "MLE")]);
        assert_eq!(
            run.stdout.matches("the stack used most of the memory").count(),
            2,
            "{}",
            run.stdout
        );
    }
    scratch
        .run(&["judge", "faulty", "--case", "meant", "--debug"])
        .expect(1, &["RE", "with overflow", "stack backtrace"]);
}

/// Each test is a word and a number on two lines, and prints `Case` and the number's double.
const MANY_TESTS: &str = r#"#[macro_use] extern crate cplib;
fn main() {
    input! { count: usize }
    let mut held = String::new();
    for _ in 0..count {
        input! { word: String, n: u32 }
        match word.as_str() {
            "wrong" => println!("Case\n0"),
            "late" => { println!("Case"); panic!("too late") }
            "held" => held += &format!("Case\n{n}\n"),
            "greedy" => { input! { more: [u32; 2] } println!("{more:?}") }
            "quit" => return,
            _ => println!("Case\n{}", 2 * n),
        }
    }
    print!("{held}");
}"#;

#[test]
fn the_one_test_that_fails_is_shown_or_else_nothing() {
    let scratch = Scratch::new();
    scratch.write("src/bin/many.rs", MANY_TESTS);
    let judged = |word: &str, odd: std::ops::Range<u32>| {
        let tests =
            (0..5000).map(|n| format!("{}\n{n}\n", if odd.contains(&n) { word } else { "fine" }));
        let answer = String::from_iter((0..5000).map(|n| format!("Case\n{}\n", 2 * n)));
        scratch.case("many", "1", &format!("5000\n{}", String::from_iter(tests)), &answer);
        scratch.run(&["judge", "many"])
    };
    let test = "line 7312 of the output answers lines 7312 to 7313 of the input:\n        wrong\n        3655\n";
    judged("wrong", 3655..3656).expect(1, &[test]);
    judged("wrong", 4999..5000).expect(1, &["answers lines 10000 to 10001 of the input"]);
    judged("late", 3655..3656)
        .expect(1, &["the panic comes with lines 7312 to 7313 of the input:\n        late\n"]);
    judged("quit", 1..2).expect(1, &["never reads past line 5 of the 10001 lines"]);
    for unclear in [judged("held", 0..5000), judged("greedy", 4999..5000)] {
        let said = unclear.expect(1, &[]).stdout;
        assert!(!said.contains("of the input:") && !said.contains("never reads"), "{said}");
    }
}

#[test]
fn what_the_checked_run_wrote_is_shown_and_no_hint_misleads() {
    let source = r#"#[macro_use] extern crate cplib;
    fn deep(n: u64) -> u64 { let room = std::hint::black_box([n; 64]); if n == 0 { 0 } else { deep(n - 1) + std::hint::black_box(room)[0] } }
    fn main() {
        input! { word: String }
        println!("printed {}", dbg!(word.len()));
        match word.as_str() {
            "hang" => loop { std::hint::black_box(0); },
            "sleep" => std::thread::sleep(std::time::Duration::from_secs(60)),
            "thread" => drop(std::thread::spawn(|| deep(100_000)).join()),
            _ => (0..1000).for_each(|step| drop(dbg!(step))),
        }
    }"#;
    let scratch = Scratch::new();
    scratch.write("src/bin/printing.rs", source);
    scratch.write("samples/printing/problem.toml", "time_limit_ms = 1000");
    let judged = |word| {
        scratch.case("printing", "1", word, "right");
        scratch.run(&["judge", "printing"])
    };
    let hang =
        judged("hang").expect(1, &["TLE", "output so far:\n        printed 4\n", "word.len() = 4"]);
    assert!(!hang.stdout.contains("waiting"), "{}", hang.stdout);
    let noisy = judged("noisy").expect(1, &["WA", "step = 0\n", "more lines", "step = 999\n"]);
    assert!(noisy.stdout.lines().count() < 40, "{}", noisy.stdout);
    judged("thread").expect(1, &["RE", "only 2 MB", "stack_size"]);
    if cfg!(target_os = "linux") {
        judged("sleep").expect(1, &["waiting, not computing"]);
    }
}

#[test]
fn the_first_compile_errors_get_advice_that_works() {
    let scratch = Scratch::new();
    for (source, advice) in [
        ("use ac_library::Dsu; fn main() {}", "`cargo add ac-library-rs@0.2.0`"),
        ("fn main() { cplib::input! { n: usize m: usize } }", "a comma is missing"),
        ("fn main() { cplib::input! { v: [i32, 3] } }", "with a semicolon"),
        ("fn main() { proconio::input! { n: usize m: usize } }", "a comma is probably missing"),
        ("fn main() { proconio::input! { v: [i32, 3] } }", "with a semicolon"),
    ] {
        scratch.problem("slipped", source, "", "");
        scratch.run(&["judge", "slipped"]).expect(1, &[advice]);
    }
    let uses = "input! { _row: (Usize1, Chars) } println!(\"{}\", values.iter().join(\"+\"));\n    println!(";
    scratch.problem(
        "slipped",
        &crate::scratch::template("solution.rs").replace("println!(", uses),
        "2 3 4 1 a",
        "3+4 7",
    );
    scratch.run(&["judge", "slipped"]).expect(0, &["1 accepted"]);
}
