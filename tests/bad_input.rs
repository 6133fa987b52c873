//! Every kind of refusal: earlier answers, then one line on stderr and exit status 1.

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
fn assert_refuses(program: &str, cases: &[(&str, &str, &str)]) {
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

#[test]
fn hangman_refusals() {
    let long = "x".repeat(100_000);
    let cut = format!("line 1: expected a round number, found `{}...`", &long[..40]);
    assert_refuses(
        env!("CARGO_BIN_EXE_hangman"),
        &[
            ("1/a/a//two/b/b", "Round 1/You win./", "line 5: expected a round number, found `two`"),
            ("-/a/a", "", "line 1: expected a round number, found `-`"),
            ("1", "", "line 1: expected a word, found the end of the input"),
            ("1/cat/", "", "line 3: expected the guesses, found the end of the input"),
            ("\x1b[2J", "", "line 1: expected a round number, found `\u{fffd}[2J`"),
            (&long, "", &cut),
        ],
    );
}

#[test]
fn poker_refusals() {
    assert_refuses(
        env!("CARGO_BIN_EXE_poker"),
        &[
            ("3-4/3 4/5-6", "4/", "line 2: expected two hands joined by `-`, found `3 4`"),
            ("3-1", "", "line 1: expected a card, found `1`"),
            ("Joker-3", "", "line 1: expected a card, found `Joker`"),
            ("3-4-5", "", "line 1: expected a card, found `4-5`"),
            ("3 4-5", "", "line 1: expected cards that form a hand, found `3 4`"),
            ("3-joker joker", "", "line 1: expected cards that form a hand, found `joker joker`"),
            ("3-", "", "line 1: expected a hand on each side of `-`"),
        ],
    );
}

#[test]
fn crossword_refusals() {
    assert_refuses(
        env!("CARGO_BIN_EXE_crossword"),
        &[
            ("2 7/ABCDEFG/ABCDEF/0", "", "line 3: expected 7 squares, found 6"),
            ("1 1/*/1 1/ñú", "puzzle #1:/Across/Down/", "line 4: expected 1 square, found 2"),
            ("2 2/AB/", "", "line 3: expected a row of the grid, found the end of the input"),
            ("-1 2", "", "line 1: expected a number of rows, or 0, found `-1`"),
            ("2 0", "", "line 1: expected a number of columns, found `0`"),
            ("2", "", "line 1: expected a number of columns, found the end of the input"),
            ("4000000000 4000000000/AB", "", "line 2: expected 4000000000 squares, found 2"),
        ],
    );
}

#[test]
fn frog_jump_refusals() {
    let too_long = "W".repeat(27) + "*";
    assert_refuses(
        env!("CARGO_BIN_EXE_frog_jump"),
        &[
            ("", "", "line 1: expected the start row, found the end of the input"),
            ("W*B/", "", "line 2: expected the goal row, found the end of the input"),
            ("W*X/W*B", "", "line 1: expected a row of W, B and *, found `W*X`"),
            ("WB/WB", "", "line 1: expected a row with exactly one *, found `WB`"),
            ("W*B/W**", "", "line 2: expected a row with exactly one *, found `W**`"),
            ("W*B/W*BB", "", "line 2: expected 3 cups, found 4"),
            ("W*B/B*B", "", "line 2: expected 1 of the frogs to be black, found 2"),
            (&too_long, "", "line 1: the limit is 27 cups, found 28"),
        ],
    );
}

#[test]
fn fly_kaku_refusals() {
    assert_refuses(
        env!("CARGO_BIN_EXE_fly_kaku"),
        &[
            ("0", "", "line 1: expected a side from 1 to 10000000, found `0`"),
            ("/3 10000001", "", "line 2: expected a side from 1 to 10000000, found `10000001`"),
            ("9x9", "", "line 1: expected a side from 1 to 10000000, found `9x9`"),
            ("2 2 2", "", "line 1: expected at most two sides, found `2`"),
            ("2/3", "16/", "line 2: expected one line, `n` or `n m`, found `3`"),
        ],
    );
}

#[test]
fn damaged_input_is_answered_or_refused_but_never_a_crash() {
    let originals = [
        (env!("CARGO_BIN_EXE_hangman"), "1\ncat\ntac\n2\ndog\nxyz\n-1\n"),
        (env!("CARGO_BIN_EXE_poker"), "10 J Q K A-joker JOKER\n3 3-4 4\n"),
        (env!("CARGO_BIN_EXE_crossword"), "2 2\nAT\n*O\n1 3\nA*B\n0\n"),
        (env!("CARGO_BIN_EXE_frog_jump"), "WW*BB\nBB*WW\n"),
        (env!("CARGO_BIN_EXE_fly_kaku"), "12 345\n"),
    ];
    let mut rng = judge::Rng::with_seed(1);
    for ((program, original), _) in itertools::iproduct!(originals, 0..100) {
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
