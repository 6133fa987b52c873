// input: 3 3 1 2
// output: 2 3
use ac_library::{FenwickTree, Max, Segtree};
use proconio::{input, marker::Usize1};

fn main() {
    input! { n: usize, order: [Usize1; n] }
    let (mut seen, mut inversions) = (FenwickTree::new(n, 0), 0);
    for &value in &order {
        inversions += seen.sum(value..);
        seen.add(value, 1);
    }
    println!("{inversions} {}", Segtree::<Max<usize>>::from(order).all_prod() + 1);
}
