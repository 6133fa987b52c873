// judge: codeforces
// crate: #[macro_export] macro_rules! top_of { ($start:ident) => { $start::TOP }; }
// crate: macro_rules! define { ($name:ident) => { #[macro_export] macro_rules! $name { () => { cfg!(feature = "big") }; } }; } define!(is_big);
// lib: pub const TOP: u8 = 1; pub fn top() -> u8 { helper::top_of!(crate) * a::b::top() }
// lib: mod a { pub mod b { pub fn top() -> u8 { helper::top_of!(crate) } } }
// lib: #[macro_export] macro_rules! callers_top { () => { crate::TOP }; }
// lib: macro_rules! call { ($callback:ident) => { $callback!() }; } pub fn called() -> u8 { call!(callers_top) }
// output: 1 1 2 false
const TOP: u8 = 2;

fn main() {
    println!("{} {} {} {}", cplib::top(), cplib::called(), cplib::callers_top!(), helper::is_big!());
}
