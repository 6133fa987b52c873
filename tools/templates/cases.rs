#[macro_use]
extern crate cplib;

fn solve_case() {
    input! {
        n: usize,
        values: [i64; n],
    }
    println!("{}", values.iter().sum::<i64>());
}

fn main() {
    input! { cases: usize }
    for _ in 0..cases {
        solve_case();
    }
}
