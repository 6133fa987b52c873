//! # Hangman Judge (UVa 489)
//!
//! Given a secret word and a string of guesses, say how the game ends. The guesses are played in
//! order: the player wins once every letter of the word is guessed, loses at the seventh different
//! wrong letter, and chickens out if the guesses run out first.
//!
//! Neither the order nor the repeats of the word's letters matter, so the word is a *set*, and a
//! set of letters is a bit mask. Keep two: the letters still hidden, and those that are harmless to
//! guess because they are in the word or were tried before. A guess is then three bit operations,
//! and a repeat is no special case. The judge sends only `a` to `z`, which fit one integer; a round
//! with any other character is played by the same rules on a longer mask.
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

/// A set of characters, one bit each. The default is the empty set.
trait Letters: Clone + Default + PartialEq {
    fn has(&self, letter: u32) -> bool;
    fn add(&mut self, letter: u32);
    fn strike(&mut self, letter: u32);
}

/// Enough for `a` to `z`, whose codes differ in their low five bits.
impl Letters for u32 {
    fn has(&self, letter: u32) -> bool {
        self >> (letter % 32) & 1 == 1
    }

    fn add(&mut self, letter: u32) {
        *self |= 1 << (letter % 32);
    }

    fn strike(&mut self, letter: u32) {
        *self &= !(1 << (letter % 32));
    }
}

/// Enough for all of Unicode. It never ends in a zero, so that equal sets compare equal.
impl Letters for Vec<u32> {
    fn has(&self, letter: u32) -> bool {
        self.get(letter as usize / 32).is_some_and(|bits| bits.has(letter))
    }

    fn add(&mut self, letter: u32) {
        let index = letter as usize / 32;
        self.resize(self.len().max(index + 1), 0);
        self[index].add(letter);
    }

    fn strike(&mut self, letter: u32) {
        if let Some(bits) = self.get_mut(letter as usize / 32) {
            bits.strike(letter);
        }
        while self.last() == Some(&0) {
            self.pop();
        }
    }
}

fn play<Set: Letters>(
    word: impl Iterator<Item = u32>,
    guesses: impl Iterator<Item = u32>,
) -> Verdict {
    let mut hidden = Set::default();
    word.for_each(|letter| hidden.add(letter));
    let (mut harmless, mut lives) = (hidden.clone(), LIVES);
    for guess in guesses {
        hidden.strike(guess);
        lives -= !harmless.has(guess) as u32;
        harmless.add(guess);
        if hidden == Set::default() {
            return Verdict::Win;
        }
        if lives == 0 {
            return Verdict::Lose;
        }
    }
    Verdict::ChickenedOut
}

fn verdict(word: Text, guesses: Text) -> Verdict {
    if word.is_within(b'a'..=b'z') && guesses.is_within(b'a'..=b'z') {
        play::<u32>(word.bytes().map(u32::from), guesses.bytes().map(u32::from))
    } else {
        play::<Vec<u32>>(word.chars().map(u32::from), guesses.chars().map(u32::from))
    }
}

fn is_integer(token: Text) -> bool {
    let is_signed = |(sign, digits): (&u8, &[u8])| {
        b"+-".contains(sign) && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
    };
    token.is_within(b'0'..=b'9') || token.as_bytes().split_first().is_some_and(is_signed)
}

pub fn solve(input: &mut Input, output: &Output) -> Result {
    while let Some(number) = input.peek().filter(|number| number.as_str() != "-1") {
        if !is_integer(number) {
            return Err(Error::expected("a round number", Some(&number)));
        }
        let [number, word, guesses] = input.tokens(["a round number", "a word", "the guesses"])?;
        output.line(("Round ", number));
        match verdict(word, guesses) {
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
