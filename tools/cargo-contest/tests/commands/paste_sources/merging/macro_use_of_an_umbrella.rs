// judge: codeforces
// crate: #[macro_export] macro_rules! far { () => { 1 }; } pub struct Far;
// lib: mod again { pub use helper::{far as near, Far}; } pub use again::Far; pub use helper::far;
// lib: #[macro_export] macro_rules! outer { () => { inner!() + 1 }; } #[macro_export] macro_rules! inner { () => { 2 }; }
// output: 4
#[macro_use]
extern crate cplib;

mod deep {
    pub fn sum(_: cplib::Far) -> u8 { far!() + outer!() }
}

fn main() {
    println!("{}", deep::sum(cplib::Far));
}
