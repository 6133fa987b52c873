// crate: pub fn impossible() { println!("-1"); }
// input: 4 1 -1 2 -1
// output: 1\n-1\n2\n-1
fn main() {
    input! { cases: usize }
    for _ in 0..cases {
        input! { x: i64 }
        if x < 0 { helper::impossible() } else { println!("{x}") }
    }
}
