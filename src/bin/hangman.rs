//! # Hangman Judge (UVa 489)
//!
//! Given a secret word and a string of guesses, say how the game ends. The guesses are played in
//! order: the player wins once every letter of the word is guessed, loses at the seventh different
//! wrong letter, and chickens out if the guesses run out first.
//!
//! Neither the order nor the repeats of the word's letters matter. Each letter is in one of three
//! states: *unused*, *hidden* in the word, or *tried*. A guess makes its letter tried, and what the
//! letter was before says what the guess is worth, so a repeat is no special case.
//!
//! The states stand in a table by character code, which serves any alphabet. It is never cleared:
//! each round takes two new, higher marks for hidden and tried, and any lower mark means unused.
//!
//! O(length of the input) time; memory for one round and the table.

use cplib::{Error, Input, Output, Result, Text};

const LIVES: u32 = 7;

enum Verdict {
    Win,
    Lose,
    ChickenedOut,
}

fn play(word: &str, guesses: &str, letters: &mut Letters) -> Verdict {
    let (hidden, tried) = letters.new_marks();
    let mut to_find = word.chars().filter(|&letter| letters.mark(letter, hidden) < hidden).count();
    let mut lives = LIVES;
    for before in guesses.chars().map(|guess| letters.mark(guess, tried)) {
        to_find -= (before == hidden) as usize;
        lives -= (before < hidden) as u32;
        match (to_find, lives) {
            (0, _) => return Verdict::Win,
            (_, 0) => return Verdict::Lose,
            _ => {}
        }
    }
    Verdict::ChickenedOut
}

/// Each character's mark, by its code.
#[derive(Default)]
struct Letters {
    marks: Vec<u64>,
    highest: u64,
}

impl Letters {
    fn new_marks(&mut self) -> (u64, u64) {
        self.highest += 2;
        (self.highest - 1, self.highest)
    }

    /// Gives `letter` this mark, and returns the one it had.
    fn mark(&mut self, letter: char, mark: u64) -> u64 {
        match self.marks.get_mut(letter as usize) {
            Some(known) => std::mem::replace(known, mark),
            None => self.extend(letter, mark),
        }
    }

    /// `mark` for a letter past the table's end. Apart and cold only for the optimiser.
    #[cold]
    fn extend(&mut self, letter: char, mark: u64) -> u64 {
        self.marks.resize(letter as usize, 0);
        self.marks.push(mark);
        0
    }
}

/// A round number is only echoed, so it may be of any length.
fn is_integer(token: Text) -> bool {
    let is_digits = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    token.is_within(b'0'..=b'9') || token.strip_prefix(['+', '-']).is_some_and(is_digits)
}

pub(crate) fn solve(input: &mut Input, output: &Output) -> Result {
    let mut letters = Letters::default();
    while let Some(number) = input.peek().filter(|number| number.as_str() != "-1") {
        if !is_integer(number) {
            return Err(Error::expected("a round number", Some(&number)));
        }
        let [number, word, guesses] = input.tokens(["a round number", "a word", "the guesses"])?;
        output.line(("Round ", number));
        match play(&word, &guesses, &mut letters) {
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
