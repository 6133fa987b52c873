// input: 99999999999999999999 2
// output: 199999999999999999998
use num_bigint::BigUint;
use proconio::input;

fn main() {
    input! { a: BigUint, b: BigUint }
    println!("{}", a * b);
}
