//! # Comparing two hands (Nowcoder HJ88)
//!
//! Each line holds two hands of the card game Dou Dizhu, joined by `-`. Print the one that wins,
//! or `ERROR` if neither can beat the other.
//!
//! A hand comes down to its kind and its lowest rank. With the kinds listed so that the bomb and
//! then the joker pair come last, comparing those pairs picks the winner, and two hands compare
//! at all if their kinds match or one is at least a bomb.
//!
//! The work is in checking the cards. But the game has only 64 hands, so the same spellings keep
//! coming back: check each once and remember it.
//!
//! O(length of the input) time; memory for one line.

use cplib::{Error, Input, Memo, Output, Result, ShortText};
use itertools::Itertools;

/// From low to high.
const RANKS: [&str; 15] =
    ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "joker", "JOKER"];
const SMALL_JOKER: u8 = 13;
const ERROR: ShortText = ShortText::new("ERROR");

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    Single,
    Pair,
    Triple,
    Straight,
    Bomb,
    JokerPair,
}

#[derive(Clone, Copy)]
struct Hand {
    kind: Kind,
    lowest: u8,
    /// As given, with one space between them.
    cards: ShortText,
}

fn rank(card: &str) -> Result<u8> {
    // Case tells the two jokers apart, and means nothing on any other card.
    let names = |name: &&str| card == *name || card.len() == 1 && card.eq_ignore_ascii_case(name);
    let rank = RANKS.iter().position(names);
    Ok(rank.ok_or_else(|| Error::expected("a card", Some(card)))? as u8)
}

impl Hand {
    fn parse(text: &str) -> Result<Hand> {
        let cards = || text.split(' ').filter(|card| !card.is_empty());
        let ranks: u32 = cards().map(rank).fold_ok(0, |set, rank| set | 1 << rank)?;
        if ranks == 0 {
            return Err(Error::new("expected a hand on each side of `-`"));
        }
        let lowest = ranks.trailing_zeros() as u8;
        let has_joker = ranks >> SMALL_JOKER != 0;
        // Shifted down to the lowest rank, the set of ranks shows the hand's shape.
        let kind = match (cards().count(), ranks >> lowest, has_joker) {
            (1, ..) => Kind::Single,
            (2, 0b1, false) => Kind::Pair,
            (3, 0b1, false) => Kind::Triple,
            (4, 0b1, false) => Kind::Bomb,
            (5, 0b11111, false) => Kind::Straight,
            (2, 0b11, true) if lowest == SMALL_JOKER => Kind::JokerPair,
            _ => return Err(Error::expected("cards that form a hand", Some(text))),
        };
        let cards = ShortText::new(&cards().join(" "));
        Ok(Hand { kind, lowest, cards })
    }
}

/// Of equal hands, the first wins.
fn winning_cards(first: Hand, second: Hand) -> Option<ShortText> {
    let strength = |hand: Hand| (hand.kind, hand.lowest);
    let best = if strength(second) > strength(first) { second } else { first };
    (first.kind == second.kind || best.kind >= Kind::Bomb).then_some(best.cards)
}

/// The attribute is only for the optimiser, which then sees that the reader is a local variable.
#[inline(always)]
pub(crate) fn solve(input: &mut Input, output: &Output) -> Result {
    let mut hands = Memo::new(Hand::parse);
    while let Some(line) = input.line() {
        let Some((first, second)) = line.cut(b'-') else {
            return Err(Error::expected("two hands joined by `-`", Some(&line)));
        };
        output.line(winning_cards(hands.parse(first)?, hands.parse(second)?).unwrap_or(ERROR));
    }
    Ok(())
}

fn main() {
    cplib::run(solve);
}
