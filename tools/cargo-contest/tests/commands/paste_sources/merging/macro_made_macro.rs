// judge: codeforces
// lib: macro_rules! define { ($name:ident, $op:tt) => { #[macro_export] macro_rules! $name { ($a:expr, $b:expr) => { if $b $op $a { $a = $b } }; } }; } define!(chmin, <); define!(chmax, >);
// output: 7
use cplib::chmin;

fn main() {
    let n = 7;
    let mut best = 9;
    chmin!(best, n);
    println!("{best}");
}
