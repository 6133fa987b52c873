mod audit;

use super::mark::{self, Hints, Reach};
use super::{LINTS, advice, index, remove};
use crate::merge::{Joined, Linted, PerUnit, Unit};
use crate::rustc;
use crate::text::source::{Edit, Source};
use crate::text::tokens::words;
use cargo_metadata::Edition;
use judge::process::Scratch;

/// A solution with the library `lib`, as one text.
struct Program(Source);

impl Program {
    const OPENING: &str = "\nmod lib {\n";

    fn new(solution: &str, library: &str) -> Program {
        Program(format!("{solution}{}{library}\n}}", Program::OPENING).as_str().into())
    }

    fn joined(&self) -> Joined {
        let end = self.0.text.find(Program::OPENING).unwrap();
        let mut places = PerUnit::new(0..end);
        places.push(end + Program::OPENING.len()..self.0.text.len() - 1);
        Joined { source: self.0.clone(), places }
    }

    fn library(&self) -> Source {
        self.0.text[self.joined().places[Unit::Library(0)].clone()].into()
    }

    fn reach() -> Reach {
        let library = Unit::Library(0);
        Reach { solution: vec![Unit::Solution, library], libraries: vec![vec![library]] }
    }

    fn lint(&self, lints: &[&str]) -> Linted {
        let scratch = Scratch::new().unwrap();
        let mut rustc = rustc::command(None, &self.0.text, scratch.path()).unwrap();
        rustc::Setup::default().apply(rustc.arg("--emit=metadata"), Edition::E2021, lints);
        Linted { joined: self.joined(), diagnostics: rustc::diagnostics(rustc).unwrap() }
    }

    fn changed(&self, changes: Vec<Edit>) -> Program {
        Program(self.0.edited(changes))
    }

    fn cut(&self) -> Program {
        let index = index::build(&self.joined()).unwrap();
        let marks = mark::mark(&index, &Program::reach(), &Hints::default());
        self.changed(remove::changes(&self.0, &index, &marks).unwrap())
    }
}

/// Asserts that shaking `library` leaves every word that starts with `kept` or `Kept`, and none
/// that starts with `cut` or `Cut`.
#[track_caller]
fn assert_shakes(solution: &str, library: &str) {
    let source = Program::new(solution, library).cut().library();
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
fn the_example_at_the_top_of_the_folder_is_cut_as_it_says() {
    let comment = include_str!("../mod.rs").replace("//!", "");
    let example = comment.split("```").nth(1).unwrap().strip_prefix("text").unwrap();
    let (solution, library) = example.trim_end().split_once("mod lib {").unwrap();
    let left = |program: &Program| {
        let words = words(program.library().tokens().unwrap());
        let mut names = vec!["new", "top", "len", "clear", "drop", "queue", "Queue"];
        names.retain(|name| words.contains(*name));
        names
    };
    let first = Program::new(solution, library.strip_suffix('}').unwrap()).cut();
    assert_eq!(left(&first), ["new", "top", "len", "drop"]);
    let second = first.changed(advice(&first.lint(LINTS)).unwrap());
    assert_eq!(left(&second), ["new", "top", "drop"]);
}

#[test]
fn write_calls_the_method_write_fmt() {
    for call in ["write!", "std::writeln!"] {
        assert_shakes(
            &format!("fn main() {{ {call}(lib::Out, \"a\"); }}"),
            "pub struct Out; impl Out { pub fn write_fmt(&self) { kept() } pub fn cut(&self) {} } fn kept() {}",
        );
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
fn a_function_stays_for_an_impl_that_a_macro_writes_in_it() {
    assert_shakes(
        "fn main() { lib::Guard; }",
        "pub struct Guard;
         macro_rules! write { ($t:ty $(, $first:item)*) => { $($first)* impl Drop for $t {} } }
         macro_rules! call { ($other:ident) => { $other!(Guard); } }
         macro_rules! local { ($t:ident) => { struct $t; impl Drop for $t {} } }
         use write as renamed;
         fn kept_directly() { write!(Guard); } fn kept_by_import() { renamed!(Guard); }
         fn kept_by_argument() { call!(write); } fn cut_with_its_type() { local!(Own); }",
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

#[test]
fn a_path_through_an_extern_crate_is_foreign() {
    assert_shakes(
        "extern crate alloc; fn main() { lib::f() }",
        "use kept::alloc; mod kept { pub use crate::alloc::alloc::alloc; } fn cut() {} pub fn f() { alloc(); }",
    );
}

#[test]
fn a_variable_is_no_module_and_hides_a_function() {
    assert_shakes(
        "use lib::*; fn main() { let cut_function = 1; print!(\"{}\", cut_function + cut_module); kept() }",
        "pub fn kept() {} pub fn cut_function() {} pub mod cut_module {}",
    );
}

#[test]
fn a_call_that_cannot_be_expanded_keeps_its_whole_library() {
    let library =
        "macro_rules! endless { () => { endless!(); } } endless!(); pub fn f() {} fn other() {}";
    let uncut = Program::new("fn main() { lib::f() }", library);
    assert_eq!(uncut.cut().0.text, uncut.0.text);
}

/// Following each way through the globs would take 40! steps.
#[test]
fn modules_that_all_glob_each_other_are_cut() {
    let globs = String::from_iter((0..40).map(|other| format!("pub use super::m{other}::*;")));
    let modules = (0..40).map(|own| format!("pub mod m{own} {{ {globs} pub fn cut{own}() {{}} }}"));
    let library = String::from_iter(modules).replace("cut39", "kept");
    assert_shakes("fn main() { lib::m0::kept() }", &library);
}
