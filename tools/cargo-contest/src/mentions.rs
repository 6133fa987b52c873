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

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_start_of_a_path_counts() {
        let source = "use a::B; use ::c::D; use e as f; use {g::H, i::J}; extern crate k;
            // rand::random()
            fn main() { let regex = l::m::n(); let x: ::o::P = q::r!(); /* either::Left */ }";
        let is_named = |name| super::names_crate(source, name);
        assert!("a c e g i k l o q".split(' ').all(is_named));
        assert!(!"f m n rand regex either x".split(' ').any(is_named));
    }
}
