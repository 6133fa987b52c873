// judge: codeforces
// lib: macro_rules! define { ($name:ident, $op:tt) => { #[macro_export] macro_rules! $name { ($a:expr, $b:expr) => { if $b $op $a { $a = $b } }; } }; } define!(chmin, <); define!(chmax, >);
// input: 7
// output: 7
use cplib::chmin;

fn main() {
    proconio::input! { n: u64 }
    let mut best = 9;
    chmin!(best, n);
    println!("{best}");
}
