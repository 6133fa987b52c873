//! Pushes `n` numbers one at a time, so the vector doubles again and again.

use proconio::input;

fn main() {
    input! { n: usize }
    let mut values: Vec<u64> = Vec::new();
    let mut value: u64 = 1;
    for _ in 0..n {
        value = value.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        values.push(value);
    }
    println!("{}", values.iter().fold(0, |mixed: u64, value: &u64| mixed ^ value));
}
