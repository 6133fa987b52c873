// input: 3 3 1 2
// output: 1 2 3 2
use itertools::Itertools;
use proconio::input;

fn main() {
    input! { n: usize, values: [i64; n] }
    let cost = |order: Vec<&i64>| order.iter().tuple_windows().map(|(a, b)| (*a - *b).abs()).sum::<i64>();
    let least = values.iter().permutations(n).map(cost).min().unwrap();
    println!("{} {least}", values.iter().sorted().dedup().join(" "));
}
