// input: 2 3 .#. ...
// output: 5
use proconio::{input, marker::Chars};

fn main() {
    input! { h: usize, _w: usize, grid: [Chars; h] }
    println!("{}", grid.iter().flatten().filter(|&&square| square == '.').count());
}
