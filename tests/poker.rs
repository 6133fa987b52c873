//! Poker's generator and brute force.

use judge::{Model, Rng};

pub const MODEL: Model = Model { generate, brute_force, max_size: 8 };

const PLAIN: [&str; 13] = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];

/// Every hand, in a ladder for each kind from low to high.
fn ladders() -> [Vec<String>; 6] {
    let alike = |count| PLAIN.iter().map(|&card| vec![card; count].join(" ")).collect::<Vec<_>>();
    let singles = [alike(1), vec!["joker".into(), "JOKER".into()]].concat();
    let straights = PLAIN.windows(5).map(|cards| cards.join(" ")).collect();
    [singles, alike(2), alike(3), straights, alike(4), vec!["joker JOKER".into()]]
}

/// `size` lines of different hands, sorted as the judge sorts them; about half are of one kind.
fn generate(rng: &mut Rng, size: usize) -> String {
    let ladders = ladders();
    let mut lines = Vec::new();
    while lines.len() < size {
        let kind = rng.usize(..6);
        let kinds = [kind, if rng.bool() { kind } else { rng.usize(..6) }];
        let [first, second] = kinds.map(|kind| rng.choice(&ladders[kind]).unwrap());
        if first != second {
            lines.push(format!("{first}-{second}\n"));
        }
    }
    lines.concat()
}

/// Looks both hands up in the list of all hands.
fn brute_force(input: &str) -> String {
    let ladders = ladders();
    let cards = |hand: &str| {
        let spell =
            |card: &str| if card.len() == 1 { card.to_uppercase() } else { card.to_owned() };
        let mut cards: Vec<String> = hand.split(' ').map(spell).collect();
        cards.sort();
        cards
    };
    let place = |hand: &str| {
        let rung = |kind: usize| ladders[kind].iter().position(|known| cards(known) == cards(hand));
        (0..6).find_map(|kind| Some((kind, rung(kind)?))).unwrap()
    };
    let mut output = String::new();
    for (first, second) in input.lines().map(|line| line.split_once('-').unwrap()) {
        output += match (place(first), place(second)) {
            ((a, low), (b, high)) if a == b && low < high => second,
            ((a, _), (b, _)) if a == b => first,
            ((5, _), _) => first,
            (_, (5, _)) => second,
            ((4, _), _) => first,
            (_, (4, _)) => second,
            _ => "ERROR",
        };
        output += "\n";
    }
    output
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../src/bin/poker.rs"]
mod solution;
#[cfg(test)]
mod support;

#[cfg(test)]
mod poker {
    use super::{solution::solve, support::assert_solves, *};

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, MODEL.cases(2000));
    }

    fn assert_solves_lines(lines: impl Iterator<Item = String>) {
        let input: String = lines.collect();
        let expected = brute_force(&input);
        assert_solves(solve, [(input, expected)]);
    }

    #[test]
    fn every_pair_of_hands() {
        let hands = ladders().concat();
        assert_eq!(hands.len(), 64);
        assert_solves_lines(
            itertools::iproduct!(&hands, &hands).map(|(a, b)| format!("{a}-{b}\n")),
        );
    }

    #[test]
    fn cards_in_any_order_and_case() {
        let (hands, mut rng) = (ladders().concat(), Rng::with_seed(1));
        let mut hand = || {
            let mut cards: Vec<String> =
                rng.choice(&hands).unwrap().split(' ').map(Into::into).collect();
            rng.shuffle(&mut cards);
            for card in cards.iter_mut().filter(|card| card.len() == 1 && rng.bool()) {
                card.make_ascii_lowercase();
            }
            cards.join(" ")
        };
        assert_solves_lines((0..5000).map(|_| format!("{}-{}\n", hand(), hand())));
    }

    #[test]
    fn no_other_set_of_up_to_six_cards_is_a_hand() {
        use itertools::Itertools;
        let hands = ladders().concat();
        let deck = PLAIN.into_iter().chain(["joker", "JOKER"]);
        for cards in (1..=6).flat_map(|count| deck.clone().combinations_with_replacement(count)) {
            let hand = cards.join(" ");
            let (_, result) = cplib::run_on(format!("{hand}-3").as_bytes(), solve);
            assert_eq!(result.is_ok(), hands.contains(&hand), "{hand}");
        }
    }
}
