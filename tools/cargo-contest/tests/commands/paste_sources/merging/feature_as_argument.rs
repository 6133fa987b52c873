// judge: codeforces
// crate: macro_rules! limit { ($n:expr, $when:meta) => { #[$when] pub const LIMIT: u32 = $n; }; } limit!(1000, cfg(feature = "big")); limit!(10, cfg(not(feature = "big")));
// input: 0
// output: 1000
fn main() {
    println!("{}", helper::LIMIT);
}
