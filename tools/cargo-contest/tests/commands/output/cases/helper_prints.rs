// input: 2\n5\n7
// output: Case #1: 10\nCase #2: 14
fn main() {
    input! { cases: usize }
    for case in 1..=cases {
        print!("Case #{case}: ");
        solve();
    }
}

fn solve() {
    input! { n: u64 }
    println!("{}", 2 * n);
}
