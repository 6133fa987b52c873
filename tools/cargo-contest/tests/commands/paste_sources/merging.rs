//! Crates keep their meaning as modules of one file. Each case is a solution in `merging/`, and the
//! comments at its head say what surrounds it and what must happen:
//!
//! | key | meaning |
//! |---|---|
//! | `judge`, `edition` | the site, and the package's edition if that is not 2021 |
//! | `lib`, `crate` | a line of the lib, or of the crate `helper` (edition 2024, with the feature `big`) |
//! | `input`, `output` | what `cargo run` reads and prints, and so the paste too |
//! | `warning`, `refusal` | a part of what the command must say; without them it says nothing |

use super::{PASSED, add_crate, edit_manifest, package};
use crate::scratch::repository;

const HELPER: &str = "edition = '2024'\n[features]\ndefault = ['big']\nbig = []\n";
const HELPERS_CRATES: &str = "[dependencies]\neither = '1'\nrustc-hash = '2'";

fn check(name: &str) {
    let folder = repository().join("tools/cargo-contest/tests/commands/paste_sources/merging");
    let source = std::fs::read_to_string(folder.join(format!("{name}.rs"))).unwrap();
    let head = |key: &str| {
        let start = format!("// {key}: ");
        source.lines().filter_map(|line| line.strip_prefix(&start)).collect::<Vec<_>>().join("\n")
    };
    // Most cases need no published crate, and are quicker without.
    let needs_crates = ["either", "itertools", "proconio"].iter().any(|it| source.contains(it));
    let scratch = package(if needs_crates { &["itertools", "proconio"] } else { &[] });
    let manifest = HELPER.to_owned() + if needs_crates { HELPERS_CRATES } else { "" };
    add_crate(&scratch, "helper", &manifest, &head("crate"));
    scratch.write("src/lib.rs", head("lib"));
    if !head("edition").is_empty() {
        edit_manifest(&scratch, "2021", &head("edition"));
    }
    scratch.problem("a", &source, &head("input"), &head("output"));

    let run = scratch.run(&["paste", "a", "--judge", &head("judge")]);
    if !head("refusal").is_empty() {
        return run.expect_refusal(1, &[&head("refusal")]);
    }
    let said = run.expect(0, &[PASSED]).stderr;
    assert!(head("warning").lines().all(|part| said.contains(part)), "{said}");
    assert_eq!(said.matches("warning").count(), head("warning").lines().count(), "{said}");
}

macro_rules! cases {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            check(stringify!($name));
        })*
    };
}

cases! {
    disputed_feature
    feature_as_string
    guard_in_a_loop
    guards_from_2021
    guards_from_2024
    harmless_drops
    harmless_temporary
    let_chain_in_a_library
    macro_use_of_an_umbrella
    macros_as_arguments
    made_macros
    names_of_crates
    passed_features
    private_method
    rival_macros
    shared_macro
    umbrella_crate
    unreachable_macro
}
