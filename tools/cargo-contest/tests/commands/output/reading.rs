//! The lib's reader on bad input, and beside the reader of `cplib::run`.

use super::builds::{HEAD, cargo_build};
use crate::scratch::Scratch;
use pretty_assertions::assert_eq;

#[test]
fn a_byte_that_is_not_utf8_matters_only_in_a_token_that_is_read() {
    let source = r#"fn main() { input! { word: String, n: i32 } println!("{word} {n}"); }"#;
    let scratch = Scratch::new();
    let build = cargo_build(&scratch, "output_latin", &format!("{HEAD}{source}"));
    assert_eq!(build.run(b"\xef\xbb\xbfa 7 \xf1\n\xff").expect(0, &[]).stdout, "a 7\n");
    let long = [&b"a\xf1"[..], &[b'o'; 100_000], b" 7"].concat();
    let run = build.run(long);
    assert!(run.stderr.len() < 80, "{}", run.stderr);
    run.expect_refusal(1, &["stdin is not UTF-8 at `a\u{fffd}o"]);
    build.run("a 7x").expect(101, &["expected i32, found `7x`"]);
}

#[test]
fn the_macros_reader_stops_once_run_has_read_ahead() {
    let source = r#"
        fn main() {
            cplib::run(|input, output| {
                output.line(read_value!(u8));
                match input.read()? {
                    1 => output.line(read_value!(u8)),
                    2 => output.line(cplib::is_stdin_empty() as u8),
                    3 => output.line(cplib::read_line().unwrap()),
                    _ => output.line(input.read::<u8>()?),
                }
                Ok(())
            });
        }"#;
    let scratch = Scratch::new();
    let build = cargo_build(&scratch, "output_taken", &format!("{HEAD}{source}"));
    assert_eq!(build.run("5 0 9\n").expect(0, &[]).stdout, "5\n9\n");
    for way in 1..=3 {
        let run = build.run(format!("5 {way} 9\n")).expect(1, &["`cplib::run` has taken stdin"]);
        assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), ("5\n", 1));
    }
}
