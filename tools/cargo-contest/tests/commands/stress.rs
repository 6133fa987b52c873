//! `cargo stress`.

use crate::scratch::Scratch;

/// Prints the largest of some numbers, starting from `start`.
fn largest(start: &str) -> String {
    format!(
        "fn main() {{ proconio::input! {{ values: [i32] }} \
         println!(\"{{}}\", values.into_iter().fold({start}, i32::max)) }}"
    )
}

/// A model that generates such numbers, with the closure `brute_force`.
fn model(brute_force: &str) -> String {
    format!(
        r#"pub const MODEL: judge::Model = judge::Model {{
            generate: |rng, size| (0..size).fold(size.to_string(), |text, _| format!("{{text}} {{}}", rng.i32(-9..=9))),
            brute_force: {brute_force},
            max_size: 40,
        }};"#
    )
}

const BRUTE_FORCE: &str = "|input| input.split(' ').skip(1).map(|word| word.parse::<i32>().unwrap()).max().unwrap().to_string()";

#[test]
fn a_mistake_is_found_shrunk_repeated_and_saved() {
    let scratch = Scratch::with_own_lib_name("largest_lib");
    scratch.write("src/bin/unfinished.rs", "fn main( {");
    scratch.write("tests/largest.rs", model(BRUTE_FORCE));
    scratch.write("older attempt", "fn main() { let _: u8 = [200, 200].iter().sum(); }");
    scratch.write("src/bin/largest.rs", largest("0"));
    let found = scratch
        .run(&["stress", "--save", "--seed", "1"])
        .expect(1, &["taking largest", "WA", "with the output of the brute force"])
        .stdout;
    assert!(scratch.read("samples/largest/stress_1.in").starts_with("1 -"), "{found}");

    let (_, repeat) = found.lines().find_map(|line| line.split_once("add: ")).unwrap();
    let again = scratch
        .run(&[vec!["stress", "src/bin/largest.rs"], repeat.split(' ').collect()].concat())
        .expect(1, &[])
        .stdout;
    assert!(found.starts_with(&again), "{found}\n{again}");
    scratch.write("src/bin/largest.rs", largest("i32::MIN"));
    scratch.run(&["judge", "largest", "--debug"]).expect(0, &["stress_1"]);
    scratch
        .run(&["stress", "largest", "--cases", "250"])
        .expect(0, &["250 cases agree with the brute force (sizes 1 to 40)"]);
    std::fs::rename(scratch.path("older attempt"), scratch.path("src/bin/largest.rs")).unwrap();
    scratch
        .run(&["stress", "largest"])
        .expect(1, &["WA", "overflow in an addition at src", "largest.rs:1\nto repeat it"]);

    std::fs::remove_dir_all(scratch.path("samples")).unwrap();
    scratch.write(
        "tests/largest.rs",
        model(r#"|input| { assert!(!input.starts_with("3 "), "three"); "9".into() }"#),
    );
    scratch.write("src/bin/largest.rs", "fn main() { println!(\"9\") }");
    scratch.run(&["stress", "largest"]).expect(1, &["the brute force failed on seed", "three"]);
}

#[test]
fn another_solution_or_a_checker_replaces_the_brute_force() {
    let scratch = Scratch::new();
    scratch.write("tests/hasty.rs", model("|_| \"0\".into()"));
    scratch.write("src/bin/hasty.rs", largest("0"));
    scratch.write("src/bin/careful.rs", largest("i32::MIN"));
    let stress =
        |more: &[&str]| scratch.run(&[&["stress", "hasty", "--cases", "200"], more].concat());
    stress(&["--against", "careful", "--save"]).expect(1, &["the output of the solution careful"]);
    assert!(scratch.read("samples/hasty/stress_1.out").starts_with('-'));
    scratch.write("tests/hasty.rs", model("|_| String::new()"));
    stress(&["--against", "carefull"]).expect_refusal(2, &["did you mean `careful`?"]);
    stress(&["--against", "src/bin/hasty.rs"]).expect_refusal(2, &["another solution"]);

    scratch.write("src/bin/hasty_checker.rs", crate::scratch::template("checker.rs"));
    scratch.write("samples/hasty/problem.toml", "checker = 'src/bin/hasty_checker.rs'");
    stress(&[]).expect(1, &["WA", "the sum is wrong"]);
    scratch.write("src/bin/hasty.rs", largest("0").replace("i32::max", "|a, b| a + b"));
    stress(&[]).expect(0, &["200 cases pass the checker"]);
    stress(&["--size", "3000", "--cases", "2"])
        .expect(0, &["2 cases pass the checker (size 3000)"]);
}

#[test]
fn the_model_is_built_with_the_workspaces_patches() {
    let scratch = Scratch::new();
    scratch.append("Cargo.toml", "either = '1.999'\n[patch.crates-io]\neither = { path = 'mine' }");
    let manifest = scratch.read("Cargo.toml").replace("itertools = '0.16'\n", "");
    scratch.write("Cargo.toml", manifest);
    scratch.write("mine/Cargo.toml", "[package]\nname = 'either'\nversion = '1.999.0'");
    scratch.write("mine/src/lib.rs", "pub const ANSWER: &str = \"9\";");
    scratch.write("src/bin/patched.rs", "fn main() { println!(\"{}\", either::ANSWER) }");
    scratch.write("tests/patched.rs", model("|_| either::ANSWER.into()"));
    scratch.run(&["stress", "patched", "--cases", "3"]).expect(0, &["3 cases agree"]);
}

#[cfg(unix)]
#[test]
fn any_program_can_generate_or_answer() {
    let scratch = Scratch::new();
    scratch.write(
        "src/bin/echo.rs",
        r#"fn main() { proconio::input! { n: u8 } assert!(n != 17); println!("{}", n.min(12)); }"#,
    );
    scratch.write("my gen.sh", "echo $2");
    let stress = |more: &[&str]| {
        scratch.run(&[&["stress", "echo", "--gen", "sh 'my gen.sh'"], more].concat())
    };
    stress(&["--against", "cat", "--max-size", "12", "--cases", "30"])
        .expect(0, &["30 cases agree with `cat`"]);
    stress(&["--against", "cat", "--seed", "16", "--save"])
        .expect(1, &["with the output of `cat`"]);
    assert!(
        ["13\n", "14\n", "15\n", "16\n", "17\n"]
            .contains(&&*scratch.read("samples/echo/stress_1.out"))
    );
    scratch.write("Cargo.toml", scratch.read("Cargo.toml").replace("\njudge =", "\n# judge ="));
    stress(&[]).expect_refusal(2, &["pass --against", "cargo add --dev judge"]);
    stress(&["--against", "false"]).expect(1, &["`false` failed on seed 0"]);
    stress(&["--against", "./missing"]).expect_refusal(2, &["cannot run", "missing"]);
    scratch.write("my gen.sh", "echo 17");
    stress(&["--against", "cat"]).expect(1, &["RE", "assertion failed"]);
    scratch.write("my gen.sh", "echo broken >&2; exit 1");
    stress(&["--against", "cat"]).expect_refusal(2, &["the generator failed on seed 0", "broken"]);
}

/// Reads a size and does what that size calls for. Only the checked build prints `debug`.
#[cfg(unix)]
const BY_SIZE: &str = r#"fn main() {
    let size: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    debug_assert!({ println!("debug"); true });
    match size {
        70_000 => drop(std::hint::black_box(size * size)),
        80_000 => loop { std::hint::black_box(0); },
        _ => {}
    }
    println!("{}", size.min(150_000));
}"#;

#[cfg(unix)]
#[test]
fn full_size_input_meets_the_limits_and_the_checks() {
    let scratch = Scratch::new();
    scratch.write("src/bin/sized.rs", BY_SIZE);
    scratch.write("samples/sized/problem.toml", "time_limit_ms = 2000\nmemory_limit_mb = 64");
    let stress = |more: &[&str]| {
        scratch.run(&[&["stress", "sized", "--gen", "sh -c 'echo $1'"], more].concat())
    };
    let costs = ["nothing was compared (size 60000)", "% of 2000 ms", "% of 64 MB"];
    stress(&["--size", "60000"]).expect(0, &costs);
    stress(&["--size", "70000", "--save"])
        .expect(1, &["overflow in a multiplication at src/bin/sized.rs:5"]);
    assert_eq!(scratch.read("samples/sized/stress_1.in"), "70000\n");
    assert!(!scratch.path("samples/sized/stress_1.out").exists());
    stress(&["--size", "80000"]).expect(1, &["TLE on seed 0"]);
    stress(&["--size", "200000", "--against", "cat"]).expect(1, &["WA  on seed 0"]);

    let growing = ["--against", "cat", "--cases", "20", "--max-size"];
    stress(&[&growing[..], &["60000"]].concat()).expect(0, &["(sizes 1 to 60000)"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_the_search_for_a_smaller_input_keeps_the_failure() {
    let scratch = Scratch::new();
    scratch.write("src/bin/stopped.rs", BY_SIZE);
    // The first smaller input stops the command, as Ctrl-C would.
    let generator = "sh -c 'echo $1; [ $1 != 1 ] || { kill -INT $PPID; sleep 100; }'";
    let arguments =
        ["--gen", generator, "--against", "cat", "--cases", "1", "--max-size", "200000"];
    scratch
        .run(&[&["stress", "stopped", "--save"], &arguments[..]].concat())
        .expect(130, &["WA  on seed 0"]);
    assert_eq!(scratch.read("samples/stopped/stress_1.out"), "200000\n");
}

#[test]
fn a_result_says_no_more_than_was_tried() {
    let scratch = Scratch::new();
    let source = "fn main() { if cfg!(debug_assertions) && std::io::stdin().lines().count() > 0 { std::process::abort() } }";
    scratch.write("src/bin/honest.rs", source);
    let stress = |input: &str, more: &[&str]| {
        let model = format!(
            "pub const MODEL: judge::Model = judge::Model {{ generate: |rng, size| {input}, brute_force: |_| String::new(), max_size: 4 }};"
        );
        scratch.write("tests/honest.rs", model);
        scratch.run(&[&["stress", "honest", "--cases", "20"], more].concat())
    };
    stress("String::new()", &[]).expect_refusal(2, &["the same input 20 times"]);
    let told = [
        "4 different inputs of up to 1 bytes",
        "not fully checked",
        "no full-size input was tried",
    ];
    stress("size.to_string()", &[]).expect(0, &told);
    stress("\"12345\".into()", &["--size", "200000"])
        .expect(0, &["(size 200000): 1 input of 5 bytes"]);

    scratch.write("src/bin/honest.rs", "fn main() { println!(\"1\") }");
    let run =
        stress("judge::Rng::new().u64(..).to_string()", &[]).expect(1, &["no flags repeat it"]);
    assert!(!run.stdout.contains("--seed"), "{}", run.stdout);
}

#[test]
fn only_a_brute_force_that_passes_the_samples_is_trusted() {
    let scratch = Scratch::new();
    scratch.problem("vetted", &largest("i32::MIN"), "2 3 4", "4");
    scratch.case("vetted", "too large", "9 1 1 1 1 1 1 1 1 1", "1");
    let stress = || scratch.run(&["stress", "vetted", "--cases", "5", "--max-size", "5", "--save"]);
    scratch.write("tests/vetted.rs", crate::scratch::template("stress.rs"));
    stress().expect_refusal(2, &["the brute force is wrong on the sample 1"]);
    assert!(!scratch.path("samples/vetted/stress_1.in").exists());

    scratch.write("src/bin/vetted_old.rs", "fn main() {}");
    scratch.write("src/bin/vetted_slow.rs", largest("i32::MIN"));
    stress().expect(
        0,
        &["taking vetted_slow as the brute force", "agree with the solution vetted_slow"],
    );

    let slow = BRUTE_FORCE
        .replace("|input| input", "|input| { while input.starts_with('9') {} input.trim()")
        + " }";
    scratch.write("tests/vetted.rs", model(&slow));
    stress().expect(0, &["agree with the brute force"]);
}

#[test]
fn the_largest_size_follows_the_small_cases() {
    let scratch = Scratch::new();
    let sum = crate::scratch::template("solution.rs");
    scratch.problem("narrow", &sum.replace("i64", "i32"), "2 3 4", "7");
    scratch.write("tests/narrow.rs", crate::scratch::template("stress.rs"));
    let stress = || scratch.run(&["stress", "narrow", "--cases", "30"]);
    stress().expect(1, &["30 cases agree", "overflow in an addition", "--cases 1 --size 200000"]);
    scratch.write("src/bin/narrow.rs", sum);
    stress().expect(0, &["nothing was compared (size 200000): 5 different inputs", "worst time"]);
}
