use proconio::{fastout, input};

// `fastout` buffers the `println!`s of this function only, and writes them when it returns.
#[fastout]
fn main() {
    input! {
        n: usize,
        values: [i64; n],
    }
    println!("{}", values.iter().sum::<i64>());
}
