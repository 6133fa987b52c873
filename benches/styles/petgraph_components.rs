// input: 2 0 1 1 0
// output: 1
use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use proconio::input;

fn main() {
    input! { m: usize, edges: [(u32, u32); m] }
    println!("{}", kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)).len());
}
