// input: 3 1 1 3
// output: Yes
use petgraph::unionfind::UnionFind;
use proconio::{input, marker::Usize1};

fn main() {
    input! { n: usize, m: usize, edges: [(Usize1, Usize1); m] }
    let mut groups = UnionFind::new(n);
    for (a, b) in edges {
        groups.union(a, b);
    }
    println!("{}", if groups.equiv(0, n - 1) { "Yes" } else { "No" });
}
