// input: 4 2 9 2 5
// output: 3 2
use proconio::input;
use rustc_hash::FxHashSet;
use superslice::Ext;

fn main() {
    input! { n: usize, mut values: [u32; n] }
    values.sort();
    println!("{} {}", values.iter().collect::<FxHashSet<_>>().len(), values.lower_bound(&5));
}
