//! A paste does not depend on where cargo puts its files, or on the user's profile.

use crate::scratch::{Run, Scratch};

/// The first two are what newer releases of cargo do. `RUSTC_BOOTSTRAP` lets this one do the same.
const SETTINGS: [&[(&str, &str)]; 3] = [
    &[("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")],
    &[("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_NO_EMBED_METADATA", "true")],
    &[
        ("CARGO_BUILD_BUILD_DIR", "{workspace-root}/elsewhere"),
        ("CARGO_PROFILE_RELEASE_PANIC", "abort"),
        ("CARGO_PROFILE_RELEASE_LTO", "true"),
        ("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true"),
    ],
];

/// itertools has a dependency of its own, which rustc must find too.
const SITE: &str = "[school]\ncrates = ['itertools 0.14.0']";
const SOLUTION: &str = r#"
    use itertools::Itertools;
    fn main() {
        let squares = std::collections::HashMap::from([(2, 4), (3, 9)]);
        println!("{}", squares.values().sorted().join("+"));
    }"#;

#[test]
fn each_setting_gives_a_c_paste_and_the_sites_crates() {
    for setting in SETTINGS {
        let scratch = Scratch::new();
        scratch.write("judges.toml", SITE);
        scratch.problem("a", SOLUTION, "", "4+9");
        // The files of an earlier build could hide a wrong guess.
        let paste = |options: &[&str]| {
            let mut command = scratch.contest(&["paste", "a", "--judge=school"]);
            command.args(options).envs(setting.iter().copied());
            Run::of(command.env("CARGO_TARGET_DIR", scratch.path("empty")))
        };
        paste(&["--lang=c"]).expect(0, &["1 of 1 samples"]);
        let run = paste(&["--use-crates"]).expect(0, &["1 of 1 samples", "its itertools 0.14.0"]);
        assert!(!run.stderr.contains("warning"), "{setting:?}: {}", run.stderr);
    }
}

#[test]
fn a_runtime_that_rustc_cannot_load_is_not_blamed_on_the_solution() {
    let scratch = Scratch::new();
    scratch.write("src/bin/a.rs", "fn main() {}");
    let without_search_paths = r#"case "$*" in *--extern=std=*)
        for word; do shift; case "$word" in -Ldependency=*) ;; *) set -- "$@" "$word";; esac; done
    esac
    exec rustc "$@""#;
    super::script(&scratch, "forgetful-rustc", without_search_paths);
    let mut paste = scratch.contest(&["paste", "a", "--lang=c"]);
    let run = Run::of(paste.env("RUSTC", scratch.path("forgetful-rustc")));
    assert!(!run.stderr.contains("a.rs"), "{}", run.stderr);
    run.expect_refusal(2, &["a fault of `cargo paste` and not of your solution"]);
}
