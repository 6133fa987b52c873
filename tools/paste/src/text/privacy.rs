//! Hiding a solution's `pub` from rustc's lints.
//!
//! rustc takes a `pub fn solve(input: &mut Input)` at the top of a file to be called from outside.
//! It then calls no public method of `Input` unused, and the paste would carry them all.

use super::source::Source;
use super::tokens::{Tokens, has_token};
use anyhow::Result;

/// The text of `solution` with blanks for the `pub` of each function and module at its top. Such an
/// item is visible in the whole file all the same, and every byte stays where it was.
///
/// Types stay public, because an impl in which one is the associated type may need that.
pub fn without_pub_at_the_top(solution: &Source) -> Result<String> {
    let mut text = solution.text.clone();
    let is_pub_use =
        |tokens: &Tokens, at| tokens.is_word(at, "pub") && tokens.is_word(at + 1, "use");
    // A `pub use` of a private item does not compile.
    if has_token(solution.tokens()?, is_pub_use) {
        return Ok(text);
    }
    let top = Tokens::new(solution.tokens()?);
    for at in top.indices() {
        if top.is_word(at, "pub") && top.is_any_word(at + 1, &["fn", "mod"]) {
            text.replace_range(top.range(at), "   ");
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_can_be_private_loses_its_pub() {
        let hidden = |text: &str| without_pub_at_the_top(&text.into()).unwrap();
        assert_eq!(
            hidden("pub fn é() {} pub mod m { pub fn f() {} } pub struct S; pub(crate) fn g() {}"),
            "    fn é() {}     mod m { pub fn f() {} } pub struct S; pub(crate) fn g() {}"
        );
        let exported = "pub fn f() {} mod m { pub use crate::f; }";
        assert_eq!(hidden(exported), exported);
    }
}
