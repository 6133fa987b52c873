use proconio::{fastout, input};

// Return the answer: `fastout` buffers only the `println!`s of `main`.
fn solve_case() -> i64 {
    input! {
        n: usize,
        values: [i64; n],
    }
    values.iter().sum()
}

#[fastout]
fn main() {
    input! { cases: usize }
    for _ in 0..cases {
        println!("{}", solve_case());
    }
}
