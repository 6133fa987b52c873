// judge: codeforces
// crate: extern crate core as base; macro_rules! again { ($($name:ident),*) => { $(pub use $name;)* }; } pub mod crates { again!(either); }
// crate: pub extern crate rustc_hash as hash; pub const TOP: u8 = 1;
// crate: macro_rules! top_of { ($start:ident) => { $start::TOP }; } pub mod inner { pub fn top() -> u8 { base::cmp::max(top_of!(crate), 0) } }
// lib: pub mod itertools { pub fn max(_: [u8; 1]) -> Option<u8> { None } }
// lib: pub mod user { use super::*; pub fn most() -> Option<u8> { itertools::max([1]) } }
// output: true 0 1 None None Some(1) Some(2)
use cplib::*;

#[allow(dead_code)]
const TOP: u8 = 9;

macro_rules! least { () => { helper::inner::top() + 1 }; }

mod other {
    use {itertools, std::convert::identity};
    pub fn most() -> Option<u8> { identity(itertools::max([1])) }
    pub fn local() -> Option<u8> { extern crate itertools as tools; tools::max([least!()]) }
}

fn main() {
    let (left, set) = (helper::crates::either::Either::<u8, u8>::Left(1), helper::hash::FxHashSet::<u8>::default());
    print!("{} {} {} ", left.is_left(), set.len(), helper::inner::top());
    println!("{:?} {:?} {:?} {:?}", itertools::max([1]), user::most(), other::most(), other::local());
}
