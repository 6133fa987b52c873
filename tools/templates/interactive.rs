#![allow(unused_imports)]

#[macro_use]
extern crate cplib;

use itertools::Itertools;
use proconio::marker::{Chars, Usize1};

// No flush is needed: the question goes out before `input!` waits for the reply.
fn is_at_most(guess: u64) -> bool {
    println!("? {guess}");
    input! { reply: String }
    reply == "yes"
}

/// Finds a secret number from 1 to `n`.
fn main() {
    input! { n: u64 }
    let (mut low, mut high) = (1, n);
    while low < high {
        let middle = low + (high - low) / 2;
        if is_at_most(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    println!("! {low}");
}
