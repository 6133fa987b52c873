//! Hangman's generator and brute force.

use itertools::Itertools;
use judge::{Model, Rng};

pub const MODEL: Model = Model { generate, brute_force, max_size: 8 };
/// The statement sets no bound.
pub const LARGEST_SIZE: usize = 100_000;

/// `size` rounds. Each has its own share of right guesses, so that all three verdicts are common.
fn generate(rng: &mut Rng, size: usize) -> String {
    let mut input = String::new();
    for round in 1..=size {
        let word: Vec<char> = (0..rng.usize(1..=10)).map(|_| rng.lowercase()).collect();
        let skill = rng.f64();
        let guesses: String = (0..rng.usize(1..=24))
            .map(
                |_| if rng.f64() < skill { word[rng.usize(..word.len())] } else { rng.lowercase() },
            )
            .collect();
        input += &format!("{round}\n{}\n{guesses}\n", String::from_iter(word));
    }
    input + "-1\n"
}

/// Judges each prefix of the guesses from scratch.
fn brute_force(input: &str) -> String {
    let mut output = String::new();
    for (round, word, guesses) in input.split_whitespace().tuples() {
        let guesses: Vec<char> = guesses.chars().collect();
        let ending = (1..=guesses.len()).map(|played| &guesses[..played]).find_map(|played| {
            if word.chars().all(|letter| played.contains(&letter)) {
                return Some("You win.");
            }
            let wrong = played.iter().filter(|&&guess| !word.contains(guess)).unique().count();
            (wrong == 7).then_some("You lose.")
        });
        output += &format!("Round {round}\n{}\n", ending.unwrap_or("You chickened out."));
    }
    output
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../src/bin/hangman.rs"]
mod solution;
#[cfg(test)]
mod support;

#[cfg(test)]
mod hangman {
    use super::support::{assert_solves, forms, refusals};
    use super::{solution::solve, *};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_hangman");
    const SAMPLE: &str = include_str!("../samples/hangman/statement.in");
    const ANSWER: &str = include_str!("../samples/hangman/statement.out");

    /// Joins the cases into a few long ones, because each call of `solve` makes its large tables.
    fn joined(cases: impl Iterator<Item = (String, String)>) -> Vec<(String, String)> {
        let without_ends = cases.map(|(input, expected)| (input.replace("\n-1\n", "\n"), expected));
        without_ends.chunks(100).into_iter().map(Iterator::collect).collect()
    }

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, joined(MODEL.cases(2500)));
    }

    #[test]
    fn other_characters_are_letters_of_their_own() {
        let cases = MODEL.cases(2000).map(|(input, _)| {
            let swaps =
                [("b", "A"), ("c", "!"), ("d", "á"), ("e", "両"), ("f", "😁"), ("g", "\x01")];
            let input = swaps.iter().fold(input, |text, (from, to)| text.replace(from, to));
            let expected = brute_force(&input);
            (input, expected)
        });
        assert_solves(solve, joined(cases));
    }

    #[test]
    fn a_word_may_be_longer_than_any_buffer() {
        let word = "a".repeat(300_000) + "b";
        let input = format!("1\n{word}\na\n2\n{word}\n{word}\n");
        assert_solves(solve, [(input, "Round 1\nYou chickened out.\nRound 2\nYou win.\n".into())]);
    }

    #[test]
    fn every_form_of_the_sample_gives_its_answer() {
        forms::assert_answers_every_form(PROGRAM, SAMPLE, ANSWER);
    }

    #[test]
    fn the_terminator_may_be_missing_or_have_text_after_it() {
        let cases = SAMPLE.strip_suffix("-1\n").unwrap();
        for input in [cases, cases.trim_end(), &format!("{SAMPLE}the end")] {
            forms::assert_answers(PROGRAM, input, ANSWER);
        }
    }

    #[test]
    fn an_open_pipe_is_answered_at_once() {
        forms::assert_answers_at_once(
            PROGRAM,
            "1\r\ncat\r\ntac\r\n2\r\n",
            "Round 1\nYou win.\n",
            "a a",
        );
        forms::assert_ends_at_once(PROGRAM, "-1\n", "");
    }

    #[test]
    fn bad_input_is_refused() {
        let long = "x".repeat(100_000);
        let cut = format!("line 1: expected a round number, found `{}...`", &long[..40]);
        refusals::assert_refuses(
            PROGRAM,
            &[
                (
                    "1/a/a//two/b/b",
                    "Round 1/You win./",
                    "line 5: expected a round number, found `two`",
                ),
                ("-/a/a", "", "line 1: expected a round number, found `-`"),
                ("1", "", "line 1: expected a word, found the end of the input"),
                ("1/cat/", "", "line 3: expected the guesses, found the end of the input"),
                ("\x1b[2J", "", "line 1: expected a round number, found `\u{fffd}[2J`"),
                (&long, "", &cut),
            ],
        );
    }

    #[test]
    fn damaged_input_is_answered_or_refused_but_never_a_crash() {
        refusals::assert_survives_damage(PROGRAM, "1\ncat\ntac\n2\ndog\nxyz\n-1\n");
    }
}
