// input: 3 2.5 0.5 1
// output: 2.5
use ordered_float::OrderedFloat;
use proconio::input;

fn main() {
    input! { n: usize, values: [f64; n] }
    println!("{}", values.into_iter().map(OrderedFloat).max().unwrap());
}
