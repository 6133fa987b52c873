// judge: codeforces
// crate: #[macro_export] macro_rules! is_big { () => { cfg!(feature = "big") }; }
// crate: pub fn own() -> bool { is_big!() }
// refusal: lib.rs:2: cannot paste `is_big!` of `helper`
fn main() {
    println!("{} {}", helper::is_big!(), helper::own());
}
