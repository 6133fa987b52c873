//! Reads `n` numbers from one line, which proconio collects in a buffer that grows.

use proconio::input;

fn main() {
    input! { n: usize, a: [u64; n] }
    println!("{}", a.iter().fold(0, |mixed: u64, value: &u64| mixed ^ value));
}
