#![allow(unused_imports)]

#[macro_use]
extern crate cplib;

use itertools::Itertools;
use proconio::marker::{Chars, Usize1};

// This `input!` must start with `from &mut *input,`, so that it shares the reader of `solve`.
use cplib::{input_from as input, Input, Output, Result};

fn solve(input: &mut Input, output: &Output) -> Result {
    let n: usize = input.read()?;
    let values: Vec<i64> = input.read_n(n)?;
    output.line(values.iter().sum::<i64>());
    Ok(())
}

fn main() {
    cplib::run(solve);
}
