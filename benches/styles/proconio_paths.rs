// input: 3 2 1 2 5 2 3 1
// output: 0 5 6
use proconio::{fastout, input, marker::Usize1};
use std::{cmp::Reverse, collections::BinaryHeap};

#[fastout]
fn main() {
    input! { n: usize, m: usize, edges: [(Usize1, Usize1, u64); m] }
    let mut next = vec![vec![]; n];
    for (from, to, cost) in edges {
        next[from].push((to, cost));
    }
    let (mut best, mut heap) = (vec![u64::MAX; n], BinaryHeap::from([Reverse((0, 0))]));
    while let Some(Reverse((cost, at))) = heap.pop() {
        if cost < best[at] {
            best[at] = cost;
            heap.extend(next[at].iter().map(|&(to, more)| Reverse((cost + more, to))));
        }
    }
    for cost in best {
        println!("{cost}");
    }
}
