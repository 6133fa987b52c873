//! # Hangman Judge (UVa 489)
//!
//! Given a secret word and a string of guesses, say how the game ends. The guesses are played in
//! order: the player wins once every letter of the word is guessed, loses at the seventh different
//! wrong letter, and chickens out if the guesses run out first.
//!
//! Neither the order nor the repeats of the word's letters matter, so keep the word as a set of
//! letters, and the guesses so far as another. A guess costs a life if it is in neither set. With 26
//! letters, a set fits in the bits of one integer.
//!
//! O(length of the input) time; memory for one round.

use cplib::{Error, Input, Output, Result, Text};

const LIVES: u32 = 7;

enum Verdict {
    Win,
    Lose,
    ChickenedOut,
}

fn bit(letter: u8) -> Option<u32> {
    letter.is_ascii_lowercase().then(|| 1 << (letter - b'a'))
}

/// Gives up at a letter that has no bit.
fn play(word: &str, guesses: &str) -> Option<Verdict> {
    let mut secret = 0;
    for letter in word.bytes() {
        secret |= bit(letter)?;
    }
    let (mut tried, mut lives) = (0, LIVES);
    for letter in guesses.bytes() {
        let guess = bit(letter)?;
        lives -= u32::from(guess & (secret | tried) == 0);
        tried |= guess;
        if secret & !tried == 0 {
            return Some(Verdict::Win);
        }
        if lives == 0 {
            return Some(Verdict::Lose);
        }
    }
    Some(Verdict::ChickenedOut)
}

/// The statement promises `a` to `z`, but real test files have other letters too. Here a set is a
/// table by character code.
fn play_with_any_letters(word: &str, guesses: &str) -> Verdict {
    let codes = word.chars().chain(guesses.chars()).max().unwrap_or_default() as usize + 1;
    let (mut secret, mut tried) = (vec![false; codes], vec![false; codes]);
    let mut to_find = word.chars().filter(|&letter| insert(&mut secret, letter)).count();
    let mut lives = LIVES;
    for guess in guesses.chars().filter(|&guess| insert(&mut tried, guess)) {
        if secret[guess as usize] {
            to_find -= 1;
        } else {
            lives -= 1;
        }
        if to_find == 0 {
            return Verdict::Win;
        }
        if lives == 0 {
            return Verdict::Lose;
        }
    }
    Verdict::ChickenedOut
}

/// Says whether the letter is new.
fn insert(set: &mut [bool], letter: char) -> bool {
    !std::mem::replace(&mut set[letter as usize], true)
}

/// A round number is only echoed, so it may be of any length.
fn is_integer(token: Text) -> bool {
    let is_digits = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    token.is_within(b'0'..=b'9') || token.strip_prefix(['+', '-']).is_some_and(is_digits)
}

pub(crate) fn solve(input: &mut Input, output: &Output) -> Result {
    while let Some(number) = input.peek().filter(|number| number.as_str() != "-1") {
        if !is_integer(number) {
            return Err(Error::expected("a round number", Some(&number)));
        }
        let [number, word, guesses] = input.tokens(["a round number", "a word", "the guesses"])?;
        output.line(("Round ", number));
        match play(&word, &guesses).unwrap_or_else(|| play_with_any_letters(&word, &guesses)) {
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
