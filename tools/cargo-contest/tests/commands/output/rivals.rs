//! The lib's macros beside other ways to read and print.

use super::builds::HEAD;
use crate::scratch::{Run, Scratch, template};

const WRITES: &str = "writes to stdout by itself, so the paste prints at once";
const READS: &str = "reads stdin by itself, so the paste prints at once";
const UNKNOWN: &str = "may use stdin or stdout by itself";

/// What the paste of `source` answers to the lib's question, and what the command says.
fn answer(scratch: &Scratch, source: &str, flags: &[&str]) -> (String, String) {
    scratch.write("src/bin/a.rs", source);
    let run = scratch.run(&[&["paste", "a", "--no-check"], flags].concat()).expect(0, &[]);
    let (_, rest) = run.stdout.split_once("fn may_hold_output() -> bool { ").expect(source);
    (rest.split(' ').next().unwrap().to_owned(), run.stderr)
}

#[test]
fn a_paste_holds_output_only_if_nothing_else_uses_the_streams() {
    let scratch = Scratch::new();
    scratch.append("src/lib.rs", "pub mod mine { pub fn show() { println!(\"a\") } }");
    for (line, warning) in [
        ("writeln!(stdout(), \"a\").unwrap();", Some(WRITES)),
        ("std::println!();", Some(WRITES)),
        ("use std::println as say; say!();", Some(WRITES)),
        ("let open = stdout; open().write_all(b\"a\").unwrap();", Some(WRITES)),
        ("stdin().lines().next();", Some(READS)),
        ("std::fs::write(\"/dev/stdout\", \"a\").unwrap();", Some(UNKNOWN)),
        ("extern \"C\" { fn putchar(_: i32); } unsafe { putchar(97) }", Some(UNKNOWN)),
        ("use std::process::Command; Command::new(\"a\").status().ok();", Some(UNKNOWN)),
        ("stdout().flush().unwrap(); stdout().lock().flush().unwrap(); eprintln!();", None),
        ("cplib::is_stdin_empty(); cplib::read_line(); cplib::mine::show();", None),
        ("mod inner { pub fn print() { print!(\"a\") } } inner::print();", None),
        ("macro_rules! each { ($say:ident) => { $say!(); println!() } } each!(println);", None),
        ("std::thread::Builder::new().spawn(|| println!()).unwrap().join().unwrap();", None),
        ("std::process::exit(0);", None),
    ] {
        let source = format!(
            "{HEAD}use std::io::*;\nfn main() {{ input! {{ n: u8 }} println!(\"{{n}}\");\n{line} }}"
        );
        let (answer, said) = answer(&scratch, &source, &["--judge=codeforces"]);
        assert_eq!(answer, warning.is_none().to_string(), "{line}: {said}");
        match warning {
            Some(text) => {
                assert!(said.contains("a.rs:5: ") && said.contains(text), "{line}: {said}")
            }
            None => assert!(!said.contains("warning"), "{line}: {said}"),
        }
    }
    let imported = "use cplib::println;\nmod inner { pub fn show() { println!() } }\nfn main() { println!(); inner::show() }";
    assert_eq!(answer(&scratch, imported, &[]).0, "false");

    let both = format!("{HEAD}{}", include_str!("cases/exit_in_quiet_thread.rs"));
    for (site, is_warned) in [("--judge=codeforces", true), ("--judge=kattis", false)] {
        let (answer, said) = answer(&scratch, &both, &[site]);
        assert_eq!(
            (answer.as_str(), said.contains("a.rs:7: this exits")),
            ("!cfg!(windows)", is_warned)
        );
    }
}

#[test]
fn ac_library_stays_on_the_fast_way_and_fastout_stays_in_force() {
    let scratch = Scratch::new();
    scratch.add_crates(&["ac-library-rs"]);
    let source = format!(
        "{HEAD}fn main() {{ input! {{ n: usize }} println!(\"{{}}\", ac_library::Dsu::new(n).size(0)); }}"
    );
    for flags in [&["--judge=codeforces"][..], &["--judge=atcoder", "--use-crates"]] {
        assert_eq!(answer(&scratch, &source, flags).0, "true");
    }
    let source = format!("{HEAD}{}", include_str!("cases/fastout_and_helper.rs"));
    let (answer, said) = answer(&scratch, &source, &["--judge=atcoder", "--use-crates"]);
    assert!(answer == "false" && said.contains(WRITES), "{said}");
    scratch
        .run(&["paste", "a", "--no-check", "--judge=atcoder", "--use-crates"])
        .expect(0, &["else { println!(\"{x}\") }"]);
}

#[test]
fn paste_names_the_line_that_goes_past_run() {
    let scratch = Scratch::new();
    let source = "fn main() { cplib::run(|_, output| { output.line(1);\nprintln!(); Ok(()) }) }";
    scratch.write("src/bin/a.rs", source);
    scratch
        .run(&["paste", "a", "--no-check"])
        .expect(0, &["a.rs:2: ", "past the buffers of `cplib::run`"]);
}

#[test]
fn a_case_that_fails_only_for_held_output_passes_and_says_so() {
    let scratch = Scratch::new();
    let source = format!(
        "{HEAD}fn main() {{ input! {{ n: u8 }} println!(\"{{n}}\"); std::println!(\"end\"); }}"
    );
    scratch.problem("output_mixed", &source, "1", "1 end");
    scratch.case("output_mixed", "2", "2", "2 end");
    let run = scratch.run(&["judge", "output_mixed"]).expect(0, &["2 accepted"]);
    assert_eq!(run.stdout.matches("only if it prints at once").count(), 1, "{}", run.stdout);
    scratch.run(&["paste", "output_mixed"]).expect(0, &["2 of 2 samples", WRITES]);

    // This one fails only the first time.
    let source = "fn main() { println!(\"{}\", std::fs::create_dir(\"ran\").is_ok()); }";
    scratch.problem("output_flaky", source, "", "false");
    scratch.run(&["judge", "output_flaky"]).expect(1, &["WA", "varies from run to run"]);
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
        assert_eq!(said.contains("warning"), name == "output_import", "{said}");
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
