//! Crossword's generator and brute force.

use judge::{Model, Rng};

pub const MODEL: Model = Model { generate, brute_force, max_size: 150 };
/// The statement sets no bound.
pub const LARGEST_SIZE: usize = 100_000;

/// Puzzles with `size` squares in all. From 1,000 squares up, each is the judge's full 10 × 10.
fn generate(rng: &mut Rng, size: usize) -> String {
    let mut input = String::new();
    let mut left = size;
    while left > 0 {
        let (rows, columns) = if size >= 1000 {
            (10, 10)
        } else {
            let rows = rng.usize(1..=left.min(10));
            (rows, rng.usize(1..=(left / rows).min(10)))
        };
        input += &puzzle(rng, rows, columns);
        left = left.saturating_sub(rows * columns);
    }
    input + "0\n"
}

fn puzzle(rng: &mut Rng, rows: usize, columns: usize) -> String {
    let blackness = rng.f64() * 0.5;
    let mut text = format!("{rows} {columns}\n");
    for _ in 0..rows {
        text.extend(
            (0..columns).map(|_| if rng.f64() < blackness { '*' } else { rng.uppercase() }),
        );
        text.push('\n');
    }
    text
}

/// Follows the statement square by square.
fn brute_force(input: &str) -> String {
    let mut lines = input.lines();
    let mut puzzles = Vec::new();
    while let Some((rows, _)) = lines.next().and_then(|line| line.split_once(' ')) {
        let rows = lines.by_ref().take(rows.parse().unwrap());
        let grid: Vec<Vec<char>> = rows.map(|row| row.chars().collect()).collect();
        let (mut across, mut down, mut number) = (String::new(), String::new(), 0);
        for (r, row) in grid.iter().enumerate() {
            for c in (0..row.len()).filter(|&c| row[c] != '*') {
                let starts_across = c == 0 || row[c - 1] == '*';
                let starts_down = r == 0 || grid[r - 1][c] == '*';
                if starts_across || starts_down {
                    number += 1;
                }
                if starts_across {
                    let word: String =
                        row[c..].iter().take_while(|&&square| square != '*').collect();
                    across += &format!("{number:3}.{word}\n");
                }
                if starts_down {
                    let column = grid[r..].iter().map(|row| row[c]);
                    let word: String = column.take_while(|&square| square != '*').collect();
                    down += &format!("{number:3}.{word}\n");
                }
            }
        }
        puzzles.push(format!("puzzle #{}:\nAcross\n{across}Down\n{down}", puzzles.len() + 1));
    }
    puzzles.join("\n")
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../src/bin/crossword.rs"]
mod solution;
#[cfg(test)]
mod support;

#[cfg(test)]
mod crossword {
    use super::support::{assert_solves, forms, refusals};
    use super::{solution::solve, *};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_crossword");
    const SAMPLE: &str = include_str!("../samples/crossword/statement.in");
    const ANSWER: &str = include_str!("../samples/crossword/statement.out");

    #[test]
    fn agrees_with_brute_force() {
        assert_solves(solve, MODEL.cases(1500));
    }

    fn large_puzzles() -> impl Iterator<Item = String> {
        let sides = [1, 2, 15, 16, 17, 62, 63, 64, 65, 130];
        let mut rng = Rng::with_seed(1);
        itertools::iproduct!(sides, sides)
            .map(move |(rows, columns)| puzzle(&mut rng, rows, columns))
    }

    #[test]
    fn grids_past_the_judges_size() {
        assert_solves(solve, large_puzzles().map(|input| (input.clone(), brute_force(&input))));
    }

    #[test]
    fn any_character_is_a_white_square() {
        // The low seven bits of `ª` are those of `*`.
        let wide = |input: String| input.replace('A', "ª").replace('B', "字").replace('C', "😀");
        assert_solves(
            solve,
            large_puzzles().map(wide).map(|input| (input.clone(), brute_force(&input))),
        );
    }

    #[test]
    fn every_form_of_the_sample_gives_its_answer() {
        forms::assert_answers_every_form(PROGRAM, SAMPLE, ANSWER);
    }

    #[test]
    fn the_terminator_may_be_missing_or_have_text_after_it() {
        let cases = SAMPLE.strip_suffix("0\n").unwrap();
        for input in [cases, cases.trim_end(), &format!("{SAMPLE}the end")] {
            forms::assert_answers(PROGRAM, input, ANSWER);
        }
    }

    #[test]
    fn an_open_pipe_is_answered_at_once() {
        forms::assert_answers_at_once(PROGRAM, "1 1\n*\n", "puzzle #1:\nAcross\nDown\n", "");
        forms::assert_ends_at_once(PROGRAM, "0\n", "");
    }

    #[test]
    fn bad_input_is_refused() {
        refusals::assert_refuses(
            PROGRAM,
            &[
                ("2 7/ABCDEFG/ABCDEF/0", "", "line 3: expected 7 squares, found 6"),
                ("1 1/*/1 1/ñú", "puzzle #1:/Across/Down/", "line 4: expected 1 square, found 2"),
                ("2 2/AB/", "", "line 3: expected a row of the grid, found the end of the input"),
                ("-1 2", "", "line 1: expected a number of rows, or 0, found `-1`"),
                ("2 0", "", "line 1: expected a number of columns, found `0`"),
                ("2", "", "line 1: expected a number of columns, found the end of the input"),
                ("4000000000 4000000000/AB", "", "line 2: expected 4000000000 squares, found 2"),
            ],
        );
    }

    #[test]
    fn damaged_input_is_answered_or_refused_but_never_a_crash() {
        refusals::assert_survives_damage(PROGRAM, "2 2\nAT\n*O\n1 3\nA*B\n0\n");
    }
}
