#[macro_use]
extern crate cplib;

fn main() {
    input! { pairs: usize }
    for _ in 0..pairs {
        input! { a: u64, b: u64 }
        println!("{}", a + b);
    }
}
