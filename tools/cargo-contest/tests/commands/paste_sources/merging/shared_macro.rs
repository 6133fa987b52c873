// judge: codeforces
// lib: pub const MOD: u64 = 7;
// lib: #[macro_export] macro_rules! reduce { ($e:expr) => { $e % crate::MOD }; }
// lib: #[macro_export] macro_rules! twice { ($e:expr) => { 2 * $crate::reduce!($e) }; }
// lib: pub mod deep { pub fn own() -> u64 { twice!(10) } }
// lib: pub mod row { pub struct Row; helper::private_len!(Row); pub fn own() -> u8 { Row.len() } }
// lib: #[macro_export] macro_rules! by_name { () => { cplib::MOD + itertools::max([1]).unwrap() }; }
// crate: #[macro_export] macro_rules! private_len { ($t:ty) => { impl $t { pub(crate) fn len(&self) -> u8 { crate::MOD as u8 } } }; }
// crate: #[macro_export] macro_rules! least { () => { itertools::min([4]).unwrap() }; }
// output: 6 2 2 7 0 8 4
const MOD: u64 = 4;

trait Len {
    fn len(&self) -> u8 { 0 }
}
impl Len for cplib::row::Row {}

mod inner {
    pub fn reduced() -> u64 { cplib::reduce!(10) }
    pub fn named() -> u64 { cplib::by_name!() }
}

fn main() {
    print!("{} {} {} ", cplib::deep::own(), cplib::reduce!(10), inner::reduced());
    println!("{} {} {} {}", cplib::row::own(), cplib::row::Row.len(), inner::named(), helper::least!());
}
