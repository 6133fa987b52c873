//! `--use-crates`: a paste that leaves out what the site has.

use super::{PASSED, package};
use crate::scratch::{Run, Scratch};

fn paste(scratch: &Scratch, source: &str, output: &str) -> Run {
    scratch.problem("a", source, "3\n3 1 2\n", output);
    scratch.run(&["paste", "a", "--judge", "atcoder", "--use-crates"])
}

const SORT: &str = r#"use itertools::Itertools;
use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { n: usize, values: [i64; n] }
    println!("{}", values.iter().sorted().join(" "));
}
"#;

#[test]
fn a_solution_on_the_sites_crates_pastes_as_itself() {
    let scratch = package(&["itertools", "proconio"]);
    let run =
        paste(&scratch, SORT, "1 2 3").expect(0, &[PASSED, "itertools 0.14.0, proconio 0.5.0"]);
    assert_eq!(run.stdout, format!("{SORT}\n// Made by `cargo paste`.\n"));
    let unasked =
        |site| scratch.run(&["paste", "a", "--no-check", "--judge", site]).expect(0, &[]).stdout;
    assert!(unasked("atcoder").contains("pub mod proconio"));
    scratch.write("samples/a/problem.toml", "use_crates = true");
    assert_eq!(unasked("atcoder"), run.stdout);
    assert!(unasked("codeforces").contains("pub mod proconio"));
}

#[test]
fn the_lib_is_inlined_on_top_of_them_and_procedural_macros_work() {
    let scratch = Scratch::new();
    scratch.add_crates(&["memoise"]);
    scratch.append("Cargo.toml", "fx = { package = 'rustc-hash', version = '2' }");
    let source = r#"
        #[memoise::memoise(n <= 9)]
        fn double(n: usize) -> usize { 2 * n }
        mod inner { pub fn empty() -> usize { fx::FxHashSet::<u8>::default().len() } }
        fn main() {
            cplib::run(|input, output| {
                proconio::input! { from input, n: with cplib::expect::<usize>("n") }
                output.line(double(n?) + inner::empty());
                Ok(())
            })
        }"#;
    let text = paste(&scratch, source, "6")
        .expect(0, &[PASSED, "memoise 0.3.2", "rustc-hash 2.1.1"])
        .stdout;
    assert!(text.contains("pub mod cplib") && !text.contains("pub mod proconio"));
}

#[test]
fn what_does_not_build_with_the_sites_copy_is_inlined() {
    let scratch = package(&["itertools", "proconio"]);
    let source = SORT
        .replace("sorted()", "array_windows().map(|[a, b]| a + b)")
        .replace("iter()", "into_iter()");
    let text = paste(&scratch, &source, "4 3")
        .expect(0, &[PASSED, "atcoder's itertools 0.14.0", "a.rs:7"])
        .stdout;
    assert!(text.contains("pub mod itertools") && !text.contains("pub mod proconio"));
    paste(&scratch, &SORT.replace("sorted", "sortid"), "")
        .expect_refusal(1, &["a.rs:7", "`sortid`"]);
}

#[test]
#[ignore = "slow; .ci/before-release runs it"]
fn crates_whose_types_cross_are_inlined_together() {
    let scratch = package(&["num-integer", "num-traits"]);
    // This num-traits has no `ConstZero`, and the `Integer` built on it would not be our `Zero`.
    scratch.write("judges.toml", "[atcoder]\ncrates = ['num-integer 0.1.46', 'num-traits 0.2.17']");
    let source = r#"
        fn is_zero<T: num_traits::Zero>(n: T) -> bool { n.is_zero() }
        fn coprime<T: num_integer::Integer>(a: T, b: T) -> bool { is_zero(a.gcd(&b) - T::one()) }
        fn main() { println!("{}", coprime(<u8 as num_traits::ConstZero>::ZERO, 1)); }"#;
    paste(&scratch, source, "true")
        .expect(0, &[PASSED, "pub mod num_integer", "pub mod num_traits", "ours is inlined"]);
}

#[test]
fn a_version_that_cannot_be_fetched_is_inlined() {
    let scratch = package(&["itertools", "proconio"]);
    scratch
        .write("judges.toml", "[atcoder]\ncrates = ['itertools 0.14.99', 'proconio 0.5.0 derive']");
    paste(&scratch, SORT, "1 2 3")
        .expect(0, &[PASSED, "atcoder's itertools 0.14.99", "on its proconio 0.5.0"]);
}

#[test]
fn a_dialogue_does_not_hang_on_the_sites_proconio() {
    let scratch = Scratch::new();
    let text_of = |source: &str| {
        scratch.write("src/bin/a.rs", source);
        let run = scratch.run(&["paste", "a", "--judge", "atcoder", "--use-crates", "--no-check"]);
        let run = run.expect(0, &["on its proconio 0.5.0"]);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        run.stdout
    };
    for harmless in [
        r#"fn main() { loop { println!("? 1"); proconio::input! { _n: u8 } } }"#,
        "fn main() { proconio::input! { from: u8 } proconio::read_value!([u8; from.into()]); }",
    ] {
        assert!(text_of(harmless).starts_with(harmless));
    }

    // The program cannot ask unless its first read returns while stdin is still open.
    scratch.write(
        "src/bin/referee.rs",
        r#"fn main() { println!("3"); proconio::input! { n: u8 } assert_eq!(n, 6); }"#,
    );
    scratch.write("samples/a/problem.toml", "interactor = 'src/bin/referee.rs'");
    let source = r#"fn main() { println!("{}", 2 * proconio::read_value!(u8)); }"#;
    paste(&scratch, source, "").expect(0, &[PASSED, "on its proconio 0.5.0"]);
}

#[test]
#[ignore = "slow; .ci/before-release runs it"]
fn a_crate_that_cannot_be_inlined_stays_the_sites() {
    let scratch = package(&["rand", "whiteread"]);
    let source = r#"fn main() {
        let n: u8 = whiteread::parse_line().unwrap();
        println!("{}", rand::random_range(n..=n));
    }"#;
    paste(&scratch, source, "3").expect(0, &[PASSED, "on its rand 0.9.2", "pub mod whiteread"]);

    scratch.write("judges.toml", "[atcoder]\ncrates = ['rand 0.8.5']");
    paste(&scratch, source, "3").expect_refusal(
        1,
        &["a.rs:3", "`random_range`", "atcoder has rand 0.8.5, and you have 0.9"],
    );

    // With nothing to fall back on, a failed build of the site's crates is not the user's fault.
    scratch.write("judges.toml", "[atcoder]\ncrates = ['rand 0.9.99']");
    let run = paste(&scratch, source, "3").expect(2, &["cannot build atcoder's crates"]);
    assert!(!run.stderr.contains("a.rs"), "{}", run.stderr);
}
