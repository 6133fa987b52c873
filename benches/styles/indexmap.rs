// input: 3 b a b
// output: b
use indexmap::IndexSet;
use proconio::input;

fn main() {
    input! { n: usize, names: [String; n] }
    println!("{}", names.into_iter().collect::<IndexSet<_>>()[0]);
}
