#![allow(unused_imports)]

#[macro_use]
extern crate cplib;

use itertools::Itertools;
use proconio::marker::{Chars, Usize1};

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
