// input: 12 18
// output: 36 4
use num::{Integer, integer::Roots};
use proconio::input;

fn main() {
    input! { a: u64, b: u64 }
    println!("{} {}", a.lcm(&b), b.sqrt());
}
