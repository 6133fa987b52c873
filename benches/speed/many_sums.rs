//! A count, then that many pairs, and each pair's sum on a line: all reading and printing.
//!
//! The benchmark's own executable runs as each of these programs.

use cplib::{FromInput, Print};
use proconio::{fastout, input};
use std::ops::Add;

pub const PROGRAMS: [(&str, fn()); 4] = [
    ("`read::<u64>`", read::<u64>),
    ("`read::<i64>`", read::<i64>),
    ("`input!` on the lib", input_on_the_lib),
    ("stock `input!`, `#[fastout]`", stock_input),
];

fn read<T: FromInput + Print + Add<Output = T>>() {
    cplib::run(|input, output| {
        for _ in 0..input.read::<usize>()? {
            let (a, b): (T, T) = input.read()?;
            output.line(a + b);
        }
        Ok(())
    });
}

fn input_on_the_lib() {
    cplib::run(|input, output| {
        input! { from &mut *input, pairs: usize }
        for _ in 0..pairs {
            input! { from &mut *input, a: u64, b: u64 }
            output.line(a + b);
        }
        Ok(())
    });
}

#[fastout]
fn stock_input() {
    input! { pairs: usize }
    for _ in 0..pairs {
        input! { a: u64, b: u64 }
        println!("{}", a + b);
    }
}
