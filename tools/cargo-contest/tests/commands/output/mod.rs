//! A solution prints with the lib's macros what it would print with those of `std`, however it is built.
//!
//! If `WINE_FOLDER` names a folder of `.ci/wine-setup`, each paste also runs as a Windows program.

mod builds;
mod like_std;
mod rivals;

use crate::scratch::{Scratch, repository};
use builds::{HEAD, builds, cargo_build};
use pretty_assertions::assert_eq;
use std::fs;

/// The text after `// KEY: ` in the head of a case, as lines.
fn field(case: &str, key: &str) -> Option<String> {
    let text = case.lines().find_map(|line| line.strip_prefix(&format!("// {key}: ")))?;
    Some(text.replace("\\n", "\n") + "\n")
}

#[test]
fn no_way_to_write_a_solution_loses_its_answer() {
    let scratch = Scratch::new();
    let folder = repository().join("tools/cargo-contest/tests/commands/output/cases");
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let case = fs::read_to_string(&file).unwrap();
        let name = format!("output_{}", file.file_stem().unwrap().display());
        let [input, output] = ["input", "output"].map(|key| field(&case, key).unwrap());
        for build in builds(&scratch, &name, &format!("{HEAD}{case}")) {
            let printed = match field(&case, "dialogue") {
                Some(_) => build.talk(&input),
                None => build.run(&input).expect(0, &[]).stdout,
            };
            assert_eq!(printed, output, "{name}, {}", build.title);
        }
    }
}

#[test]
fn lines_of_threads_stay_whole_and_in_their_order() {
    let scratch = Scratch::new();
    let source = format!("{HEAD}{}", include_str!("programs/crowd.rs"));
    let printed = cargo_build(&scratch, "output_crowd", &source).run("20000").expect(0, &[]).stdout;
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
fn run_keeps_its_output_through_a_panic_in_the_middle_of_a_line() {
    let source = r#"
        struct Broken;
        impl cplib::Print for Broken {
            fn print(self, _: &mut Vec<u8>) { panic!() }
        }
        fn main() {
            cplib::run(|input, output| {
                output.line(input.read::<u8>()?);
                output.line(Broken);
                Ok(())
            });
        }"#;
    let scratch = Scratch::new();
    let run = cargo_build(&scratch, "output_broken", source).run("7\n").expect(101, &[]);
    assert_eq!(run.stdout, "7\n");
}

/// `abort` writes no buffer, so the line shows only if it went out at once.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_each_line_at_once_and_a_full_disk_is_an_error() {
    let source = r#"
        fn main() {
            input! { n: u8 }
            println!("seen {n}");
            match n {
                1 => std::process::abort(),
                2 => cplib::run(|_, output| { output.line("and 3"); std::process::abort() }),
                _ => {}
            }
        }"#;
    let scratch = Scratch::new();
    let program = cargo_build(&scratch, "output_terminal", &format!("{HEAD}{source}")).program;
    let shell = |line: String| {
        crate::scratch::Run::of(&mut scratch.command("script", &["-qec", &line, "/dev/null"]))
    };
    shell(format!("echo 1 | '{}'", program.display())).expect(134, &["seen 1"]);
    shell(format!("echo 2 | '{}'", program.display())).expect(134, &["seen 2", "and 3"]);
    shell(format!("echo 0 | '{}' >/dev/full", program.display())).expect(1, &["on stdout"]);
}

#[test]
fn dbg_prints_only_with_debug_assertions() {
    let source = r#"fn main() { dbg!(); println!("{:?}", (dbg!(1 + 1), dbg!(3, 4,))); }"#;
    let scratch = Scratch::new();
    for build in builds(&scratch, "output_dbg", &format!("{HEAD}{source}")) {
        let run = build.run("").expect(0, &["(2, (3, 4))"]);
        assert_eq!(run.stderr.contains("1 + 1 = 2"), build.title == "cargo", "{}", build.title);
    }
}

#[test]
fn the_default_template_gives_a_small_paste() {
    let scratch = Scratch::new();
    scratch.run(&["scaffold", "output_small"]).expect(0, &[]);
    let forgetful =
        scratch.read("src/bin/output_small.rs").replace("println!", "dbg!(n); println!");
    scratch.write("src/bin/output_forgetful.rs", forgetful);
    let size = scratch.run(&["paste", "output_forgetful"]).expect(0, &[]).stdout.len();
    assert!(size <= 10_000, "with `dbg!`: {size}");
    for (flags, most) in [("--judge=codeforces", 10_000), ("--judge=atcoder", 7 << 10)] {
        let crates = flags.ends_with("atcoder").then_some("--use-crates");
        let arguments = Vec::from_iter(["paste", "output_small", flags].into_iter().chain(crates));
        let size = scratch.run(&arguments).expect(0, &[]).stdout.len();
        assert!(size <= most, "{flags}: {size}");
    }
}
