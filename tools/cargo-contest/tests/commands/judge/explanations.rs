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
