// input: 3 1 2 2
// output: 3
use fixedbitset::FixedBitSet;
use proconio::input;

fn main() {
    input! { n: usize, values: [usize; n] }
    let mut seen = FixedBitSet::with_capacity(100);
    seen.extend(values);
    seen.insert(0);
    println!("{}", seen.count_ones(..));
}
