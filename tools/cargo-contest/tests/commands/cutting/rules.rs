//! Each rule by which the cut keeps or drops a part of a library.

use crate::paste_sources::{expect_cut, package, paste};

/// Asserts that the paste has every word of `library` that starts with `kept` or `Kept`, and none
/// that starts with `cut` or `Cut`.
#[track_caller]
fn assert_shakes(solution: &str, library: &str) {
    let scratch = package(&[]);
    scratch.write("src/lib.rs", library);
    let text = expect_cut(paste(&scratch, "generic", solution, "")).stdout;
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let (_, libraries) = text.split_once("Made by").unwrap();
    let left = Vec::from_iter(libraries.split(is_separator));
    assert!(library.to_lowercase().contains("cut"));
    for word in library.split(is_separator) {
        for (start, stays) in [("kept", true), ("cut", false)] {
            if word.to_lowercase().starts_with(start) {
                assert_eq!(left.contains(&word), stays, "{word} in\n{text}");
            }
        }
    }
}

#[test]
fn write_calls_the_method_write_fmt() {
    for call in ["write!", "std::writeln!"] {
        assert_shakes(
            &format!("fn main() {{ {call}(cplib::Out, \"a\"); }}"),
            "pub struct Out; fn kept() {}
             impl Out { pub fn write_fmt(&self, _: std::fmt::Arguments) { kept() } pub fn cut(&self) {} }",
        );
    }
}

#[test]
fn paths_lead_through_imports_and_globs() {
    assert_shakes(
        "use cplib::{self as l, renamed}; fn main() { l::kept_by_glob(); renamed(); }",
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
        "use cplib::*; fn main() { Kept.kept_call(); Kept.last(); }",
        "pub struct Kept; struct Cut;
         impl Drop for Kept { fn drop(&mut self) { kept_by_drop() } }
         impl Drop for Cut { fn drop(&mut self) { cut_by_drop() } }
         impl Iterator for Alias {
             type Item = ();
             fn next(&mut self) -> Option<()> { None }
             fn nth(&mut self, _: usize) -> Option<()> { Some(kept_by_override()) }
         }
         type Alias = Kept;
         pub trait Calls { fn kept_call(&self) {} fn cut_call(&self); }
         impl Calls for Kept { fn kept_call(&self) { kept_by_own_override() } fn cut_call(&self) {} }
         fn kept_by_drop() {} fn cut_by_drop() {} fn kept_by_override() {} fn kept_by_own_override() {}",
    );
}

#[test]
fn a_function_stays_for_an_impl_that_a_macro_writes_in_it() {
    assert_shakes(
        "fn main() { (cplib::One, cplib::Two, cplib::Three); }",
        "pub struct One; pub struct Two; pub struct Three;
         macro_rules! guard { ($t:ty $(, $first:item)*) => { $($first)* impl Drop for $t { fn drop(&mut self) {} } } }
         macro_rules! call { ($other:ident) => { $other!(Three); } }
         macro_rules! local { ($t:ident) => { struct $t; impl Drop for $t { fn drop(&mut self) {} } } }
         use guard as renamed;
         fn kept_directly() { guard!(One); } fn kept_by_import() { renamed!(Two); }
         fn kept_by_argument() { call!(guard); } fn cut_with_its_type() { local!(Own); }",
    );
}

#[test]
fn names_in_format_strings_stay() {
    assert_shakes(
        "fn main() { cplib::show(); }",
        r#"const KEPT: u8 = 1; const KEPT_WIDTH: usize = 2; const CUT: u8 = 3;
           pub fn show() -> String { format!(" {KEPT:KEPT_WIDTH$}") }"#,
    );
}

#[test]
fn macro_calls_stay_for_what_they_define_or_implement() {
    assert_shakes(
        "fn main() { cplib::Kept::default(); }",
        "macro_rules! define { ($name:ident) => { pub struct $name; } }
         macro_rules! implement { ($t:ident, $f:ident) => { impl Default for $t { fn default() -> $t { $f(); $t } } } }
         define!(Kept); define!(Cut); implement!(Kept, kept_maker); implement!(Cut, cut_maker);
         fn kept_maker() {} fn cut_maker() {} macro_rules! cut_macro { () => {} }",
    );
}

#[test]
fn imports_that_may_be_traits_stay_beside_live_code() {
    assert_shakes(
        "fn main() { cplib::f() }",
        "use std::fmt::{Write as KeptWrite, format as cut_function}; use std::io::prelude::*;
         pub fn f() { String::new().write_char('a').unwrap(); Vec::new().flush().unwrap(); }
         mod unused { use std::io::Write as CutWrite; }",
    );
}

#[test]
fn a_path_through_an_extern_crate_is_foreign() {
    assert_shakes(
        "fn main() { cplib::f() }",
        "extern crate alloc; fn cut() {} pub fn f() { let _ = kept::alloc; }
         mod kept { pub use crate::alloc::alloc::alloc; }",
    );
}

#[test]
fn a_variable_is_no_module_and_hides_a_function() {
    assert_shakes(
        "use cplib::*; fn main() { let cut_function = 1; let cut_module = 2; format!(\"{}\", cut_function + cut_module); kept() }",
        "pub fn kept() {} pub fn cut_function() {} pub mod cut_module {}",
    );
}

/// Following each way through the globs would take 40! steps.
#[test]
fn modules_that_all_glob_each_other_are_cut() {
    let globs = String::from_iter((0..40).map(|other| format!("pub use super::m{other}::*;")));
    let modules = (0..40).map(|own| {
        let others = globs.replace(&format!("pub use super::m{own}::*;"), "");
        format!("pub mod m{own} {{ {others} pub fn cut{own}() {{}} }}")
    });
    assert_shakes(
        "fn main() { cplib::m0::kept() }",
        &String::from_iter(modules).replace("cut39", "kept"),
    );
}
