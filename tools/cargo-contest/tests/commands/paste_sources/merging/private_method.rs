// judge: codeforces
// lib: pub struct Row(pub Vec<u8>); impl Row { pub(in crate) fn len(&self) -> usize { 50 } pub fn room(&self) -> usize { self.len() } } impl std::ops::Deref for Row { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
// output: 7
fn main() {
    let n = 7;
    println!("{}", cplib::Row(vec![0; n]).len());
}
