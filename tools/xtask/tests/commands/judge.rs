//! `cargo judge`.

use crate::scratch::{Run, Scratch};

/// Does what its input's first word says.
const ACTOR: &str = r#"
use std::{hint::black_box, io::*, process::*, time::Duration};
fn depth(n: u64) -> u64 { if n == 0 { 0 } else { let room = black_box([n; 8]); depth(n - 1) + black_box(room)[0] / n } }
fn main() {
    let (mut line, me) = (String::new(), std::env::current_exe().unwrap());
    stdin().read_line(&mut line).unwrap();
    match line.trim() {
        "" | "sleep" => std::thread::sleep(Duration::from_secs(1000)),
        "loop" => loop { black_box(0); },
        "flood" => loop { stdout().write_all(&[b'\n'; 1 << 16]).unwrap() },
        "hog" => println!("{}", black_box(vec![1u8; 600 << 20]).len()),
        "panic" => panic!("on purpose"),
        "deep" => println!("{}", depth(1_000_000)),
        "overflow" => println!("{}", black_box(255u8) + 1),
        path if path.ends_with(".pid") => {
            let child = Command::new(me).stdin(Stdio::null()).spawn().unwrap();
            std::fs::write("pending", format!("{} {}", id(), child.id())).unwrap();
            std::fs::rename("pending", path).unwrap();
            if path != "leave.pid" { std::thread::sleep(Duration::from_secs(1000)) }
        }
        other => println!("{other} "),
    }
}"#;

#[track_caller]
fn assert_verdicts(run: &Run, expected: &[(&str, &str)]) {
    for (case, verdict) in expected {
        let line = run.stdout.lines().find(|line| line.ends_with(&format!(" MB  {case}")));
        assert_eq!(
            line.and_then(|line| line.split_whitespace().next()),
            Some(*verdict),
            "{case} in\n{}",
            run.stdout
        );
    }
}

#[test]
fn each_verdict() {
    let scratch = Scratch::new();
    scratch.problem("actor", ACTOR, &format!("unread\n{}", "x".repeat(1 << 20)), "unread");
    scratch.write("samples/actor/problem.toml", "time_limit_ms = 3000\nmemory_limit_mb = 256");
    let cases = [
        ("deep", "AC"),
        ("wrong", "WA"),
        ("loop", "TLE"),
        ("sleep", "TLE"),
        ("flood", "OLE"),
        ("panic", "RE"),
    ];
    cases.iter().for_each(|(case, _)| scratch.case("actor", case, case, "1000000"));
    scratch.case("actor", "hog", "hog", "");
    let run = scratch
        .run(&["judge", "actor"])
        .expect(1, &["on purpose", "input:\n        wrong", r#"found    "wrong \n""#]);
    assert_verdicts(&run, &cases);
    assert_verdicts(&run, &[("1", "AC"), ("hog", if cfg!(unix) { "MLE" } else { "WA" })]);
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn debug_checks_overflow_and_dir_takes_other_cases() {
    let scratch = Scratch::new();
    scratch.problem("wrap", ACTOR, "panic", "");
    scratch.write("my cases/a.in", "overflow");
    scratch.write("my cases/a.out", "0");
    scratch.run(&["judge", "wrap", "--dir", "my cases"]).expect(0, &["1 accepted"]);
    scratch
        .run(&["judge", "wrap", "--dir", "my cases", "--debug"])
        .expect(1, &["RE", "with overflow", "stack backtrace"]);
    scratch.run(&["judge", "wrap", "--dir", "nowhere"]).expect_refusal(2, &["nowhere"]);
}

#[test]
fn one_problems_trouble_does_not_stop_another() {
    let scratch = Scratch::new();
    scratch.problem("fine", ACTOR, "a", "a");
    scratch.problem("broken", "fn main() { oops }", "", "");
    scratch.write("src/bin/bare.rs", "fn main() {}");
    scratch.case("orphan", "1", "", "");
    Run::of(scratch.xtask(&["judge", "fine"]).current_dir(scratch.path("samples/fine")))
        .expect(0, &[]);
    scratch.run(&["judge"]).expect(1, &["CE", "no samples", "have no binary", "1 accepted, 3 not"]);
    scratch.run(&["judge", "bare"]).expect(1, &["no samples"]);
    scratch.run(&["judge", "fin"]).expect_refusal(2, &["did you mean `fine`?"]);
    scratch.write("samples/fine/0.in", "");
    scratch.run(&["judge", "fine"]).expect(2, &["0.out is missing", "1 accepted"]);
    for (settings, fault) in [
        ("url = ''\ntime_limit = 1", "problem.toml:2: unknown field `time_limit`"),
        ("tolerance = nan", "`tolerance`"),
    ] {
        scratch.write("samples/fine/problem.toml", settings);
        scratch.run(&["judge", "fine"]).expect_refusal(2, &[fault]);
    }
}

#[cfg(unix)]
#[test]
fn a_checker_gets_testlibs_arguments_and_its_exit_code_decides() {
    let scratch = Scratch::new();
    scratch.problem("checked", ACTOR, "yes", "0");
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

#[cfg(target_os = "linux")]
#[test]
fn nothing_is_left_running() {
    let eventually = |condition: &dyn Fn() -> bool| {
        (0..60_000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            condition()
        })
    };
    let scratch = Scratch::new();
    let assert_gone = |file: &str| {
        let is_gone = |id: &str| {
            std::fs::read_to_string(format!("/proc/{id}/stat"))
                .map_or(true, |stat| stat.contains(") Z"))
        };
        assert!(eventually(&|| scratch.read(file).split(' ').all(is_gone)), "{file}");
    };
    scratch.problem("parent", ACTOR, "leave.pid", "");
    scratch.case("parent", "2", "wait.pid", "");
    scratch.write("samples/parent/problem.toml", "time_limit_ms = 2000");
    assert_verdicts(&scratch.run(&["judge", "parent"]), &[("1", "AC"), ("2", "TLE")]);
    assert_gone("leave.pid");
    assert_gone("wait.pid");

    scratch.case("parent", "2", "interrupted.pid", "");
    scratch.write("samples/parent/problem.toml", "time_limit_ms = 900000");
    let mut judge = scratch.start(&["judge", "parent"]);
    assert!(eventually(&|| scratch.path("interrupted.pid").exists()));
    Run::of(&mut scratch.command("sh", &["-c", &format!("kill -INT {}", judge.child.id())]))
        .expect(0, &[]);
    assert_eq!(judge.child.wait().unwrap().code(), Some(130));
    assert_gone("interrupted.pid");
}

#[test]
fn watch_runs_again_on_each_save() {
    let scratch = Scratch::new();
    scratch.problem("watched", "fn main() {}", "", "1");
    let watch = scratch.start(&["judge", "watched", "--watch"]);
    watch.wait_for("0 accepted, 1 not");
    scratch.write("src/bin/watched.rs", "fn main() { println!(\"1\") }");
    watch.wait_for("1 accepted, 0 not");
    scratch.case("watched", "2", "", "1");
    watch.wait_for("2 accepted, 0 not");
}
