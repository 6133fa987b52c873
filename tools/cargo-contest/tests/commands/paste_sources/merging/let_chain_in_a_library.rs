// judge: codeforces
// crate: pub fn f(a: Option<u8>) -> u8 { if let Some(n) = a && n > 0 { n } else { 0 } }
// output: 1
// warning: the solution could not be checked for what that edition changes
// warning: submit this as Rust edition 2024
fn main() { println!("{}", helper::f(Some(1))); }
