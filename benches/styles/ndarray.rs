// input: 2 3
// output: 10
use ndarray::Array2;
use proconio::input;

fn main() {
    input! { h: usize, w: usize }
    let mut paths = Array2::<u64>::ones((h + 1, w + 1));
    for (row, column) in itertools::iproduct!(1..=h, 1..=w) {
        paths[[row, column]] = paths[[row - 1, column]] + paths[[row, column - 1]];
    }
    println!("{}", paths[[h, w]]);
}
