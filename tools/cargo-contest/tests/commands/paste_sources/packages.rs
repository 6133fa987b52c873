//! Packages as other people keep them: features, build scripts, examples, old editions and facades.

use super::{add_crate, edit_manifest, expect_cut, package, paste};
use crate::scratch::Scratch;

#[track_caller]
fn assert_prints(scratch: &Scratch, source: &str, output: &str) {
    expect_cut(paste(scratch, "generic", source, output));
}

#[test]
fn the_solution_has_no_feature_and_its_libraries_keep_theirs() {
    let scratch = package(&[]);
    add_crate(&scratch, "extra", "", "pub const NAME: &str = \"extra\";");
    edit_manifest(&scratch, "path = 'extra'", "path = 'extra', optional = true");
    scratch.append("Cargo.toml", "[features]\ndefault = ['local']\nlocal = ['dep:extra']");
    let lib = r#"pub const IS_LOCAL: bool = cfg!(feature = "local");
        #[macro_export] macro_rules! is_local { () => { cfg!(feature = "local") } }"#;
    scratch.write("src/lib.rs", lib);
    let source = r#"
        #[cfg(feature = "local")]
        fn main() { println!("running my own tests"); }
        #[cfg(not(feature = "local"))]
        fn main() { println!("{} {} {}", cplib::is_local!(), cplib::IS_LOCAL, extra::NAME); }"#;
    assert_prints(&scratch, source, "false true extra");
}

#[test]
fn the_solutions_build_script_runs_only_if_the_code_takes_something_from_it() {
    let scratch = package(&[]);
    std::fs::remove_file(scratch.path("src/lib.rs")).unwrap();
    let script = r#"fn main() {
        std::fs::write("ran", "").unwrap();
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/n.rs", "7").unwrap();
        println!("cargo:rustc-cfg=decided");
    }"#;
    scratch.write("build.rs", script);
    assert_prints(&scratch, r#"fn main() { println!("{}", cfg!(not(ONLINE_JUDGE))); }"#, "true");
    assert!(!scratch.path("ran").exists());

    scratch.write("src/bin/unfinished.rs", "fn main() { missing() }");
    assert_prints(&scratch, r#"fn main() { println!("{}", cfg!(decided)); }"#, "true");
    let source = r#"fn main() { println!("{}", include!(concat!(env!("OUT_DIR"), "/n.rs"))); }"#;
    assert_prints(&scratch, source, "7");
}

#[test]
fn an_example_and_a_loose_file_have_the_lib_and_the_dev_dependencies() {
    let scratch = package(&[]);
    scratch.write("src/lib.rs", "pub const ONE: u8 = 1;");
    scratch.append("Cargo.toml", "[dev-dependencies]");
    let tool = "#[cfg(all(feature = \"two\", decided))] pub const TWO: u8 = 2;";
    add_crate(&scratch, "tool", "[features]\ntwo = []", tool);
    scratch.write("tool/build.rs", r#"fn main() { println!("cargo:rustc-cfg=decided"); }"#);
    edit_manifest(&scratch, "path = 'tool'", "path = 'tool', features = ['two']");
    let source = r#"fn main() { println!("{}", cplib::ONE + tool::TWO); }"#;
    scratch.write("examples/sum.rs", source);
    scratch.case("sum", "1", "", "3");
    expect_cut(scratch.run(&["paste", "examples/sum.rs"]));

    scratch.write("solved/loose.rs", source);
    scratch.run(&["paste", "solved/loose.rs"]).expect(0, &["compiles with", "pub mod tool"]);
}

#[test]
fn edition_2018_gets_its_dyn_or_else_the_step_to_take() {
    let scratch = package(&[]);
    edit_manifest(&scratch, "2021", "2018");
    add_crate(&scratch, "unused", "", "This is no Rust.");
    scratch.write("src/lib.rs", "pub fn one() -> Box<ToString> { Box::new(1) } pub fn cut() {}");
    let source =
        r#"fn main() { let one: &ToString = &*cplib::one(); println!("{}", one.to_string()); }"#;
    assert_prints(&scratch, source, "1");
    scratch.write("src/bin/a.rs", "fn main() { for &_n in [5].into_iter() {} }");
    scratch.run(&["paste", "a"]).expect_refusal(1, &["a.rs:1", "cargo fix --edition"]);
    scratch.write("src/bin/a.rs", "fn main() { let _: Box<Fn() -> u8> = Box::new(|| 1); }");
    scratch.run(&["paste", "a"]).expect(1, &["a.rs:1", "cargo fix --edition"]);
}

#[test]
fn a_crate_that_only_another_crates_macro_is_given() {
    let scratch = package(&[]);
    let offer = "#[macro_export] macro_rules! offer { ($($name:ident,)*) => { $(pub use $name::{self, *};)* } }";
    add_crate(&scratch, "inner", "edition = '2021'", offer);
    add_crate(&scratch, "leaf", "edition = '2021'", "pub fn one() -> u8 { 1 }");
    scratch.write("src/lib.rs", "use inner::offer;\noffer! { leaf, }");
    let source = r#"fn main() { println!("{} {}", cplib::one(), cplib::leaf::one()); }"#;
    assert_prints(&scratch, source, "1 1");
}

/// `OLD_RUST` is the folder of cargo and rustc 1.70.
#[cfg(unix)]
#[test]
#[ignore = "slow; .ci/before-release runs it"]
fn a_project_that_pins_an_old_toolchain() {
    let tools = std::env::var("OLD_RUST").expect("OLD_RUST names a folder");
    let scratch = package(&[]);
    edit_manifest(&scratch, "2021", "2018");
    edit_manifest(&scratch, "cplib", "my-lib");
    add_crate(&scratch, "tool", "", "#[cfg(decided)] pub const ROW: [u8; 1] = [5];");
    scratch.write("tool/build.rs", r#"fn main() { println!("cargo:rustc-cfg=decided"); }"#);
    scratch.write("src/lib.rs", "pub use tool::ROW; pub fn unused() {}");
    let source = r#"fn main() { for &n in my_lib::ROW.iter() { println!("{}", n); } }"#;
    scratch.problem("a", source, "", "5");
    let paste = |site| {
        let mut command = scratch.contest(&["paste", "a", "--judge", site]);
        command.env_remove("CARGO_CONTEST_ALIAS");
        command.env("PATH", format!("{tools}:{}", std::env::var("PATH").unwrap()));
        crate::scratch::Run::of(command.env("CARGO", format!("{tools}/cargo")).env_remove("RUSTC"))
    };
    expect_cut(paste("atcoder")).expect(0, &["pin to Rust 1.70", "edition 2024"]);
    crate::scratch::Run::of(&mut scratch.command(&format!("{tools}/cargo"), &["tree", "--locked"]))
        .expect(0, &[]);

    // With no other Rust at hand, the old one does what it can.
    let paste = |site| {
        let mut command = scratch.contest(&["paste", "a", "--judge", site]);
        command
            .env("PATH", format!("{tools}:/usr/bin:/bin"))
            .env("RUSTUP_HOME", scratch.path("none"));
        crate::scratch::Run::of(command.env("CARGO", format!("{tools}/cargo")).env_remove("RUSTC"))
    };
    let run = expect_cut(paste("codeforces")).expect(0, &["rustc 1.70"]);
    assert!(!run.stdout.contains("unused"), "{}", run.stdout);
    paste("atcoder").expect(2, &["even an empty program", "cargo +stable contest"]);
}
