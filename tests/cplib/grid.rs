//! The grid, against rows of characters.

use cplib::{run_on, Grid};
use itertools::{iproduct, Itertools};
use judge::Rng;
use pretty_assertions::assert_eq;

const CHARACTERS: [char; 7] = ['#', '.', ' ', 'a', '£', '字', '😀'];

fn read_raw(text: &str, rows: usize, columns: usize) -> cplib::Result<Grid> {
    let mut grid = None;
    let (_, result) = run_on(text.as_bytes(), |input, _| {
        Grid::read_raw(input, rows, columns, '#').map(|read| grid = Some(read))
    });
    result.map(|()| grid.unwrap())
}

fn text(rows: &[Vec<char>]) -> String {
    rows.iter().map(String::from_iter).join("\n")
}

#[test]
fn a_grid_has_a_border_on_every_side() {
    let (printed, _) = run_on("a é\nd#f".as_bytes(), |input, output| {
        let grid = Grid::read(input, 2, 3, '#')?;
        let first = grid.squares().start;
        output.line(String::from_iter(
            (first - 1..grid.squares().end + 1).map(|square| grid.at(square)),
        ));
        output.line((grid.at(0), grid.at(usize::MAX), grid.ray(first + 2, grid.stride())));
        assert_eq!(!grid.border_mask(first), 0b0101_0111);
        Ok(())
    });
    assert_eq!(printed, "#a é#d#f##\n##éf\n");
}

#[test]
fn the_squares_around_a_grid_of_any_width_are_border() {
    for columns in [1, 62, 63, 64, 65, 200].into_iter().step_by(crate::STEP) {
        let rows = [vec!['é'; columns], vec!['b'; columns]];
        let mut grid = read_raw(&text(&rows), 2, columns).unwrap();
        let stride = grid.stride();
        for column in 0..columns {
            let (top, bottom) = (grid.square(0, column), grid.square(1, column));
            for outside in [top - stride, bottom + stride] {
                assert_eq!([outside - 1, outside, outside + 1].map(|at| grid.at(at)), ['#'; 3]);
            }
            grid.set(bottom, 'c');
            assert_eq!((grid.at(top), grid.at(bottom)), ('é', 'c'));
            assert_eq!(grid.position(bottom), (1, column));
            assert!(grid.neighbours4(top).contains(&bottom));
        }
    }
}

#[test]
fn a_grid_follows_its_rows_through_changes() {
    let mut rng = Rng::with_seed(1);
    for (rows, columns) in iproduct!(1..6, 1..6).step_by(crate::STEP) {
        let places = || iproduct!(0..rows, 0..columns);
        let mut plain = vec![vec![' '; columns]; rows];
        let mut grid = read_raw(&text(&plain), rows, columns).unwrap();
        assert_eq!((grid.rows(), grid.columns()), (rows, columns));
        for _ in 0..60 {
            let (row, column) = (rng.usize(..rows), rng.usize(..columns));
            plain[row][column] = *rng.choice(&CHARACTERS).unwrap();
            grid.set(grid.square(row, column), plain[row][column]);
            for wanted in CHARACTERS {
                let first = places().find(|&(row, column)| plain[row][column] == wanted);
                assert_eq!(grid.find(wanted).map(|square| grid.position(square)), first);
            }
            let (printed, _) = run_on(std::io::empty(), |_, output| {
                output.put(grid.ray(grid.square(row, 0), 1));
                Ok(())
            });
            let ray: String = plain[row].iter().take_while(|&&square| square != '#').collect();
            assert_eq!(printed, ray);
            assert!(places().all(|(r, c)| grid.at(grid.square(r, c)) == plain[r][c]));
        }
    }
}

#[test]
fn neighbours_are_the_squares_one_step_away() {
    for (rows, columns) in iproduct!(1..5, 1..5) {
        let grid = read_raw(&text(&vec![vec!['#'; columns]; rows]), rows, columns).unwrap();
        let places = || iproduct!(0..rows, 0..columns);
        for (row, column) in places() {
            let within = |most| {
                let distance =
                    |r: usize, c: usize| r.abs_diff(row).pow(2) + c.abs_diff(column).pow(2);
                let near = places().filter(|&(r, c)| (1..=most).contains(&distance(r, c)));
                near.map(|(r, c)| grid.square(r, c)).collect_vec()
            };
            assert_eq!(grid.neighbours4(grid.square(row, column)).collect_vec(), within(1));
            assert_eq!(grid.neighbours8(grid.square(row, column)).collect_vec(), within(2));
        }
    }
}

#[test]
fn a_raw_row_of_the_wrong_length_is_refused() {
    let fault = read_raw(" # \n #\n", 2, 3).err().unwrap();
    assert_eq!(fault.to_string(), "line 2: expected 3 squares, found 2");
}

#[test]
#[should_panic(expected = "outside the grid")]
fn a_column_past_the_end_is_not_the_next_row() {
    read_raw("ab\ncd", 2, 2).unwrap().square(0, 3);
}

#[test]
#[should_panic(expected = "outside the grid")]
fn the_border_cannot_be_changed() {
    let mut grid = read_raw("ab\ncd", 2, 2).unwrap();
    grid.set(grid.square(0, 1) + 1, 'x');
}
