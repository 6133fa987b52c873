//! Frog jump's generator and brute force.

use judge::{Model, Rng};
use std::collections::{HashMap, VecDeque};

pub const MODEL: Model = Model { generate, brute_force, max_size: 10 };
/// The judge has at most this many cups.
pub const LARGEST_SIZE: usize = 15;

/// Two random rows of `size` cups. Each frog's colour is a coin toss.
fn generate(rng: &mut Rng, size: usize) -> String {
    let mut cups: Vec<char> = (1..size).map(|_| if rng.bool() { 'W' } else { 'B' }).collect();
    cups.push('*');
    let mut row = || {
        rng.shuffle(&mut cups);
        String::from_iter(&cups) + "\n"
    };
    row() + &row()
}

pub fn mirror_swap(frogs_a_side: usize) -> String {
    let (white, black) = ("W".repeat(frogs_a_side), "B".repeat(frogs_a_side));
    format!("{white}*{black}\n{black}*{white}\n")
}

/// The distance from `start` to every row, by a search over whole strings.
fn distances(start: &str) -> HashMap<Vec<u8>, usize> {
    let mut distances = HashMap::from([(start.as_bytes().to_vec(), 0)]);
    let mut queue = VecDeque::from([start.as_bytes().to_vec()]);
    while let Some(row) = queue.pop_front() {
        let gap = row.iter().position(|&cup| cup == b'*').unwrap();
        for frog in (0..row.len()).filter(|frog| frog.abs_diff(gap) <= 3) {
            let mut next = row.clone();
            next.swap(frog, gap);
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&row] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

fn brute_force(input: &str) -> String {
    let rows: Vec<&str> = input.split_whitespace().collect();
    format!("{}\n", distances(rows[0])[rows[1].as_bytes()])
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../src/bin/frog_jump.rs"]
mod solution;
#[cfg(test)]
mod support;

#[cfg(test)]
mod frog_jump {
    use super::support::{assert_solves, forms, refusals};
    use super::{solution::solve, *};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_frog_jump");
    const SAMPLE: &str = include_str!("../samples/frog_jump/statement.in");
    const ANSWER: &str = include_str!("../samples/frog_jump/statement.out");

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, MODEL.cases(600));
    }

    fn cases_from(start: String) -> impl Iterator<Item = (String, String)> {
        let mut goals = Vec::from_iter(distances(&start));
        goals.sort();
        goals.into_iter().map(move |(goal, jumps)| {
            (format!("{start}\n{}\n", String::from_utf8(goal).unwrap()), format!("{jumps}\n"))
        })
    }

    #[test]
    fn every_pair_of_rows_up_to_seven_cups() {
        use itertools::Itertools;
        let rows = (1..=7)
            .flat_map(|cups| vec!["WB*".chars(); cups].into_iter().multi_cartesian_product());
        let starts = rows.map(String::from_iter).filter(|row| row.matches('*').count() == 1);
        let cases = starts.flat_map(cases_from).collect_vec();
        // With n frogs there are (n + 1)² · C(2n, n) pairs.
        assert_eq!(cases.len(), 1 + 8 + 54 + 320 + 1750 + 9072 + 45276);
        assert_solves(solve, cases);
    }

    #[test]
    fn rows_at_the_limit_of_27_cups() {
        let starts = ["BWWWWWWWWWWWW*WWWWWWWWWWWBB", "BBBBBBBBBBBBWBBBBBBBBBBBBW*"];
        assert_solves(
            solve,
            starts.into_iter().flat_map(|start| cases_from(start.into()).step_by(499)),
        );
    }

    fn mirror_swaps() -> impl Iterator<Item = (String, String)> {
        let answers = [3, 5, 10, 16, 24, 33, 44, 55, 68, 83, 98, 115];
        (1..).zip(answers).map(|(k, jumps)| (mirror_swap(k), format!("{jumps}\n")))
    }

    #[test]
    fn mirror_swaps_up_to_21_cups() {
        assert_solves(solve, mirror_swaps().take(10));
    }

    #[test]
    #[ignore = "it takes as long as all other tests together"]
    fn mirror_swaps_of_23_and_25_cups() {
        assert_solves(solve, mirror_swaps().skip(10));
    }

    #[test]
    fn every_form_of_the_sample_gives_its_answer() {
        forms::assert_answers_every_form(PROGRAM, SAMPLE, ANSWER);
    }

    #[test]
    fn text_after_the_goal_is_ignored() {
        forms::assert_answers(PROGRAM, format!("{SAMPLE}the end"), ANSWER);
    }

    #[test]
    fn an_open_pipe_is_answered_at_once() {
        forms::assert_ends_at_once(PROGRAM, "W*\n*W\n", "1\n");
    }

    #[test]
    fn bad_input_is_refused() {
        let too_long = "W".repeat(27) + "*";
        refusals::assert_refuses(
            PROGRAM,
            &[
                ("", "", "line 1: expected the start row, found the end of the input"),
                ("W*B/", "", "line 2: expected the goal row, found the end of the input"),
                ("W*X/W*B", "", "line 1: expected a row of W, B and *, found `W*X`"),
                ("WB/WB", "", "line 1: expected a row with exactly one *, found `WB`"),
                ("W*B/W**", "", "line 2: expected a row with exactly one *, found `W**`"),
                ("W*B/W*BB", "", "line 2: expected 3 cups, found 4"),
                ("W*B/B*B", "", "line 2: expected 1 of the frogs to be black, found 2"),
                (&too_long, "", "line 1: the limit is 27 cups, found 28"),
            ],
        );
    }

    #[test]
    fn damaged_input_is_answered_or_refused_but_never_a_crash() {
        refusals::assert_survives_damage(PROGRAM, "WW*BB\nBB*WW\n");
    }
}
