// judge: codeforces
// crate: pub use {either, rustc_hash};
// output: true
fn main() {
    println!("{}", helper::either::Either::<u8, u8>::Left(1).is_left());
}
