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

fn run_in(scratch: &Scratch, folder: &str, arguments: &[&str]) -> Run {
    Run::of(scratch.xtask(arguments).current_dir(scratch.path(folder)))
}

#[test]
fn each_problem_is_built_from_its_own_package() {
    let scratch = two_contests("built");
    let both = ["one/src/bin/built_same.rs and two/src/bin/built_same.rs"];
    scratch.run(&["judge", "built_same"]).expect_refusal(2, &both);
    scratch.run(&["paste", "a"]).expect_refusal(2, &["one/src/bin/a.rs and two/src/bin/a.rs"]);
    scratch.run(&["judge"]).expect(0, &["4 accepted, 0 not"]);
    run_in(&scratch, "two", &["judge"]).expect(0, &["2 accepted, 0 not"]);
    scratch.run(&["judge", "*/src/bin/built_*.rs"]).expect(0, &["2 accepted, 0 not"]);
    scratch.run(&["paste", "built2:built_same"]).expect(0, &["println!(\"2\")", "1 of 1 samples"]);
}

#[test]
fn a_new_problem_goes_to_the_current_package_and_no_manifest_changes() {
    let scratch = two_contests("new");
    let manifests =
        || ["Cargo.toml", "one/Cargo.toml", "two/Cargo.toml"].map(|it| scratch.read(it));
    let before = manifests();
    scratch.run(&["scaffold", "b"]).expect_refusal(2, &["is in no package"]);
    let advice = "`cargo add proconio --features derive --package new1`";
    run_in(&scratch, "one", &["scaffold", "b"]).expect(0, &["created one/src/bin/b.rs", advice]);
    run_in(&scratch, "two", &["scaffold", "b"]).expect(0, &["created two/src/bin/b.rs"]);
    scratch.run(&["scaffold", "two/src/bin/c.rs"]).expect(0, &["created two/samples/c/"]);
    run_in(&scratch, "two", &["scaffold", "a"]).expect(0, &["created two/samples/new2-a/"]);

    let refused = |arguments: &[&str], reason| {
        run_in(&scratch, "one", arguments).expect_refusal(2, &[reason]);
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
