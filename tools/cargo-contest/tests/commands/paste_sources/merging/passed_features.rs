// judge: codeforces
// crate: macro_rules! pick { ($name:ident, $when:meta) => { #[cfg($when)] pub const $name: u8 = 1; #[cfg(not($when))] pub const $name: u8 = 0; }; }
// crate: pick!(BARE, feature = "big"); pick!(NESTED, any(windows, not(feature = "big"))); pick!(OFF, feature = "small");
// crate: macro_rules! both { ($more:meta) => { cfg!(all(feature = "big", $more)) }; } pub const BOTH: bool = both!(all());
// crate: pub fn text() -> String { format!("{feature}", feature = "big") }
// crate: macro_rules! one_attribute { (#[$only:meta] $item:item) => { #[$only] $item }; } one_attribute! { #[cfg(feature = "big")] pub const KEPT: u8 = 7; }
// crate: macro_rules! limit { ($n:expr, $when:meta) => { #[$when] pub const LIMIT: u32 = $n; }; } limit!(1000, cfg(feature = "big")); limit!(10, cfg(not(feature = "big")));
// output: 1 0 0 true big 7 1000
fn main() {
    println!("{} {} {} {} {} {}", helper::BARE, helper::NESTED, helper::OFF, helper::BOTH, helper::text(), helper::KEPT);
    println!("{}", helper::LIMIT);
}
