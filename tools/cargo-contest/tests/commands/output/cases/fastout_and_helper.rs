// input: 2 -1 5
// output: -1\n5
fn impossible() {
    println!("-1");
}

#[proconio::fastout]
fn main() {
    input! { cases: usize }
    for _ in 0..cases {
        input! { x: i64 }
        if x < 0 { impossible() } else { println!("{x}") }
    }
}
