//! A C paste makes only the system calls that judges' sandboxes allow.

use crate::scratch::{Run, Scratch};
use std::fs::File;
use std::os::unix::process::ExitStatusExt;

const KILLED_BY_SANDBOX: i32 = 31;
pub const PROGRAMS: [&str; 2] = ["./dynamic", "./static"];

/// Builds the C `text` as each of [`PROGRAMS`], inside the sandbox.
pub fn build(scratch: &Scratch, text: &str) {
    scratch.write("paste.c", text);
    scratch.write("sandbox.c", include_str!("programs/sandbox.c"));
    let gcc = |arguments: &[&str]| Run::of(&mut scratch.command("gcc", arguments)).expect(0, &[]);
    gcc(&["-c", "paste.c", "sandbox.c"]);
    gcc(&["paste.o", "sandbox.o", "-o", "dynamic", "-lm"]);
    gcc(&["paste.o", "sandbox.o", "-o", "static", "-lm", "--static"]);
}

#[track_caller]
pub fn assert_prints(scratch: &Scratch, input: impl AsRef<[u8]>, output: &str) {
    scratch.write("input", input);
    for program in PROGRAMS {
        let mut command = scratch.command(program, &[]);
        let run = Run::of(command.stdin(File::open(scratch.path("input")).unwrap()));
        assert_eq!(run.code, Some(0), "{program}: {}", run.stderr);
        assert!(run.stdout == output, "{program} printed {:.200}", run.stdout);
    }
}

/// An input on which the example's buffers grow to megabytes, and its answer.
pub fn large_case(example: &str) -> (String, String) {
    let long = "a".repeat(3_000_000);
    match example {
        "hangman" => (format!("1\n{long}\na\n-1\n"), "Round 1\nYou win.\n".into()),
        "poker" => (format!("A{}-2\n", " ".repeat(3_000_000)).repeat(2), "2\n2\n".into()),
        "crossword" => (
            format!("1 3000001\nA{}\n0\n", "*".repeat(3_000_000)),
            "puzzle #1:\nAcross\n  1.A\nDown\n  1.A\n".into(),
        ),
        "frog_jump" => {
            let (white, black) = ("W".repeat(10), "B".repeat(10));
            (format!("{white}*{black}\n{black}*{white}\n"), "83\n".into())
        }
        _ => (format!("{}9\n", " ".repeat(3_000_000)), "149424\n".into()),
    }
}

#[test]
fn the_sandbox_kills_a_c_program_that_resizes_a_large_block() {
    let scratch = Scratch::new();
    build(
        &scratch,
        "#include <stdlib.h>\nint main() { return !realloc(malloc(1 << 20), 1 << 24); }",
    );
    for program in PROGRAMS {
        let status = scratch.command(program, &[]).status().unwrap();
        assert_eq!(status.signal(), Some(KILLED_BY_SANDBOX), "{program}");
    }
}

#[test]
fn vectors_grow_and_shrink_and_a_terminal_is_known() {
    let scratch = Scratch::new();
    scratch.write("src/bin/a.rs", include_str!("programs/growing_vectors.rs"));
    build(&scratch, &scratch.run(&["paste", "a", "--lang=c", "--no-check"]).expect(0, &[]).stdout);
    let numbers: String = (1..=200_000).map(|number| format!("{number} ")).collect();
    assert_prints(&scratch, format!("200000\n{numbers}\n"), "20000100000 true false\n");

    scratch.write("input", "1 7\n");
    let mut at_terminal = scratch.command("script", &["-qec", "./static", "/dev/null"]);
    at_terminal.stdin(File::open(scratch.path("input")).unwrap());
    Run::of(&mut at_terminal).expect(0, &["7 true true"]);
}
