//! The commands in a workspace that is no fork of this one, with a package a contest.

use crate::listen::Listener;
use crate::scratch::{Run, Scratch};
use pretty_assertions::assert_eq;
use serde_json::json;

/// Each contest has a binary `PREFIX_same`, and `PREFIX1-a` or `PREFIX2-a` in `src/bin/a.rs`.
fn two_contests(prefix: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['one', 'two']\nresolver = '2'\n");
    for (number, folder) in [(1, "one"), (2, "two")] {
        let manifest = format!(
            "[package]\nname = '{prefix}{number}'\nedition = '2018'\n\
             [package.metadata.cargo-compete.bin]\n\
             {prefix}{number}-a.problem = 'https://atcoder.jp/contests/x/tasks/x{number}_a'\n\
             [[bin]]\nname = '{prefix}{number}-a'\npath = 'src/bin/a.rs'\n"
        );
        scratch.write(&format!("{folder}/Cargo.toml"), manifest);
        let source = format!("fn main() {{ println!(\"{number}\") }}");
        let same = format!("{prefix}_same");
        for (file, name) in [("a", &format!("{prefix}{number}-a")), (&same, &same)] {
            scratch.write(&format!("{folder}/src/bin/{file}.rs"), &source);
            scratch.write(&format!("{folder}/samples/{name}/1.in"), "");
            scratch.write(&format!("{folder}/samples/{name}/1.out"), format!("{number}\n"));
        }
    }
    scratch
}

#[test]
fn each_problem_is_built_from_its_own_package() {
    let scratch = two_contests("built");
    let both = ["one/src/bin/built_same.rs and two/src/bin/built_same.rs"];
    scratch.run(&["judge", "built_same"]).expect_refusal(2, &both);
    scratch.run(&["paste", "a"]).expect_refusal(2, &["one/src/bin/a.rs and two/src/bin/a.rs"]);
    scratch.run(&["judge"]).expect(0, &["4 accepted, 0 not"]);
    scratch.run_in("two", &["judge"]).expect(0, &["2 accepted, 0 not"]);
    scratch.run_in("two", &["paste", "a"]).expect(0, &["println!(\"2\")"]);
    scratch.run_in("two", &["judge", "built_same"]).expect(0, &["built2:built_same"]);
    scratch.run(&["judge", "*/src/bin/built_*.rs"]).expect(0, &["2 accepted, 0 not"]);
    scratch.run(&["paste", "built2:built_same"]).expect(0, &["println!(\"2\")", "1 of 1 samples"]);

    scratch.write("one/src/bin/same.rs", "");
    scratch.run_in("two", &["judge", "same"]).expect(0, &["taking built2:built_same"]);
}

#[test]
fn a_new_problem_goes_to_the_current_package_and_no_manifest_changes() {
    let scratch = two_contests("new");
    let manifests =
        || ["Cargo.toml", "one/Cargo.toml", "two/Cargo.toml"].map(|it| scratch.read(it));
    let before = manifests();
    scratch.run(&["scaffold", "b"]).expect_refusal(2, &["is in no package"]);
    let advice = "`cargo add proconio --features derive --package new1`";
    scratch.run_in("one", &["scaffold", "b"]).expect(0, &["created one/src/bin/b.rs", advice]);
    scratch.run_in("two", &["scaffold", "b"]).expect(0, &["created two/src/bin/b.rs"]);
    scratch.run(&["scaffold", "two/src/bin/c.rs"]).expect(0, &["created two/samples/c/"]);
    scratch.run_in("two", &["scaffold", "a"]).expect(0, &["created two/samples/new2-a/"]);

    let refused = |arguments: &[&str], reason| {
        scratch.run_in("one", arguments).expect_refusal(2, &[reason]);
    };
    refused(&["scaffold", "d", "--template", "lib"], "cargo add cplib --git");
    refused(&["scaffold", "d", "--stress"], "--gen and --against");
    refused(&["archive", "b"], "works only in a fork");
    assert!(!scratch.path("one/src/bin/d.rs").exists());

    let listener = Listener::of(scratch.start(&["scaffold", "--listen", "--port", "0"]));
    let line = listener.import("A", "https://atcoder.jp/contests/x/tasks/x1_a?lang=en", json!({}));
    assert_eq!(line, "new1-a: 1 new of 1 samples (A)");
    assert_eq!(scratch.read("one/samples/new1-a/2.in"), "1 5\n");
    assert_eq!(manifests(), before);
}

pub const DOUBLE: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", 2 * text.trim().parse::<u32>().unwrap());
}";

pub fn package(name: &str, more: &str) -> Scratch {
    let scratch = Scratch::empty();
    let manifest = format!(
        "[workspace]\n[package]\nname = '{name}'\nedition = '2021'\nlicense = 'MIT'\n{more}"
    );
    scratch.write("Cargo.toml", manifest);
    scratch
}

#[test]
fn cargo_competes_cases_and_rules_are_read() {
    let scratch = package("compete", "[[bin]]\nname = 'compete-a'\npath = 'src/bin/a.rs'");
    scratch.write("src/bin/a.rs", DOUBLE);
    scratch.write("src/bin/compete_b.rs", DOUBLE);
    let suite = |way: &str| {
        let cases = "cases:\n  - name: ../one\n    in: |\n      21\n    out: |\n      42.01\n\
                     extend:\n  - type: Text\n    path: ./a\n    in: /in/*.txt\n    out: /out/*.txt\n  - type: SystemTestCases\n";
        scratch.write(
            "testcases/a.yml",
            format!("---\ntype: Batch\ntimelimit: 2s 500ms\nmatch: {way}\n{cases}"),
        );
        scratch.run(&["judge", "a"])
    };
    scratch.write("testcases/a/in/big.txt", "100\n");
    scratch.write("testcases/a/out/big.txt", "200\n");
    suite("Lines").expect(1, &["MB  ../one", "MB  big", "1 accepted, 1 not"]);
    suite("{ Checker: { cmd: x, shell: Bash } }")
        .expect(0, &["its checker is not run", "nothing was compared"]);
    suite("[").expect_refusal(2, &["testcases/a.yml", "line"]);
    suite("{ Float: { absolute_error: 1e-3 } }").expect(1, &["1 accepted, 1 not"]);
    suite("{ Float: { relative_error: 1e-3 } }")
        .expect(0, &["2 accepted", "`SystemTestCases` are not run"]);
    scratch.run(&["judge", "compete_b"]).expect(1, &["no samples"]);

    // The first sample of our own must not hide the others.
    #[cfg(unix)]
    {
        let stress = |rival| {
            scratch.run(&["stress", "a", "--gen", "sh -c 'echo 1'", "--against", rival, "--save"])
        };
        stress("cat").expect_refusal(2, &["`cat` is wrong on the sample ../one"]);
        stress("sh -c 'read n; echo $((n == 1 ? 0 : 2 * n))'").expect(1, &[]);
        let rules = scratch.read("samples/compete-a/problem.toml");
        for rule in ["time_limit_ms = 2500", "absolute_error = 0.0\n", "relative_error = 0.001"] {
            assert!(rules.contains(rule), "{rules}");
        }
        scratch.run(&["judge", "a"]).expect(1, &["2 accepted, 1 not"]);
        std::fs::remove_dir_all(scratch.path("samples")).unwrap();
    }
    // Nor must a new `problem.toml`.
    scratch.run(&["scaffold", "a"]).expect(0, &["created samples/compete-a/problem.toml"]);
    scratch.run(&["judge", "a"]).expect(0, &["2 accepted, 0 not"]);
}

#[test]
fn a_task_is_the_program_that_a_site_would_run_with_its_own_tests() {
    let scratch = package("task_crate", "[features]\ndefault = ['local']\nlocal = []");
    scratch.write("build.rs", "fn main() {}");
    scratch.write("src/lib.rs", "#[cfg(feature = \"local\")] pub const TWO: u32 = 2;");
    let harness = "#[cfg(feature = \"local\")] fn main() {}\n#[cfg(not(feature = \"local\"))]\n";
    scratch.write("src/main.rs", harness.to_owned() + &DOUBLE.replace("2 *", "task_crate::TWO *"));
    scratch.write("tests/1.in", "21\n");
    scratch.write("tests/1.out", "42\n");
    scratch.run(&["judge", "task_crate"]).expect(0, &["turned off: local", "1 accepted"]);
    scratch.run(&["paste", "."]).expect(0, &["turned off: local", "1 of 1 samples"]);

    scratch.write("src/bin/second_task.rs", DOUBLE);
    scratch
        .run(&["judge", "second_task"])
        .expect(1, &["could belong to another problem", "no samples"]);
}

#[test]
fn examples_and_loose_files_have_the_crates_around_them() {
    let scratch = package(
        "shelf",
        "[dependencies]\nshelf_part = { path = 'part', features = ['one'] }\n\
         [dev-dependencies]\nshelf_part.path = 'part'\nshelf_more.path = 'more'",
    );
    scratch.write(
        "more/Cargo.toml",
        "[package]\nname = 'shelf_more'\nedition = '2021'\nlicense = 'MIT'",
    );
    scratch.write("more/src/lib.rs", "pub const ONE: u32 = 1;");
    scratch.write(
        "part/Cargo.toml",
        "[package]\nname = 'shelf_part'\nedition = '2021'\nlicense = 'MIT'\n[features]\none = []",
    );
    scratch.write("part/src/lib.rs", "#[cfg(feature = \"one\")] pub const ONE: u32 = 1;");
    scratch.write("src/lib.rs", "pub const TWO: u32 = 2;");
    // Neither this folder nor this file makes the project a fork.
    scratch.write("tools/templates/solution.rs", "");
    let source = DOUBLE.replace("2 *", "shelf::TWO * shelf_part::ONE * shelf_more::ONE *");
    let bare = Scratch::empty();
    for (scratch, file, source, samples) in [
        (&scratch, "examples/shelf_double.rs", &*source, "samples/shelf_double"),
        (&scratch, "solved/2025/A 1.rs", &source, "solved/2025/test"),
        (&bare, "a/main.rs", DOUBLE, "a/test"),
    ] {
        scratch.write(file, source);
        scratch.write(&format!("{samples}/1.in"), "21\n");
        scratch.write(&format!("{samples}/1.out"), "42\n");
        scratch.run(&["judge", file]).expect(0, &["1 accepted"]);
        scratch.run(&["paste", file]).expect(0, &["1 of 1 samples"]);
    }
    scratch.run(&["paste", "src/lib.rs"]).expect_refusal(2, &["belongs to no problem"]);
    scratch.run(&["archive", "shelf_double"]).expect_refusal(2, &["only in a fork"]);
    bare.run(&["paste", "a"]).expect_refusal(2, &["there is no Cargo.toml"]);
}

#[test]
fn an_old_solution_keeps_its_crates_where_cargo_has_no_package_for_it() {
    let left_out = "[package]\nname = 'old'\n[dependencies]\nold-part.path = '../part'";
    let workspace = "[workspace]\nmembers = ['par*']";
    for (top, file, samples) in [
        (workspace, "archive/old_one.rs", "archive/test"),
        ("[workspace]\nmembers = ['part', 'gone']", "archive/old_two.rs", "archive/test"),
        (workspace, "round/no target/old_three.rs", "round/no target/test"),
        (workspace, "round/src/bin/old_four.rs", "round/tests/old_four"),
    ] {
        let scratch = Scratch::empty();
        scratch.write("Cargo.toml", top);
        scratch.write("round/Cargo.toml", left_out);
        scratch.write(
            "part/Cargo.toml",
            "[package]\nname = 'old-part'\nedition = '2021'\nlicense = 'MIT'",
        );
        scratch.write("part/src/lib.rs", "pub const TWO: u32 = 2;");
        scratch.write(file, DOUBLE.replace("2 *", "old_part::TWO *"));
        scratch.write(&format!("{samples}/1.in"), "21\n");
        scratch.write(&format!("{samples}/1.out"), "42\n");
        scratch.run(&["judge", file]).expect(0, &["1 accepted"]);
        scratch.run(&["paste", file]).expect(0, &["1 of 1 samples"]);
        assert_eq!(scratch.read("Cargo.toml"), top);

        scratch.write("Cargo.toml", "[workspace");
        scratch.write("broken.rs", DOUBLE);
        scratch.run(&["judge", "broken.rs"]).expect(2, &["[workspace\n"]);
    }
}

#[test]
fn a_loose_file_gets_no_cases_that_cannot_judge_it() {
    let scratch = package("owner", "");
    scratch.write("src/main.rs", DOUBLE);
    scratch.write("silent.rs", "fn main() {}");
    scratch.write("tests/1.in", "21\n");
    scratch.write("tests/1.out", "");
    scratch.run(&["judge", "silent.rs"]).expect(1, &["could belong to another problem"]);
    scratch.run(&["judge", "silent.rs", "--dir", "tests"]).expect(2, &["every answer is an empty"]);
}

#[cfg(unix)]
#[test]
fn cargos_error_keeps_its_lines_and_an_old_toolchain_is_named() {
    let scratch = package("pinned", "[dependencies");
    let run = scratch.run(&["judge"]).expect(2, &["[dependencies\n"]);
    assert!(!run.stderr.contains("pinned to"), "{}", run.stderr);

    for (said, is_cause) in
        [("failed to parse the `edition` key", true), ("network failure", false)]
    {
        let script = format!("echo cargo 1.42.0; echo '{said}' >&2; [ $1 = --version ]");
        scratch.run_with_program("old", &script, &["--help"]).expect(0, &[]);
        let run = Run::of(scratch.contest(&["judge"]).env("CARGO", scratch.path("bin/old")))
            .expect(2, &[said]);
        assert_eq!(run.stderr.contains("pinned to Rust 1.42.0"), is_cause, "{}", run.stderr);
    }
}

#[test]
fn each_way_in_which_cargo_compete_writes_a_url_gives_the_site() {
    let url = "'https://atcoder.jp/contests/x/tasks/x_a'";
    for (kind, entry) in [
        ("bin", format!("ways-a = {{ alias = 'z', problem = {url} }}")),
        ("bin", format!("z = {{ name = 'ways-a', problem = {url} }}")),
        ("bin", format!("z = {{ name = 'ways-a', problem = {{ url = {url} }} }}")),
        ("example", format!("ways-a = {{ alias = 'z', problem = {url} }}")),
    ] {
        let target = format!("[[{kind}]]\nname = 'ways-a'\npath = 'code/a.rs'\n");
        let scratch =
            package("ways", &format!("{target}[package.metadata.cargo-compete.{kind}]\n{entry}"));
        scratch.write("code/a.rs", DOUBLE);
        scratch.write("testcases/z.yml", "cases: [{ in: '2', out: '4' }]");
        scratch.run(&["paste", "a"]).expect(0, &["for atcoder", "1 of 1 samples"]);
    }
}
