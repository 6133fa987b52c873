// judge: codeforces
// crate: macro_rules! define { ($name:ident) => { mod made { #[macro_export] macro_rules! $name { () => { 1 }; } } }; } define!(one);
// refusal: a.rs:5: cannot paste `one!` of `helper`
fn main() {
    println!("{}", helper::one!());
}
