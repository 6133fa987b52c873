// judge: codeforces
// crate: pub fn show<I: Iterator<Item: std::fmt::Display>>(items: I) { let mut items = items; if let Some(first) = items.next() { println!("{first}"); } }
// output: 1
fn main() {
    helper::show([1].iter());
}
