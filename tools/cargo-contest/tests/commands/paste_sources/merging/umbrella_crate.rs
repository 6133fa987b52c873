// judge: codeforces
// crate: pub use {either, rustc_hash};
// input: 0
// output: true
fn main() {
    println!("{}", helper::either::Either::<u8, u8>::Left(1).is_left());
}
