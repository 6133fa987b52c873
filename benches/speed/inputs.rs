//! Seeded inputs.
//!
//! The benchmark does not share the generators in `tests/`, because `cargo archive` moves those away
//! with their problems.

use judge::Rng;

const SEED: u64 = 1;

/// Each round has its own share of right guesses, so that all three verdicts are common.
pub fn hangman_rounds(count: usize) -> String {
    let mut rng = Rng::with_seed(SEED);
    let mut input = String::new();
    for round in 1..=count {
        let word: Vec<char> = (0..rng.usize(1..=10)).map(|_| rng.lowercase()).collect();
        let skill = rng.f64();
        input += &format!("{round}\n{}\n", String::from_iter(&word));
        for _ in 0..rng.usize(1..=24) {
            let is_right = rng.f64() < skill;
            input.push(if is_right { word[rng.usize(..word.len())] } else { rng.lowercase() });
        }
        input.push('\n');
    }
    input + "-1\n"
}

/// Two different, sorted hands on each line. About half of the lines have two hands of one kind.
pub fn poker_lines(count: usize) -> String {
    const RANKS: [&str; 13] = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];
    let alike = |cards| RANKS.map(|rank| vec![rank; cards].join(" ")).to_vec();
    let kinds = [
        [alike(1), vec!["joker".into(), "JOKER".into()]].concat(),
        alike(2),
        alike(3),
        RANKS.windows(5).map(|straight| straight.join(" ")).collect(),
        alike(4),
        vec!["joker JOKER".into()],
    ];
    let mut rng = Rng::with_seed(SEED);
    let mut lines = Vec::new();
    while lines.len() < count {
        let kind = rng.usize(..kinds.len());
        let other_kind = if rng.bool() { kind } else { rng.usize(..kinds.len()) };
        let [first, second] =
            [kind, other_kind].map(|kind| &kinds[kind][rng.usize(..kinds[kind].len())]);
        if first != second {
            lines.push(format!("{first}-{second}\n"));
        }
    }
    lines.concat()
}

/// Puzzles of 10 × 10, the judge's largest, with up to half of their squares black.
pub fn crossword_puzzles(count: usize) -> String {
    let mut rng = Rng::with_seed(SEED);
    let mut input = String::new();
    for _ in 0..count {
        let blackness = rng.f64() * 0.5;
        input += "10 10\n";
        for _row in 0..10 {
            for _column in 0..10 {
                input.push(if rng.f64() < blackness { '*' } else { rng.uppercase() });
            }
            input.push('\n');
        }
    }
    input + "0\n"
}

/// White frogs on the left change places with as many black frogs on the right.
pub fn mirror_swap(cups: usize) -> String {
    let (white, black) = ("W".repeat(cups / 2), "B".repeat(cups / 2));
    format!("{white}*{black}\n{black}*{white}\n")
}

/// The count, and then that many lines of two numbers.
pub fn pairs(count: usize, number: fn(&mut Rng) -> u64) -> String {
    let mut rng = Rng::with_seed(SEED);
    let mut input = format!("{count}\n");
    for _ in 0..count {
        input += &format!("{} {}\n", number(&mut rng), number(&mut rng));
    }
    input
}

/// A number below 10¹⁸.
pub fn long_number(rng: &mut Rng) -> u64 {
    rng.u64(..10u64.pow(18))
}

/// A number of 1 to 9 digits. Each length is as likely as any other.
pub fn short_number(rng: &mut Rng) -> u64 {
    let least = 10u64.pow(rng.u32(..9));
    rng.u64(least..10 * least)
}
