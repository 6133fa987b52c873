//! Bad input: earlier answers, then one line on stderr and exit status 1.

use super::program::{run, Ending};
use pretty_assertions::assert_eq;

/// Each case is an input, the answers printed before the fault, and the message; `/` ends a line.
pub fn assert_refuses(program: &str, cases: &[(&str, &str, &str)]) {
    for (input, answers, message) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            let (text, stderr) = (answers.replace('/', "\n"), format!("{message}\n"));
            let actual = run(program, input.replace('/', line_end).into());
            assert_eq!(actual, Ending { code: Some(1), text, stderr }, "{input}");
        }
    }
}

/// Changes a few bytes of `original`, many times over.
pub fn assert_survives_damage(program: &str, original: &str) {
    let mut rng = judge::Rng::with_seed(1);
    for _ in 0..40 {
        let mut input = original.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let byte = if rng.bool() { rng.u8(..) } else { input[rng.usize(..input.len())] };
            input[rng.usize(..original.len())] = byte;
        }
        let Ending { code, stderr: message, .. } = run(program, input.clone());
        let refused =
            code == Some(1) && message.starts_with("line ") && message.lines().count() == 1;
        assert!(refused || code == Some(0) && message.is_empty(), "{input:?} gave {message}");
    }
}
