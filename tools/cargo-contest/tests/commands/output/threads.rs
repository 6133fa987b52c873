//! Printing from several threads, and ending while they do.

use super::builds::{HEAD, WINDOWS, builds, cargo_build, holding_build};
use crate::scratch::Scratch;
use pretty_assertions::assert_eq;

#[test]
fn lines_of_threads_stay_whole_and_in_their_order() {
    let scratch = Scratch::new();
    let source = format!("{HEAD}{}", include_str!("programs/crowd.rs"));
    let printed =
        holding_build(&scratch, "output_crowd", &source).run("20000").expect(0, &[]).stdout;
    let middle = printed.strip_prefix("first\n").unwrap().strip_suffix("last\n").unwrap();
    let mut next = [0; 4];
    for line in middle.lines() {
        let (thread, number) = line.split_once(' ').unwrap();
        let thread: usize = thread.parse().unwrap();
        assert_eq!(number, next[thread].to_string());
        next[thread] += 1;
    }
    assert_eq!(next, [20_000; 4]);
}

#[test]
fn a_second_thread_stops_run_only_while_that_holds_text() {
    let source = r#"
        fn main() {
            cplib::run(|input, output| {
                let (flushes, exits): (u8, u8) = input.read()?;
                output.line("first");
                if flushes == 1 { output.flush() }
                let job = move || if exits == 1 { std::process::exit(0) } else { println!("second") };
                std::thread::spawn(job).join().unwrap();
                Ok(output.line("third"))
            });
        }"#;
    let scratch = Scratch::new();
    let build = cargo_build(&scratch, "output_second", &format!("{HEAD}{source}"));
    assert_eq!(build.run("1 0\n").expect(0, &[]).stdout, "first\nsecond\nthird\n");
    assert_eq!(build.run("1 1\n").expect(0, &[]).stdout, "first\n");
    build.run("0 0\n").expect_refusal(1, &["a second thread", "output.flush()"]);
    if cfg!(unix) {
        build.run("0 1\n").expect_refusal(1, &["a second thread"]);
    }
}

/// On Windows each of these is a race, so there it runs many times.
#[test]
fn no_ending_beside_a_thread_hangs_or_loses_text() {
    let beside_chatter = |ending: &str| {
        format!(
            "fn main() {{
                input! {{ n: usize }}
                std::thread::spawn(|| loop {{ println!(\"chatter\") }});
                (0..n).for_each(|line| println!(\"{{line}}\"));
                {ending}
            }}"
        )
    };
    let counted: String = (0..2000).map(|line| format!("{line}\n")).collect();
    let scratch = Scratch::new();
    for (name, source, wanted) in [
        ("output_race_scope", include_str!("cases/exit_after_scope.rs").to_owned(), &*counted),
        ("output_race_quiet", include_str!("cases/exit_in_quiet_thread.rs").to_owned(), "2000\n"),
        ("output_race_return", beside_chatter(""), &counted),
        ("output_race_exit", beside_chatter("std::process::exit(0);"), &counted),
    ] {
        for build in builds(&scratch, name, &format!("{HEAD}{source}// not in C")) {
            for _ in 0..if build.title == WINDOWS { 200 } else { 3 } {
                let printed = build.run("2000\n").expect(0, &[]).stdout;
                let numbers = printed.lines().filter(|line| line.starts_with(char::is_numeric));
                assert!(numbers.eq(wanted.lines()), "{name}, {}", build.title);
            }
        }
    }
}
