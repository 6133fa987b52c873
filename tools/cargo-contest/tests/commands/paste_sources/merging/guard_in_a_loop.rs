// judge: kattis
// edition: 2024
// output: 1
// warning: a.rs:8: the file is edition 2021, not 2024, so this `if let` holds its borrow
fn main() {
    let cell = std::cell::RefCell::new(vec![1]);
    loop {
        if let Some(n) = cell.borrow_mut().pop() { println!("{n}") } else { break }
    }
}
