// judge: codeforces
// crate: macro_rules! has { ($name:literal) => { cfg!(feature = $name) }; }
// crate: pub fn is_big() -> bool { has!("big") }
// refusal: lib.rs:2: cannot paste `has!` of `helper`
fn main() {
    println!("{}", helper::is_big());
}
