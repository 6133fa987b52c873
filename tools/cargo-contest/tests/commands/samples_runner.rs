//! Plain `cargo test` on a problem that a user adds.

use crate::scratch::{Run, Scratch};

#[test]
fn new_samples_become_tests_and_faults_fail_by_name() {
    let scratch = Scratch::new();
    scratch.write("older attempt", "fn main() {}");
    scratch.copy("tests/samples.rs");
    scratch.append("Cargo.toml", "libtest-mimic = '0.8'\npretty_assertions = '1'\n[[test]]\nname = 'samples'\nharness = false");
    let source = r#"
        fn depth(n: u32) -> u32 { if n == 0 { 0 } else { depth(n - 1) + 1 } }
        #[proconio::fastout]
        fn main() { proconio::input! { n: u32 } while n == 0 {} println!("{}", depth(n)); }"#;
    scratch.problem("sixth", source, "1000000", "1000000 \r\n");
    scratch.write("samples/sixth/problem.toml", "time_limit_ms = 2000");
    let test = |filter: &str| {
        Run::of(&mut scratch.command(env!("CARGO"), &["test", "--test", "samples", filter]))
    };
    test("sixth").expect(0, &["sixth::1", "1 passed"]);

    scratch.case("sixth", "wrong", "2", "3");
    scratch.case("sixth", "loops", "0", "0");
    scratch.write("samples/sixth/lonely.in", "1");
    scratch.case("sixth", "long", "2", &"2\n".repeat(50));
    scratch.case("ghost", "1", "", "");
    test("").expect(
        101,
        &[
            "1 passed; 4 failed; 1 ignored",
            r#"expected "3\n""#,
            "Diff",
            "TLE on",
            "there is no lonely.out",
            "ghost has no binary",
        ],
    );

    scratch.write("samples/sixth/problem.toml", "checker = 'src/bin/sixth_checker.rs'");
    for (code, status, outcome) in [(0, 0, "1 passed"), (1, 101, "the checker says")] {
        scratch.write(
            "src/bin/sixth_checker.rs",
            format!("fn main() {{ std::process::exit({code}) }}"),
        );
        test("sixth::wrong").expect(status, &[outcome]);
    }

    scratch.write("samples/sixth/problem.toml", "");
    std::fs::rename(scratch.path("older attempt"), scratch.path("src/bin/sixth.rs")).unwrap();
    test("sixth::1").expect(101, &["WA on"]);
}
