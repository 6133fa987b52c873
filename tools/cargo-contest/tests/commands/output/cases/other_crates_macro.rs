// crate: #[macro_export] macro_rules! no { () => { println!("-1") }; } #[macro_export] macro_rules! number { () => {{ input! { x: i64 } x }}; }
// input: 4 1 -1 2 -1
// output: 1\n-1\n2\n-1
fn main() {
    input! { cases: usize }
    for _ in 0..cases {
        let x = helper::number!();
        if x < 0 { helper::no!() } else { println!("{x}") }
    }
}
