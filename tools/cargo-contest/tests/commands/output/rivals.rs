//! The lib's macros beside other ways to read and print.

use super::builds::HEAD;
use crate::scratch::{Run, Scratch, template};

const PAST_THE_BUFFER: &str = "goes past the lib's buffer";
const SECOND_READER: &str = "second reader";

#[test]
fn paste_names_the_line_that_goes_past_the_lib() {
    let scratch = Scratch::new();
    let (reads, both) = ("input! { _n: u8 }", "input! { n: u8 } println!(\"{n}\");");
    for (start, line, warning) in [
        (both, "writeln!(stdout(), \"a\").unwrap();", Some(PAST_THE_BUFFER)),
        (both, "std::println!();", Some(PAST_THE_BUFFER)),
        (both, "stdin().lines().next();", Some(SECOND_READER)),
        (both, "proconio::is_stdin_empty();", Some(SECOND_READER)),
        (both, "stdout().flush().unwrap(); write!(Vec::new(), \"a\").unwrap();", None),
        (both, "let mut out = stdout(); out.flush().unwrap(); cplib::is_stdin_empty();", None),
        (reads, "writeln!(stdout().lock(), \"a\").unwrap();", None),
        ("println!();", "stdin().lines().next(); writeln!(stdout()).unwrap();", None),
    ] {
        let source = format!("{HEAD}use std::io::*;\nfn main() {{ {start}\n{line} }}");
        scratch.write("src/bin/a.rs", source);
        let said = scratch.run(&["paste", "a", "--no-check"]).expect(0, &[]).stderr;
        match warning {
            Some(text) => {
                assert!(said.contains("a.rs:5: ") && said.contains(text), "{line}: {said}")
            }
            None => assert!(!said.contains("warning"), "{line}: {said}"),
        }
    }
}

#[test]
fn a_name_that_the_solution_takes_for_itself_means_the_same_in_the_paste() {
    let scratch = Scratch::new();
    for (name, rest, output) in [
        (
            "output_import",
            "use proconio::input;
            fn main() { input! { n: u8 } println!(\"{n} {}\", proconio::is_stdin_empty()); }",
            "1 false",
        ),
        (
            "output_block",
            "fn own() { macro_rules! input { () => { 7 } } println!(\"{}\", input!()); }
            fn main() { input! { n: u8 } own(); println!(\"{n}\"); }",
            "7 1",
        ),
        (
            "output_fastout",
            "#[proconio::fastout] fn main() { input! { n: u8 } println!(\"{n}\"); }",
            "1",
        ),
    ] {
        scratch.problem(name, &format!("{HEAD}{rest}"), "1 2", output);
        Run::of(&mut scratch.command("cargo", &["check", "--bin", name])).expect(0, &[]);
        let said = scratch.run(&["paste", name]).expect(0, &["1 of 1 samples"]).stderr;
        assert!(!said.contains("warning"), "{said}");
    }
}

#[test]
fn input_must_name_its_source_in_the_lib_template() {
    let scratch = Scratch::new();
    let template = template("lib.rs");
    let with =
        |line: &str| template.replace("Ok(())", &format!("{line} println!(\"{{x}}\"); Ok(())"));
    scratch.problem("output_from", &with("input! { from &mut *input, x: u8 }"), "2 3 4 5", "7 5");
    scratch.run(&["paste", "output_from"]).expect(0, &["1 of 1 samples"]);
    scratch.write("src/bin/output_from.rs", with("input! { x: u8 }"));
    Run::of(&mut scratch.command("cargo", &["check"])).expect(101, &["start `input!` with `from"]);
}

/// The changelog gives this step.
#[test]
fn a_glob_import_of_the_lib_needs_one_more_line() {
    let scratch = Scratch::new();
    let source = "use cplib::*;
        use std::{dbg, print, println};
        mod nested { use super::*; pub fn show() { println!(\"{}\", Error::new(7)); } }
        fn main() { nested::show(); println!(\"8\"); }";
    scratch.problem("output_glob", source, "", "7 8");
    Run::of(&mut scratch.command("cargo", &["check"])).expect(0, &[]);
    scratch.run(&["paste", "output_glob"]).expect(0, &["1 of 1 samples"]);
}
