// judge: codeforces
// crate: #[macro_export] macro_rules! constant { ($name:ident = $value:expr) => { #[macro_export] macro_rules! $name { () => { $value + crate::BASE }; } }; }
// crate: #[macro_export] macro_rules! when { ($condition:meta => $($item:item)*) => { $(#[cfg($condition)] $item)* }; }
// lib: mod a { mod b { macro_rules! all { ($($name:ident = $value:expr),*) => { $(helper::constant!($name = $value);)* }; } all!(one = 1, two = 2); pub fn one() {} } }
// lib: helper::when! { ONLINE_JUDGE => #[macro_export] macro_rules! place { () => { "anywhere" }; } }
// lib: helper::when! { not(ONLINE_JUDGE) => #[macro_export] macro_rules! place { () => { "anywhere" }; } }
// output: 11 12 13 anywhere
use cplib::{one, place};

const BASE: u8 = 10;
helper::constant!(three = 3);

fn main() {
    println!("{} {} {} {}", one!(), cplib::two!(), three!(), place!());
}
