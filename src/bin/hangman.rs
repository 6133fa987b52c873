//! # Hangman Judge (UVa 489)
//!
//! Given a secret word and a string of guesses, say how the game ends. The guesses are played in
//! order: the player wins once every letter of the word is guessed, loses at the seventh different
//! wrong letter, and chickens out if the guesses run out first.
//!
//! Neither the order nor the repeats of the word's letters matter, so keep the word as a set of
//! letters, and the guesses so far as another. Real test files have more letters than `a` to `z`,
//! so a set is a table with a place for every character. Clearing such a table would be slow. So
//! each place holds the last round that had its letter in the set, and a new round starts empty.
//!
//! O(length of the input) time; memory for one round and the two tables.

use cplib::{Error, Input, Output, Result};

const LIVES: usize = 7;
const CHARACTERS: usize = char::MAX as usize + 1;

enum Verdict {
    Win,
    Lose,
    ChickenedOut,
}

struct Game {
    round: u64,
    last_in_word: Vec<u64>,
    last_guessed: Vec<u64>,
}

impl Game {
    fn play(&mut self, word: &str, guesses: &str) -> Verdict {
        self.round += 1;
        let round = self.round;
        let (mut missing, mut lives) = (0, LIVES);
        for letter in word.chars().map(|letter| letter as usize) {
            missing += usize::from(self.last_in_word[letter] != round);
            self.last_in_word[letter] = round;
        }
        for letter in guesses.chars().map(|letter| letter as usize) {
            let is_new = self.last_guessed[letter] != round;
            let is_right = self.last_in_word[letter] == round;
            self.last_guessed[letter] = round;
            // Counting in place of an `if` spares the processor a branch that it cannot predict.
            missing -= usize::from(is_new && is_right);
            lives -= usize::from(is_new && !is_right);
            if missing == 0 {
                return Verdict::Win;
            } else if lives == 0 {
                return Verdict::Lose;
            }
        }
        Verdict::ChickenedOut
    }
}

pub(crate) fn solve(input: &mut Input, output: &Output) -> Result {
    let table = || vec![0; CHARACTERS];
    let mut game = Game { round: 0, last_in_word: table(), last_guessed: table() };
    while let Some(number) = input.peek().filter(|number| number.as_str() != "-1") {
        if !number.is_integer() {
            return Err(Error::expected("a round number", Some(&number)));
        }
        let [number, word, guesses] = input.tokens(["a round number", "a word", "the guesses"])?;
        output.line(("Round ", number));
        match game.play(&word, &guesses) {
            Verdict::Win => output.line("You win."),
            Verdict::Lose => output.line("You lose."),
            Verdict::ChickenedOut => output.line("You chickened out."),
        }
    }
    Ok(())
}

fn main() {
    cplib::run(solve);
}
