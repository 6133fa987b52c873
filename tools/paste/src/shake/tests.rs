use super::{Unit, shake};
use crate::text::tokens::words;

/// Asserts that shaking `library` leaves every word that starts with `kept` or `Kept`, and none
/// that starts with `cut` or `Cut`.
fn assert_shakes(solution: &str, library: &str) {
    let shaken = shake(
        &solution.into(),
        &[Unit { module: "lib", source: &library.into(), reach: &[].into() }],
    )
    .unwrap();
    let source = shaken.libraries[0].clone().unwrap();
    source.parse().unwrap();
    let left = words(source.tokens().unwrap());
    let all = words(library.parse().unwrap());
    assert!(all.iter().any(|word| word.to_lowercase().starts_with("cut")));
    for word in all {
        for (start, stays) in [("kept", true), ("cut", false)] {
            if word.to_lowercase().starts_with(start) {
                assert_eq!(left.contains(&word), stays, "{word} in\n{}", source.text);
            }
        }
    }
}

#[test]
fn paths_lead_through_imports_and_globs() {
    assert_shakes(
        "use lib::{self as l, renamed}; fn main() { l::kept_by_glob(); }",
        "pub use self::a::{kept as renamed, cut_export}; pub use self::b::*; pub use self::cut_module::*;
         mod a { pub fn kept() {} pub fn cut_export() {} }
         mod b { pub fn kept_by_glob() { use super::c::*; kept_locally(); } }
         mod c { pub fn kept_locally() {} pub fn cut_beside() {} }
         mod cut_module { pub fn other() {} }",
    );
}

#[test]
fn drop_and_overrides_stay_with_their_type() {
    assert_shakes(
        "use lib::*; fn main() { Kept.kept_call(); }",
        "pub struct Kept; struct Cut;
         impl Drop for Kept { fn drop(&mut self) { kept_by_drop() } }
         impl Drop for Cut { fn drop(&mut self) { cut_by_drop() } }
         impl Iterator for Alias { fn nth() { kept_by_override() } }
         type Alias = Kept;
         pub trait Calls { fn kept_call(&self) {} fn cut_call(&self); }
         impl Calls for Kept { fn kept_call(&self) { kept_by_own_override() } fn cut_call(&self) {} }
         fn kept_by_drop() {} fn cut_by_drop() {} fn kept_by_override() {} fn kept_by_own_override() {}",
    );
}

#[test]
fn names_in_format_strings_stay() {
    assert_shakes(
        "fn main() { lib::show() }",
        r#"const KEPT: u8 = 1; const KEPT_WIDTH: usize = 2; const CUT: u8 = 3;
           pub fn show() { println!("CUT {KEPT:0KEPT_WIDTH$}") }"#,
    );
}

#[test]
fn macro_calls_stay_for_what_they_define_or_implement() {
    assert_shakes(
        "fn main() { lib::Kept::default(); }",
        "macro_rules! define { ($name:ident) => { pub struct $name; } }
         macro_rules! implement { ($t:ty, $f:ident) => { impl Default for $t { fn default() { $f() } } } }
         define!(Kept); define!(Cut); implement!(Kept, kept_maker); implement!(Cut, cut_maker);
         fn kept_maker() {} fn cut_maker() {} macro_rules! cut_macro { () => {} }",
    );
}

#[test]
fn imports_that_may_be_traits_stay_beside_live_code() {
    assert_shakes(
        "fn main() { lib::f() }",
        "use std::fmt::{KeptWrite, cut_function}; use std::kept_prelude::*; pub fn f() {}
         mod unused { use std::CutWrite; }",
    );
}
