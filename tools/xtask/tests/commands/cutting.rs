//! Cutting a paste down leaves the same program.

use crate::paste_sources::{PRINT_EXTRA, assert_pastes, with_module};
use crate::scratch::Scratch;

#[test]
fn cutting_keeps_drop_overrides_and_names_in_format_strings() {
    let scratch = with_module(
        r#"const NAME: &str = "bye";
           struct Guard;
           impl Drop for Guard { fn drop(&mut self) { print!("{NAME} "); } }
           impl Iterator for Guard { type Item = u8; fn next(&mut self) -> Option<u8> { None } fn nth(&mut self, _: usize) -> Option<u8> { Some(9) } }
           pub fn text() -> u8 { Guard.skip(1).next().unwrap_or(0) }"#,
    );
    assert_pastes(&scratch, PRINT_EXTRA, "bye 9\n");
}

#[test]
fn macro_rules_that_only_the_judge_will_use_stay() {
    let source = r#"
        fn main() {
            proconio::input! { n: u8 }
            #[cfg(ONLINE_JUDGE)]
            proconio::input! { mut more: [(u8, u8); 1] }
            println!("{n}");
        }"#;
    let scratch = Scratch::new();
    assert_pastes(&scratch, source, "3\n");
    scratch.write("judges.toml", "[mine]\nrustc_flags = ['--cfg', 'ONLINE_JUDGE']");
    scratch.run(&["paste", "a", "--judge", "mine"]).expect(0, &["1 of 1 samples passed"]);
}
