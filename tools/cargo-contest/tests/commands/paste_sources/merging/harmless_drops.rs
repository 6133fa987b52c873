// judge: atcoder
// input: 3
// output: 4
use std::io::{BufWriter, Write};

struct Timer;
impl Drop for Timer { fn drop(&mut self) {} }

fn first<I: Iterator>(items: I) -> bool {
    let mut items = items;
    if let Some(_) = items.next() { true } else { false }
}

fn read() -> usize {
    let mut output = BufWriter::new(std::io::stdout());
    output.flush().unwrap();
    std::io::stdin().lines().next().unwrap().unwrap().trim().parse().unwrap()
}

fn main() {
    let _timer = Timer;
    println!("{}", read() + usize::from(first([1].iter())));
}
