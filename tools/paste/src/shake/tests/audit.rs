//! The audit, under cuts that are wrong on purpose.

use super::Program;
use crate::shake::{LINTS, audit, index};

/// What the audit says of a cut that takes `lost` out of `library`.
fn verdict(solution: &str, library: &str, lost: &str) -> Option<String> {
    assert!(library.contains(lost));
    let cut = Program::new(solution, &library.replace(lost, ""));
    let linted = cut.lint(LINTS);
    assert!(linted.first_error().is_none(), "the wrong cut must compile");
    let uncut = Program::new(solution, library);
    let lint = |marks: &[_], lints: &[&str]| Ok(uncut.changed(marks.to_vec()).lint(lints));
    let [before, after] = [&uncut, &cut].map(|program| index::build(&program.joined()).unwrap());
    audit::find_difference(&before, &after, &Program::reach(), &linted.diagnostics, lint).unwrap()
}

#[test]
fn a_pattern_that_has_become_a_variable_is_caught() {
    let solution = "use lib::*; fn main() { match 2 { WALL => print!(\"wall\"), _ => {} } }";
    let library = "pub use maze::*; mod maze { pub const WALL: u8 = 1; }";
    for lost in ["pub use maze::*;", "pub const WALL: u8 = 1;"] {
        let fault = verdict(solution, library, lost).unwrap();
        assert_eq!(fault, "the pattern `WALL` has become a variable");
    }
}

#[test]
fn a_call_that_falls_through_to_another_of_its_name_is_caught() {
    let solution =
        "use lib::*; fn main() { print!(\"{}\", Own.count() + Own.made() + size_of_val(&0)) }";
    let library = "pub struct Own;
        macro_rules! make { () => { pub fn made(&self) -> usize { 1 } } }
        impl Own { pub fn count(&self) -> usize { 1 } make!(); }
        pub trait All { fn count(&self) -> usize { 2 } fn made(&self) -> usize { 2 } } impl<T> All for T {}
        pub fn size_of_val(_: &u8) -> usize { 3 }";
    for (lost, name) in [
        ("pub fn count(&self) -> usize { 1 }", "lib::Own::count"),
        ("pub fn made(&self) -> usize { 1 }", "lib::Own::made"),
        ("pub fn size_of_val(_: &u8) -> usize { 3 }", "lib::size_of_val"),
    ] {
        let fault = verdict(solution, library, lost).unwrap();
        assert_eq!(fault, format!("`{name}` is used, but was cut"));
    }
}

#[test]
fn a_lost_destructor_or_override_is_caught() {
    let library = "pub struct Own; impl Drop for Own { fn drop(&mut self) {} }
        impl PartialEq for Own { fn eq(&self, _: &Own) -> bool { true } fn ne(&self, _: &Own) -> bool { true } }";
    for (lost, name) in [
        ("impl Drop for Own { fn drop(&mut self) {} }", "`Drop` for `Own`"),
        ("fn ne(&self, _: &Own) -> bool { true }", "`PartialEq` for `Own`"),
    ] {
        let fault = verdict("fn main() { let _ = lib::Own != lib::Own; }", library, lost);
        assert!(fault.unwrap().contains(name));
    }
}

#[test]
fn a_suspicion_that_rustc_does_not_confirm_is_no_fault() {
    let solution = "fn main() { let N = lib::Own; print!(\"{}\", [N].len()) }";
    let lost = "pub const N: u8 = 1; impl Own { pub fn len(&self) -> usize { 0 } fn other(&self) { self.len(); } }";
    assert_eq!(verdict(solution, &format!("pub struct Own; {lost}"), lost), None);
}
