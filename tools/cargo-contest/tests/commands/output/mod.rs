//! A solution prints with the lib's macros what it would print with those of `std`, however it is built.
//!
//! If `WINE_FOLDER` names a folder of `.ci/wine-setup`, each paste also runs as a Windows program.

mod builds;
mod like_std;
mod reading;
mod rivals;
mod threads;

use crate::scratch::{Scratch, repository};
use builds::{HEAD, builds, cargo_build, holding_build};
use pretty_assertions::assert_eq;
use std::fs;

/// The text after `// KEY: ` in the head of a case, as lines.
fn field(case: &str, key: &str) -> Option<String> {
    let text = case.lines().find_map(|line| line.strip_prefix(&format!("// {key}: ")))?;
    Some(text.replace("\\n", "\n").replace("\\r", "\r") + "\n")
}

#[test]
fn no_way_to_write_a_solution_loses_its_answer() {
    let scratch = Scratch::new();
    scratch.write("helper/Cargo.toml", "[package]\nname = 'helper'\nedition = '2021'");
    scratch.append("Cargo.toml", "helper = { path = 'helper' }");
    let folder = repository().join("tools/cargo-contest/tests/commands/output/cases");
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let case = fs::read_to_string(&file).unwrap();
        let name = format!("output_{}", file.file_stem().unwrap().display());
        let [input, output] = ["input", "output"].map(|key| field(&case, key).unwrap());
        let source = format!("{HEAD}{case}");
        scratch.write("helper/src/lib.rs", field(&case, "crate").unwrap_or_default());
        if field(&case, "want").is_some() {
            scratch.write(&format!("src/bin/{name}.rs"), &source);
            let line = 1 + source
                .lines()
                .position(|line| {
                    line.contains("input! { cases") || line.contains("proconio::input_")
                })
                .unwrap();
            for flags in [&["--judge=codeforces"][..], &["--judge=atcoder", "--use-crates"]] {
                let refusal = format!("{name}.rs:{line}: proconio's reader");
                scratch.run(&[&["paste", &name], flags].concat()).expect_refusal(1, &[&refusal]);
            }
            continue;
        }
        for build in builds(&scratch, &name, &source) {
            let printed = match field(&case, "dialogue") {
                Some(_) => build.talk(&input),
                None => build.run(&input).expect(0, &[]).stdout,
            };
            assert_eq!(printed, output, "{name}, {}", build.title);
        }
    }
}

/// `abort` writes no buffer, so the line shows only if it went out at once.
#[test]
fn plain_cargo_holds_nothing_back() {
    let source = format!(
        "{HEAD}fn main() {{ input! {{ n: u8 }} println!(\"{{n}}\"); std::process::abort() }}"
    );
    let scratch = Scratch::new();
    assert_eq!(cargo_build(&scratch, "output_abort", &source).run("7\n").stdout, "7\n");
    assert_eq!(holding_build(&scratch, "output_abort", &source).run("7\n").stdout, "");
}

#[test]
fn a_flush_writes_the_output_once() {
    let source = r#"fn main() {
        cplib::run(|_, output| {
            output.put("a");
            output.flush();
            output.flush();
            output.put("b");
            std::process::abort()
        })
    }"#;
    assert_eq!(cargo_build(&Scratch::new(), "output_flush", source).run("").stdout, "a");
}

#[test]
fn run_keeps_its_output_through_a_panic_in_the_middle_of_a_line() {
    let source = r#"
        struct Broken;
        impl cplib::Print for Broken {
            fn print(self, _: &mut Vec<u8>) { panic!() }
        }
        fn main() {
            cplib::run(|input, output| {
                output.line(input.read::<u8>()?);
                output.line(Broken);
                Ok(())
            });
        }"#;
    let scratch = Scratch::new();
    let run = cargo_build(&scratch, "output_broken", source).run("7\n").expect(101, &[]);
    assert_eq!(run.stdout, "7\n");
}

/// `abort` writes no buffer, so the line shows only if it went out at once.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_each_line_at_once_and_a_full_disk_is_an_error() {
    let source = r#"
        fn main() {
            input! { n: u8 }
            println!("seen {n}");
            match n {
                1 => std::process::abort(),
                2 => cplib::run(|_, output| { output.line("and 3"); std::process::abort() }),
                _ => {}
            }
        }"#;
    let scratch = Scratch::new();
    let program = holding_build(&scratch, "output_terminal", &format!("{HEAD}{source}")).program;
    let shell = |line: String| {
        let mut script = scratch.command("script", &["-qec", &line, "/dev/null"]);
        crate::scratch::Run::of(script.env(::judge::HOLD_OUTPUT, "1"))
    };
    shell(format!("echo 1 | '{}'", program.display())).expect(134, &["seen 1"]);
    shell(format!("echo 2 | '{}'", program.display())).expect(134, &["seen 2", "and 3"]);
    shell(format!("echo 0 | '{}' >/dev/full", program.display())).expect(1, &["on stdout"]);
}

#[test]
fn dbg_prints_only_with_debug_assertions() {
    let source = r#"fn main() { dbg!(); println!("{:?}", (dbg!(1 + 1), dbg!(3, 4,))); }"#;
    let scratch = Scratch::new();
    for build in builds(&scratch, "output_dbg", &format!("{HEAD}{source}")) {
        let run = build.run("").expect(0, &["(2, (3, 4))"]);
        assert_eq!(run.stderr.contains("1 + 1 = 2"), build.title == "cargo", "{}", build.title);
    }
}

#[test]
fn the_default_template_gives_a_small_paste() {
    let scratch = Scratch::new();
    scratch.run(&["scaffold", "output_small"]).expect(0, &[]);
    let forgetful =
        scratch.read("src/bin/output_small.rs").replace("println!", "dbg!(n); println!");
    scratch.write("src/bin/output_forgetful.rs", forgetful);
    let size = scratch.run(&["paste", "output_forgetful"]).expect(0, &[]).stdout.len();
    assert!(size <= 10_500, "with `dbg!`: {size}");
    for (flags, most) in [("--judge=codeforces", 10_000), ("--judge=atcoder", 10 << 10)] {
        let crates = flags.ends_with("atcoder").then_some("--use-crates");
        let arguments = Vec::from_iter(["paste", "output_small", flags].into_iter().chain(crates));
        let paste = scratch.run(&arguments).expect(0, &[]).stdout;
        assert!(paste.len() <= most, "{flags}: {}", paste.len());
        let typed = scratch.read("src/bin/output_small.rs");
        assert!(paste.contains(&typed[typed.find("fn main").unwrap()..]), "{paste}");
    }
}
