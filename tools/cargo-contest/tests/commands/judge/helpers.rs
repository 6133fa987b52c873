//! Checkers and interactors.

use super::assert_verdicts;
use crate::scratch::Scratch;

#[cfg(unix)]
#[test]
fn a_checker_gets_testlibs_arguments_and_its_exit_code_decides() {
    let scratch = Scratch::new();
    scratch.problem("checked", super::ACTOR, "yes", "0");
    scratch.case("checked", "2", "no", "1");
    scratch.write("samples/checked/problem.toml", r#"checker = "sh 'my checker.sh'""#);
    scratch.write(
        "samples/checked/my checker.sh",
        r#"echo "$(cat "$1") gave $(cat "$2")" >&2; exit $(cat "$3")"#,
    );
    assert_verdicts(
        &scratch.run(&["judge", "checked"]).expect(1, &["no gave no"]),
        &[("1", "AC"), ("2", "WA")],
    );
    scratch.case("checked", "2", "no", "3");
    scratch.run(&["judge", "checked"]).expect(2, &["the checker failed"]);
    scratch.case("checked", "1", "partially correct (0)", "0");
    scratch.case("checked", "2", "partially correct (50)", "50");
    let run = scratch.run(&["judge", "checked"]).expect(1, &["gives 50 points", "0 accepted"]);
    assert_verdicts(&run, &[("1", "PTS"), ("2", "PTS")]);
    scratch.write("samples/checked/problem.toml", "checker = 'sh gone.sh'");
    scratch.run(&["judge", "checked"]).expect(2, &["the checker failed: there is no `gone.sh`"]);
}

#[cfg(unix)]
#[test]
fn an_interactor_talks_to_the_solution_and_the_first_to_fail_is_blamed() {
    let scratch = Scratch::new();
    scratch.write("src/bin/talker.rs", r#"
        fn main() { cplib::run(|input, output| loop {
            let [word] = input.tokens(["a word"])?;
            match &*word { "bye" => return Ok(()), "crash" => std::process::exit(9), _ => output.line(word) }
        }) }"#);
    scratch.write("samples/talker/problem.toml", "interactor = 'sh talk.sh'");
    scratch.write("samples/talker/talk.sh", r#"cat "$1"; read reply; [ "$reply" = hello ] || { echo "got $reply" >&2; exit 1; }; echo bye"#);
    for word in ["hello", "rude", "crash"] {
        scratch.write(&format!("samples/talker/{word}.in"), format!("{word}\n"));
    }
    let run = scratch.run(&["judge", "talker"]).expect(1, &["got rude"]);
    assert_verdicts(&run, &[("hello", "AC"), ("rude", "WA"), ("crash", "RE")]);
}

#[cfg(unix)]
#[test]
fn a_kattis_validator_gets_its_own_arguments_and_exit_codes() {
    let scratch = Scratch::new();
    scratch.problem("validated", super::ACTOR, "yes", "42");
    scratch.case("validated", "2", "no", "43");
    scratch.write(
        "samples/validated/validate.sh",
        r#"echo "$(cat "$1") gave $(cat)with $4" > "$3judgemessage.txt"; exit $(cat "$2")"#,
    );
    let settings = "checker = 'sh validate.sh'\nprotocol = 'kattis'\nvalidator_flags = 'strict'";
    scratch.write("samples/validated/problem.toml", settings);
    let run = scratch.run(&["judge", "validated"]).expect(1, &["no gave no with strict"]);
    assert_verdicts(&run, &[("1", "AC"), ("2", "WA")]);
    scratch.case("validated", "2", "no", "0");
    scratch.run(&["judge", "validated"]).expect(2, &["not with 42 or 43"]);

    // Each pass gets its input without the first letter, until that letter is a verdict.
    let validator = r#"case $(cat "$1") in
        y) echo 7.5 > "$3score.txt"; exit 42;;
        n) exit 43;;
        f) touch "$3nextpass.in"; exit 43;;
        *) cut -c2- | tr -d ' ' > "$3nextpass.in"; exit 42;;
    esac"#;
    scratch.write("samples/validated/validate.sh", validator);
    for (case, input) in [("1", "-y"), ("2", "-n"), ("3", "--y"), ("4", "f")] {
        scratch.case("validated", case, input, "");
    }
    let second = "this is pass 2, for which the validator wrote the input:\n        n\n";
    let faults = ["case 3: the validator asks for more than 2 passes", "wrote nextpass.in, but"];
    let run = scratch.run(&["judge", "validated"]).expect(2, &[second, "gives 7.5 points"]);
    assert_verdicts(&run.expect(2, &faults), &[("1", "AC"), ("2", "WA")]);
    scratch.append("samples/validated/problem.toml", "\nvalidation_passes = 3");
    scratch.run(&["judge", "validated", "--case", "3"]).expect(0, &[]);
}

#[cfg(unix)]
#[test]
fn an_interactor_outlives_a_solution_that_ends_early() {
    let scratch = Scratch::new();
    scratch.problem("quitter", "fn main() {}", "", "");
    scratch.write("samples/quitter/problem.toml", "interactor = 'sh talk.sh'");
    scratch
        .write("samples/quitter/talk.sh", "read end; seq 100000 || exit 3; echo early >&2; exit 1");
    assert_verdicts(&scratch.run(&["judge", "quitter"]).expect(1, &["early"]), &[("1", "WA")]);
}

#[cfg(unix)]
#[test]
fn a_rejected_solution_is_stopped_at_once() {
    let scratch = Scratch::new();
    let source = r#"fn main() { loop { println!("again"); std::io::stdin().read_line(&mut String::new()).unwrap(); } }"#;
    scratch.problem("babbler", source, "", "");
    scratch
        .write("samples/babbler/problem.toml", "interactor = 'sh talk.sh'\ntime_limit_ms = 900000");
    scratch.write("samples/babbler/talk.sh", "read word; exit 1");
    let run = scratch.run(&["judge", "babbler"]).expect(1, &[]);
    assert_eq!(run.stdout.matches("again").count(), 1, "{}", run.stdout);
}

#[test]
fn the_checker_template_tells_a_wrong_output_from_its_own_failure() {
    let scratch = Scratch::new();
    let source = r#"fn main() { proconio::input! { n: u8 } println!("{}", ["", "5", "x", "6", "7 7"][n as usize]) }"#;
    scratch.problem("summed", source, "1 5", "5");
    for (case, input) in
        [("open", "1 5"), ("word", "2 1 1"), ("wrong", "3 1 1 1"), ("long", "4 1 1 1 4")]
    {
        scratch.write(&format!("samples/summed/{case}.in"), input);
    }
    scratch.write("samples/summed/problem.toml", "checker = 'src/bin/summed_checker.rs'");
    let judge = || scratch.run(&["judge", "summed"]);
    judge().expect_refusal(2, &["summed_checker.rs is missing"]);
    scratch.write("src/bin/summed_checker.rs", crate::scratch::template("checker.rs"));
    assert_verdicts(
        &judge().expect(1, &["the sum is wrong", "goes on after"]),
        &[("1", "AC"), ("open", "AC"), ("word", "WA"), ("wrong", "WA"), ("long", "WA")],
    );
    scratch.case("summed", "1", "1 five", "5");
    judge().expect(2, &["summed, case 1: the checker failed"]);
    scratch.write("src/bin/summed_checker.rs", "fn main() { oops }");
    judge().expect(2, &["summed_checker.rs does not compile"]);
}

#[test]
fn the_interactor_template_shows_the_dialogue_and_why_both_sides_wait() {
    let scratch = Scratch::new();
    let source = r#"
        fn main() {
            proconio::input! { n: u64 }
            while n == 6 { println!("{}", "? 1\n".repeat(1000)) }
            if n == 3 { print!("? 1") } else { println!("? 1") }
            proconio::input! { reply: String }
            println!("! {}", if reply == "yes" { 1 } else { 2 });
            if n == 5 { println!("more") }
        }"#;
    scratch.write("src/bin/guesser.rs", source);
    let interactor = crate::scratch::template("interactor.rs").replace("= 64;", "= 1 << 30;");
    scratch.write("src/bin/guesser_interactor.rs", interactor);
    let settings = "interactor = 'src/bin/guesser_interactor.rs'\ntime_limit_ms = 2000";
    scratch.write("samples/guesser/problem.toml", settings);
    for (case, input) in [("right", "2 1"), ("stuck", "3 1"), ("wrong", "4 4"), ("long", "5 1")] {
        scratch.write(&format!("samples/guesser/{case}.in"), input);
    }
    let dialogue =
        "interactor: 4\n        solution:   ? 1\n        interactor: no\n        solution:   ! 2\n";
    let run = scratch.run(&["judge", "guesser"]).expect(1, &["the answer is wrong", dialogue]);
    assert_verdicts(&run, &[("right", "AC"), ("stuck", "TLE"), ("wrong", "WA"), ("long", "WA")]);
    run.expect(1, &["goes on after the answer", "is a flush or a line end missing?"]);

    scratch.write("samples/guesser/deaf.in", "6 1");
    let run = scratch.run(&["judge", "guesser", "--case", "deaf"]);
    assert!(!run.expect(1, &["each side waits to write"]).stdout.contains("flush"));
}
