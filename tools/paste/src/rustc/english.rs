//! The facts that rustc and clippy give only in a sentence.
//!
//! A new compiler may reword a message, so no other file reads one. Each function here first checks
//! the diagnostic's code, which is stable. The tests ask the installed compiler, and so fail when
//! a wording changes.

use super::{is_error, is_from};
use cargo_metadata::diagnostic::Diagnostic;

/// A use of an item that is marked `#[deprecated(note = "…")]`.
#[derive(Debug, PartialEq)]
pub struct Deprecation<'a> {
    /// The item's whole path, such as `lib::Row::len`.
    pub path: &'a str,
    /// The last word of the path.
    pub name: &'a str,
    pub note: &'a str,
}

/// Reads "use of deprecated method `PATH`: NOTE".
pub fn deprecation(diagnostic: &Diagnostic) -> Option<Deprecation<'_>> {
    if !is_from(diagnostic, "deprecated") {
        return None;
    }
    let (_, from_path) = diagnostic.message.split_once('`')?;
    let (path, note) = from_path.split_once("`: ")?;
    let name = path.rsplit(':').next()?;
    Some(Deprecation { path, name, note })
}

/// Whether `diagnostic` says "variable `X` should have a snake case name". The same lint also
/// reports functions, fields and modules.
pub fn is_about_the_case_of_a_variable(diagnostic: &Diagnostic) -> bool {
    is_from(diagnostic, "non_snake_case") && diagnostic.message.starts_with("variable")
}

/// Reads `1.84.0` from "current MSRV … is `1.75.0` but this item is stable since `1.84.0`".
pub fn needed_version(diagnostic: &Diagnostic) -> Option<&str> {
    if !is_from(diagnostic, "clippy::incompatible_msrv") {
        return None;
    }
    diagnostic.message.rsplit('`').nth(1)
}

/// Whether `diagnostic` is the error "unknown lint: `LINT`". Only an old compiler makes it an error.
pub fn refuses_lint(diagnostic: &Diagnostic, lint: &str) -> bool {
    is_error(diagnostic)
        && is_from(diagnostic, "E0602")
        && diagnostic.message.ends_with(&format!("`{lint}`"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rustc;
    use judge::process::Scratch;

    fn said_by(compiler: Option<&str>, text: &str) -> Vec<Diagnostic> {
        let folder = Scratch::new().unwrap();
        let mut command = rustc::command(compiler.map(AsRef::as_ref), text, folder.path()).unwrap();
        command.args(["--emit=metadata", "--edition=2021"]);
        rustc::diagnostics(command).unwrap()
    }

    #[test]
    fn the_compilers_wording_is_understood() {
        let said = said_by(
            None,
            "struct Row; impl Row { #[deprecated(note = \"use `size`: it is new\")] fn len(&self) {} }
             fn Function() {}
             fn main() { let Variable = Row; Variable.len(); Function(); }",
        );
        let expected = Deprecation { path: "Row::len", name: "len", note: "use `size`: it is new" };
        assert_eq!(Vec::from_iter(said.iter().filter_map(deprecation)), [expected]);

        let on_case = said.iter().filter(|each| is_from(each, "non_snake_case"));
        let found = on_case.map(|each| {
            (rustc::highlighted_words(each).concat(), is_about_the_case_of_a_variable(each))
        });
        assert_eq!(Vec::from_iter(found), [("Function".into(), false), ("Variable".into(), true)]);
    }

    #[test]
    fn clippys_wording_is_understood() {
        let text = "#[clippy::msrv = \"1.75\"] fn main() { println!(\"{}\", 4u32.isqrt()); }";
        let said = said_by(Some("clippy-driver"), text);
        assert_eq!(Vec::from_iter(said.iter().filter_map(needed_version)), ["1.84.0"]);
    }
}
