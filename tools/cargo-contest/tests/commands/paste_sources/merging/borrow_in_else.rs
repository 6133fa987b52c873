// judge: kattis
// edition: 2024
// output: 55
use std::{cell::RefCell, collections::HashMap};

fn fibonacci(n: u64, memo: &RefCell<HashMap<u64, u64>>) -> u64 {
    if n < 2 {
        return n;
    }
    let value = if let Some(&known) = memo.borrow().get(&n) {
        known
    } else {
        let sum = fibonacci(n - 1, memo) + fibonacci(n - 2, memo);
        memo.borrow_mut().insert(n, sum);
        sum
    };
    value
}

fn main() {
    let n = 10;
    println!("{}", fibonacci(n, &RefCell::default()));
}
