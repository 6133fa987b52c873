//! # Hangman Judge (UVa 489)
//!
//! Given a secret word and a string of guesses, say how the game ends. The guesses are played in
//! order: the player wins once every letter of the word is guessed, loses at the seventh different
//! wrong letter, and chickens out if the guesses run out first.
//!
//! Neither the order nor the repeats of the word's letters matter, so the word is a *set*, and a
//! set of letters is a bit mask. With a second mask for the letters tried so far, a guess is a few
//! bit operations and no branch: a new letter costs either a hidden letter or a life, and a
//! repeated one nothing. The judge sends only `a` to `z`, which fit one integer; a round with any
//! other character is played by the same rules on a longer mask.
//!
//! O(length of the input) time; memory for one round.

use cplib::{Error, Input, Output, Result, Text};

const LIVES: u32 = 7;

#[derive(Clone, Copy)]
enum Verdict {
    Win,
    Lose,
    ChickenedOut,
}

/// A set of characters, one bit each.
trait Letters: Default {
    /// Adds `letter`, and says whether it is new.
    fn add(&mut self, letter: u32) -> bool;
    fn has(&self, letter: u32) -> bool;
}

/// Enough for `a` to `z`, whose codes differ in their low five bits.
impl Letters for u32 {
    fn add(&mut self, letter: u32) -> bool {
        let is_new = !self.has(letter);
        *self |= 1 << (letter % 32);
        is_new
    }

    fn has(&self, letter: u32) -> bool {
        self >> (letter % 32) & 1 == 1
    }
}

/// Enough for all of Unicode.
impl Letters for Vec<u32> {
    fn add(&mut self, letter: u32) -> bool {
        let index = letter as usize / 32;
        self.resize(self.len().max(index + 1), 0);
        self[index].add(letter)
    }

    fn has(&self, letter: u32) -> bool {
        self.get(letter as usize / 32).is_some_and(|bits| bits.has(letter))
    }
}

fn play_with<Set: Letters>(
    word: impl Iterator<Item = u32>,
    guesses: impl Iterator<Item = u32>,
) -> Verdict {
    let (mut secret, mut tried) = (Set::default(), Set::default());
    let mut hidden = word.filter(|&letter| secret.add(letter)).count();
    let mut lives = LIVES;
    for guess in guesses {
        let (is_new, is_right) = (tried.add(guess), secret.has(guess));
        hidden -= (is_new & is_right) as usize;
        lives -= (is_new & !is_right) as u32;
        if hidden == 0 {
            return Verdict::Win;
        }
        if lives == 0 {
            return Verdict::Lose;
        }
    }
    Verdict::ChickenedOut
}

fn play(word: Text, guesses: Text) -> Verdict {
    if word.is_within(b'a'..=b'z') && guesses.is_within(b'a'..=b'z') {
        play_with::<u32>(word.bytes().map(u32::from), guesses.bytes().map(u32::from))
    } else {
        play_with::<Vec<u32>>(word.chars().map(u32::from), guesses.chars().map(u32::from))
    }
}

fn is_integer(token: Text) -> bool {
    let digits = token.strip_prefix(['+', '-']).unwrap_or(&token);
    token.is_within(b'0'..=b'9')
        || !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn solve(input: &mut Input, output: &Output) -> Result {
    while let Some(number) = input.peek().filter(|number| number.as_str() != "-1") {
        if !is_integer(number) {
            return Err(Error::expected("a round number", Some(&number)));
        }
        let [number, word, guesses] = input.tokens(["a round number", "a word", "the guesses"])?;
        output.line(("Round ", number));
        match play(word, guesses) {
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
