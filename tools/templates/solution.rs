#![allow(unused_imports)]

#[macro_use]
extern crate cplib;

use itertools::Itertools;
use proconio::marker::{Chars, Usize1};

fn main() {
    input! {
        n: usize,
        values: [i64; n],
    }
    println!("{}", values.iter().sum::<i64>());
}
