#[macro_use]
extern crate cplib;

fn main() {
    input! {
        n: usize,
        values: [i64; n],
    }
    println!("{}", values.iter().sum::<i64>());
}
