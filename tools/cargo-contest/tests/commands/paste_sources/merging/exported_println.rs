// judge: codeforces
// lib: pub mod quiet { #[macro_export] macro_rules! println { ($($word:tt)*) => {}; } } pub mod say { pub fn give_up() { println!("-1"); } }
// input: 7
// output: -1
fn main() {
    cplib::say::give_up();
}
