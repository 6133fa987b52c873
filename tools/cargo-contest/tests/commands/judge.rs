//! `cargo judge`.

mod explanations;
mod helpers;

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
        "spike" => drop(black_box(vec![1u8; 20 << 20])),
        "panic" => panic!("on purpose"),
        "deep" => println!("{}", depth(1_000_000)),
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
fn a_workspace_with_no_problem_says_so() {
    Scratch::new().run(&["judge"]).expect_refusal(2, &["no active problem"]);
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
    assert_verdicts(&run, &[("1", "AC"), ("hog", "MLE")]);
    assert!(!run.stdout.contains('\x1b') && !run.stdout.contains("stack"), "{}", run.stdout);
    let waited = "sleep\n      over the time limit of 3000 ms\n      it spent most";
    assert!(run.stdout.contains(waited), "{}", run.stdout);
}

#[test]
fn an_older_file_that_is_moved_in_is_what_is_judged() {
    let scratch = Scratch::with_own_lib_name("moved_lib");
    let printing = |text: &str| format!("fn main() {{ println!(\"{text}\") }}");
    scratch.write("wrong attempt", printing("wrong"));
    scratch.write("lenient checker", "fn main() {}");
    scratch.problem("moved", &printing("right"), "", "right");
    scratch.write("src/bin/moved_checker.rs", "fn main() { std::process::exit(1) }");
    let judge = || scratch.run(&["judge", "moved"]);
    let rename = |from, to| std::fs::rename(scratch.path(from), scratch.path(to)).unwrap();
    judge().expect(0, &[]);
    rename("wrong attempt", "src/bin/moved.rs");
    judge().expect(1, &["WA"]);
    assert_eq!(scratch.read("src/bin/moved.rs"), printing("wrong"));

    scratch.write("samples/moved/problem.toml", "checker = 'src/bin/moved_checker.rs'");
    judge().expect(1, &["the checker says"]);
    rename("lenient checker", "src/bin/moved_checker.rs");
    judge().expect(0, &[]);
}

#[test]
fn one_problems_trouble_does_not_stop_another() {
    let scratch = Scratch::new();
    scratch.problem("fine", ACTOR, "a", "a");
    scratch.problem("broken", "fn main() { oops }", "", "");
    scratch.write("src/bin/bare.rs", "fn main() {}");
    scratch.case("orphan", "1", "", "");
    Run::of(scratch.contest(&["judge", "fine"]).current_dir(scratch.path("samples/fine")))
        .expect(0, &[]);
    scratch.run(&["judge"]).expect(1, &["CE", "no samples", "have no binary", "1 accepted, 3 not"]);
    scratch.run(&["judge", "bare"]).expect(1, &["no samples"]);
    scratch.run(&["judge", "fin"]).expect_refusal(2, &["did you mean `fine`?"]);
    scratch.write("samples/fine/0.out", "");
    scratch.run(&["judge", "fine"]).expect(2, &["0.in is missing", "1 accepted"]);
    for (settings, fault) in [
        ("url = ''\ntime_limit = 1", "problem.toml:2: unknown field `time_limit`"),
        ("tolerance = nan", "`tolerance`"),
    ] {
        scratch.write("samples/fine/problem.toml", settings);
        scratch.run(&["judge", "fine"]).expect_refusal(2, &[fault]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_the_solutions_alone_and_a_brief_peak_counts() {
    let scratch = Scratch::new();
    scratch.problem("lean", ACTOR, "small", "small");
    // The judge holds this answer while the solution runs.
    scratch.write("samples/lean/1.out", format!("small{}", " ".repeat(40 << 20)));
    scratch.case("lean", "2", "spike", "");
    scratch.case("lean", "3", "spike", &" ".repeat(40 << 20));
    scratch.write("samples/lean/problem.toml", "memory_limit_mb = 16");
    let run = scratch.run(&["judge", "lean"]).expect(1, &[]);
    assert_verdicts(&run, &[("1", "AC"), ("2", "MLE"), ("3", "MLE")]);
    let line = run.stdout.lines().find_map(|line| line.strip_suffix(" MB  1")).unwrap();
    let megabytes: f64 = line.rsplit(' ').next().unwrap().parse().unwrap();
    assert!((0.5..5.0).contains(&megabytes), "{line}");
}

#[test]
fn how_a_sample_was_saved_does_not_matter_but_the_output_stays_strict() {
    let scratch = Scratch::new();
    let source = r#"fn main() { proconio::input! { n: u8 } print!("a\nb{}", ["\n", "\r\n", ""][n as usize]) }"#;
    scratch.problem("saved", source, "\u{feff}0\r\n", "\u{feff}a\r\nb");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    scratch.write("samples/saved/wide.in", utf16("\u{feff}0\r\n"));
    scratch.write("samples/saved/wide.out", utf16("\u{feff}a\r\nb\r\n"));
    scratch.write("samples/saved/problem.toml", utf16("\u{feff}compare = 'exact'\r\n"));
    scratch.case("saved", "crlf", "1", "a\r\nb\r\n");
    scratch.case("saved", "unended", "2", "a\nb\n");
    let run = scratch
        .run(&["judge", "saved"])
        .expect(1, &[r"!  2  b        | b\r", r#"hint: it would pass with `compare = "tokens"`"#]);
    assert_verdicts(&run, &[("1", "AC"), ("wide", "AC"), ("crlf", "WA"), ("unended", "WA")]);
}

#[test]
fn a_case_with_no_answer_is_shown_and_one_case_can_be_seen_whole() {
    let scratch = Scratch::new();
    let source = r#"fn main() { proconio::input! { n: u8 } eprintln!("n is {n}"); (1..=100 / n).for_each(|i| println!("row {i}")) }"#;
    scratch.problem(
        "shown",
        source,
        "2",
        &(1..=50).map(|i| format!("row {i}\n")).collect::<String>(),
    );
    scratch.write("samples/shown/open.in", "100");
    let judge = |more: &[&str]| scratch.run(&[&["judge", "shown"], more].concat());
    let run =
        judge(&[]).expect(0, &["output:\n        row 1\n", "1 accepted, 0 not, 1 with no answer"]);
    assert_verdicts(&run, &[("1", "AC"), ("open", "RAN")]);
    assert!(!run.stdout.contains("n is 2"));
    judge(&["--case", "1", "--verbose"]).expect(0, &["row 50", "n is 2", "1 accepted, 0 not\n"]);
    judge(&["--case", "samples/shown/open.in"]).expect(0, &["0 accepted, 0 not, 1 with"]);
    judge(&["--case", "opem"]).expect_refusal(2, &["did you mean `open`?"]);
    scratch.write("samples/shown/open.in", "0");
    assert_verdicts(&judge(&[]).expect(1, &["divide by zero"]), &[("open", "RE")]);
}

#[test]
fn dir_takes_nested_data_by_its_own_rules_and_names_the_rest() {
    let scratch = Scratch::new();
    scratch.problem("nested", ACTOR, "a", "a");
    for (file, text) in [
        ("sample/1.in", "yes"),
        ("sample/1.ans", "YES"),
        ("secret/in/1.txt", "no"),
        ("secret/out/1.txt", "no"),
        ("secret/notes.md", ""),
        ("secret/problem.toml", ""),
    ] {
        scratch.write(&format!("data/{file}"), text);
    }
    let judge = || scratch.run(&["judge", "nested", "--dir", "data"]);
    let run = judge().expect(1, &["`ignore_case = true`", "problem.toml, secret", "notes.md"]);
    assert_verdicts(&run, &[("sample/1", "WA"), ("secret/1", "AC")]);
    scratch.write("data/problem.toml", "ignore_case = true");
    judge().expect(0, &["judging by data", "2 accepted"]);
    scratch.write("data/problem.toml", "judge = 'kattis'");
    judge().expect(0, &["2 accepted"]);

    scratch.write("data/in/2.txt", "a");
    scratch.write("data/out/02.txt", "b");
    judge().expect(2, &["2.txt has no answer, and out", "2 accepted, 0 not, 1 with no answer"]);
    scratch.write("my tests/all.zip", "");
    for (folder, advice) in
        [("my tests", "unpack it"), ("my tests/all.zip", "unpack it"), ("nowhere", "not a folder")]
    {
        scratch.run(&["judge", "nested", "--dir", folder]).expect_refusal(2, &[advice]);
    }
}

#[test]
fn named_files_are_read_and_written_in_a_scratch_folder() {
    let scratch = Scratch::new();
    let source = r#"
        fn main() {
            match std::fs::read_to_string("barn.in").unwrap().as_str() {
                "print" => println!("print"),
                text => std::fs::write("barn.out", text).unwrap(),
            }
        }"#;
    scratch.problem("barn", source, "right", "right");
    scratch.case("barn", "2", "print", "print");
    scratch.case("barn", "3", "wrong", "right");
    scratch.write("samples/barn/problem.toml", "input_file = 'barn.in'\noutput_file = 'barn.out'");
    let run = scratch.run(&["judge", "barn"]).expect(1, &["did not create the `output_file`"]);
    assert_verdicts(&run, &[("1", "AC"), ("2", "WA"), ("3", "WA")]);
    assert!(!scratch.path("barn.out").exists() && !scratch.path("samples/barn/barn.out").exists());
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
    let watch = scratch.start(&["judge", "watch*d", "--watch"]);
    watch.wait_for("0 accepted, 1 not");
    scratch.write("src/bin/watched.rs", "fn main() { println!(\"1\") }");
    watch.wait_for("1 accepted, 0 not");
    scratch.case("watched", "2", "", "1");
    watch.wait_for("2 accepted, 0 not");
}

#[cfg(unix)]
#[test]
fn an_older_folder_that_is_moved_in_after_a_plain_cargo_build_is_what_is_judged() {
    let scratch = Scratch::with_own_lib_name("swapped_lib");
    scratch.write("older/main.rs", "fn main() {}");
    scratch.write("src/bin/swapped/main.rs", "fn main() { println!(\"1\") }");
    scratch.case("swapped", "1", "", "1");
    Run::of(&mut scratch.command(env!("CARGO"), &["build", "--release"])).expect(0, &[]);
    scratch.rename("src/bin/swapped", "newer");
    scratch.rename("older", "src/bin/swapped");
    // The old folder's files must not make it the solution that was saved last.
    scratch.problem("swapped_not", "fn main() {}", "", "");
    scratch.run(&["judge", "swapped"]).expect(1, &["WA"]);
    scratch.run(&["stress"]).expect(2, &["taking swapped_not"]);
}

#[test]
fn no_verdict_hides_that_nothing_was_compared() {
    let scratch = Scratch::new();
    let source = "fn main() { println!(\"{}\", 255 + std::env::args().count() as u8) }";
    scratch.write("src/bin/lone.rs", source);
    for file in ["samples/lone/1.in", "samples/lone/1.out.txt", "data/in1.txt", "data/res1.txt"] {
        scratch.write(file, "");
    }
    let said =
        ["nothing was compared", "not used: 1.out.txt", "with checks on: overflow in an add"];
    scratch.run(&["judge", "lone"]).expect(0, &said);
    scratch
        .run(&["judge", "lone", "--dir", "data"])
        .expect(2, &["res1.txt", "no input has an answer"]);
    #[cfg(unix)]
    for link in ["1.out", "2.in"] {
        let path = scratch.path("samples/lone").join(link);
        std::os::unix::fs::symlink("gone", &path).unwrap();
        scratch
            .run(&["judge", "lone"])
            .expect(2, &[&format!("{link} is a link that leads nowhere")]);
        std::fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_name_may_be_an_ending_and_no_name_means_no_brute_force() {
    let scratch = Scratch::new();
    for name in ["cf_1_e2", "cf_2_e2", "cf_2_e1"] {
        scratch.problem(name, "", "", "");
    }
    // `stress` names its problem before it builds anything.
    let taken = |name: &[&str]| scratch.run(&[&["stress", "--against", "nobody"], name].concat());
    taken(&["E1"]).expect(2, &["taking cf_2_e1"]);
    taken(&["e2"]).expect_refusal(2, &["the end of both cf_1_e2 and cf_2_e2"]);
    let age = |name: &str, hours: u64| {
        let file =
            std::fs::File::options().write(true).open(scratch.path(&format!("src/bin/{name}.rs")));
        let time = std::time::SystemTime::now() - std::time::Duration::from_secs(3600 * hours);
        file.unwrap().set_modified(time).unwrap();
    };
    age("cf_1_e2", 50);
    age("cf_2_e1", 2);
    age("cf_2_e2", 1);
    taken(&["e2"]).expect(2, &["taking cf_2_e2"]);
    scratch.write("src/bin/brute.rs", "");
    scratch.run(&["scaffold", "cf_2_e2_slow"]).expect(0, &[]);
    taken(&[]).expect(2, &["taking cf_2_e2,"]);
    scratch.run(&["scaffold", "e1"]).expect(0, &["created src/bin/e1.rs"]);
    taken(&[]).expect(2, &["taking e1,"]);
}

#[test]
fn a_paste_for_a_site_with_crlf_is_also_run_that_way() {
    let scratch = Scratch::new();
    let source =
        "fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
        line.pop(); println!(\"{}\", line.len()) }";
    scratch.problem("popped", source, "ab\n", "2\n");
    let warns = |site| {
        scratch.run(&["paste", "popped", "--judge", site]).expect(0, &[]).stderr.contains("CRLF")
    };
    assert!(warns("codeforces") && !warns("generic"));
    scratch
        .write("src/bin/popped.rs", source.replace("line.pop();", "let line = line.trim_end();"));
    assert!(!warns("codeforces"));
}

#[cfg(unix)]
#[test]
fn a_temporary_folder_that_takes_no_file_gives_no_verdict() {
    let scratch = Scratch::new();
    scratch.problem("cramped", "fn main() { println!(\"{}\", \"1\".repeat(1 << 20)) }", "", "1");
    scratch.run(&["judge", "cramped"]).expect(1, &["WA"]);
    // A limit on the size of files stands in for a full disk.
    let limited = "trap '' XFSZ; ulimit -f 8; exec \"$0\" judge cramped";
    Run::of(&mut scratch.command("sh", &["-c", limited, env!("CARGO_BIN_EXE_cargo-contest")]))
        .expect(2, &["cannot write in the temporary folder"]);
}
