//! Hangman's generator and brute force.

use itertools::Itertools;
use judge::{Model, Rng};

pub const MODEL: Model = Model { generate, brute_force, max_size: 8 };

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
    use super::{solution::solve, support::assert_solves, *};

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, MODEL.cases(5000));
    }

    #[test]
    fn other_characters_are_letters_of_their_own() {
        // Each of these has the same low five bits as `a`.
        let cases = MODEL.cases(2000).map(|(input, _)| {
            let swaps =
                [("b", "A"), ("c", "!"), ("d", "á"), ("e", "両"), ("f", "😁"), ("g", "\x01")];
            let input = swaps.iter().fold(input, |text, (from, to)| text.replace(from, to));
            let expected = brute_force(&input);
            (input, expected)
        });
        assert_solves(solve, cases);
    }

    #[test]
    fn a_word_may_be_longer_than_any_buffer() {
        let word = "a".repeat(300_000) + "b";
        let input = format!("1\n{word}\na\n2\n{word}\n{word}\n");
        assert_solves(solve, [(input, "Round 1\nYou chickened out.\nRound 2\nYou win.\n".into())]);
    }
}
