// input: 2 4
// output: 5/6
use num::rational::Ratio;
use proconio::input;

fn main() {
    input! { a: i64, b: i64 }
    println!("{}", Ratio::new(a, b) + Ratio::new(1, 3));
}
