// input: 3 1 2 3
// output: 3
#![allow(unused_imports)]
use ac_library::*;
use itertools::*;
use num::*;
use proconio::{marker::*, *};
use std::collections::*;
use superslice::*;

macro_rules! chmax {
    ($best:expr, $value:expr) => {
        if $best < $value {
            $best = $value;
        }
    };
}

fn main() {
    input! { n: usize, values: [i64; n] }
    let mut best = 0;
    for num in values {
        chmax!(best, num);
    }
    println!("{best}");
}
