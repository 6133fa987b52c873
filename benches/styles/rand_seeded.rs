// input: 3 1 2 3
// output: 6
use proconio::input;
use rand::prelude::*;

fn main() {
    input! { n: usize, mut values: [i64; n] }
    let mut rng = SmallRng::seed_from_u64(1);
    values.shuffle(&mut rng);
    values.rotate_left(rng.random_range(0..n));
    println!("{}", values.iter().sum::<i64>());
}
