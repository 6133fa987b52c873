//! Bad input: earlier answers, then one line on stderr and exit status 1.

use judge::process::{self, Ending, Scratch};
use pretty_assertions::assert_eq;
use std::process::Command;

fn run(program: &str, input: &[u8]) -> (Option<i32>, String, String) {
    let scratch = Scratch::new().unwrap();
    let file = scratch.path().join("input");
    std::fs::write(&file, input).unwrap();
    let limits = judge::Settings::default().limits();
    let run = process::run(Command::new(program), Some(&file), limits).unwrap();
    let Ending::Exited(status) = run.ending else { panic!("{:?} on {input:?}", run.ending) };
    (status.code(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

/// Each case is an input, the answers printed before the fault, and the message; `/` ends a line.
pub fn assert_refuses(program: &str, cases: &[(&str, &str, &str)]) {
    for (input, answers, message) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            let actual = run(program, input.replace('/', line_end).as_bytes());
            assert_eq!(
                actual,
                (Some(1), answers.replace('/', "\n"), format!("{message}\n")),
                "{input}"
            );
        }
    }
}

/// Changes a few bytes of `original`, many times over.
pub fn assert_survives_damage(program: &str, original: &str) {
    let mut rng = judge::Rng::with_seed(1);
    for _ in 0..100 {
        let mut input = original.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let byte = if rng.bool() { rng.u8(..) } else { input[rng.usize(..input.len())] };
            input[rng.usize(..original.len())] = byte;
        }
        let (code, _, message) = run(program, &input);
        let refused =
            code == Some(1) && message.starts_with("line ") && message.lines().count() == 1;
        assert!(refused || code == Some(0) && message.is_empty(), "{input:?} gave {message}");
    }
}
