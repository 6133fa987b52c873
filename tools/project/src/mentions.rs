//! Whether a source file may use a crate, going by its text.
//!
//! rustc cannot be asked, because it does not see code that a `cfg` leaves out here.

use regex_lite::Regex;

/// Whether `name` starts a path in `source`, as in `rand::random()`, `use rand as r` or
/// `extern crate rand`.
pub fn names_crate(source: &str, name: &str) -> bool {
    if !source.contains(name) {
        return false;
    }
    let comments = Regex::new(r"(?m)^\s*//.*|(?s)/\*.*?\*/").expect("the pattern is valid");
    let name = regex_lite::escape(name);
    let start = Regex::new(&format!(r"(^|[^\w:])(::)?{name}::|\b(use|crate)\s+(::)?{name}\b"));
    start.is_ok_and(|start| start.is_match(&comments.replace_all(source, "")))
}
