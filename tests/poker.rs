//! Poker's generator and brute force.

use judge::{Model, Rng};

pub const MODEL: Model = Model { generate, brute_force, max_size: 8 };
/// The statement sets no bound.
pub const LARGEST_SIZE: usize = 100_000;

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
    use super::support::{assert_solves, forms, refusals};
    use super::{solution::solve, *};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_poker");
    const SAMPLE: &str = include_str!("../samples/poker/statement.in");
    const ANSWER: &str = include_str!("../samples/poker/statement.out");

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, MODEL.cases(400));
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
        assert_solves_lines((0..2000).map(|_| format!("{}-{}\n", hand(), hand())));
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

    #[test]
    fn every_form_of_the_sample_gives_its_answer() {
        forms::assert_answers_every_form(PROGRAM, SAMPLE, ANSWER);
    }

    #[test]
    fn an_open_pipe_is_answered_at_once() {
        forms::assert_answers_at_once(PROGRAM, "3-4\r", "4\n", "");
    }

    #[test]
    fn a_closed_pipe_ends_the_program_quietly() {
        forms::assert_a_closed_pipe_ends_it_quietly(PROGRAM, "3-4\n");
    }

    #[test]
    fn bad_input_is_refused() {
        refusals::assert_refuses(
            PROGRAM,
            &[
                ("3-4/3 4/5-6", "4/", "line 2: expected two hands joined by `-`, found `3 4`"),
                ("3-1", "", "line 1: expected a card, found `1`"),
                ("Joker-3", "", "line 1: expected a card, found `Joker`"),
                ("3-4-5", "", "line 1: expected a card, found `4-5`"),
                ("3 4-5", "", "line 1: expected cards that form a hand, found `3 4`"),
                (
                    "3-joker joker",
                    "",
                    "line 1: expected cards that form a hand, found `joker joker`",
                ),
                ("3-", "", "line 1: expected a hand on each side of `-`"),
            ],
        );
    }

    #[test]
    fn damaged_input_is_answered_or_refused_but_never_a_crash() {
        refusals::assert_survives_damage(PROGRAM, "10 J Q K A-joker JOKER\n3 3-4 4\n");
    }
}
