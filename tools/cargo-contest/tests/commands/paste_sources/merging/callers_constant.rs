// judge: codeforces
// lib: pub const MOD: u64 = 1_000_000_007; #[macro_export] macro_rules! reduce { ($e:expr) => { $e % crate::MOD }; }
// output: 757402647
const MOD: u64 = 998_244_353;

fn main() {
    let n: u64 = 1_000_000;
    println!("{}", cplib::reduce!(n * n));
}
