// judge: atcoder
// lib: mod first { macro_rules! which { () => { "private" }; } pub fn early() -> &'static str { which!() }
// lib:     #[macro_export] macro_rules! which { () => { "exported" }; } pub fn late() -> &'static str { which!() } }
// lib: pub use first::{early, late};
// lib: mod hidden { mod deeper { #[macro_export] macro_rules! format { ($($any:tt)*) => { String::from("lib") }; } } }
// lib: pub mod plain { pub fn text() -> String { format!("std") } pub fn through() -> Vec<u8> { crate::list!() } }
// lib: #[macro_export] macro_rules! list { () => { vec![1] }; }
// lib: mod tools { macro_rules! pick { () => { "tool" }; } pub(crate) use pick; }
// lib: pub mod user { use crate::tools::pick; pub fn picked() -> &'static str { pick!() } }
// lib: pub fn holder() { #[macro_export] macro_rules! from_function { () => { "inside" }; } }
// output: private exported exported lib std [1] [9] tool mine mine inside
macro_rules! vec { ($($any:tt)*) => { Vec::from([9]) }; }
macro_rules! format { () => { "mine" }; }
macro_rules! pick { () => { "mine" }; }

fn main() {
    print!("{} {} {} {} ", cplib::early(), cplib::late(), cplib::which!(), cplib::format!());
    print!("{} {:?} {:?} ", cplib::plain::text(), cplib::plain::through(), cplib::list!());
    println!("{} {} {} {}", cplib::user::picked(), pick!(), format!(), cplib::from_function!());
}
