//! A paste does what its separate crates do, or the command says where it does not.

use super::{PASSED, add_crate, edit_manifest, package, paste, with_module};
use crate::scratch::Run;

#[track_caller]
fn assert_silent(run: Run) -> String {
    let run = run.expect(0, &[PASSED]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    run.stdout
}

#[test]
fn the_branch_that_is_checked_is_the_one_that_the_site_takes() {
    let source = r#"fn main() {
        let built = option_env!("ONLINE_JUDGE").is_some();
        let run = std::env::var("ONLINE_JUDGE").is_ok();
        println!("{} {} {built} {run}", cfg!(ONLINE_JUDGE), cfg!(atcoder));
    }"#;
    let scratch = package(&[]);
    paste(&scratch, "codeforces", source, "true false false false").expect(0, &[PASSED]);
    paste(&scratch, "atcoder", source, "false true false false").expect(0, &[PASSED]);
    paste(&scratch, "luogu", source, "false false true true").expect(0, &[PASSED]);
    let broken = "fn main() {\n    #[cfg(ONLINE_JUDGE)]\n    missing();\n}";
    paste(&scratch, "codeforces", broken, "").expect_refusal(1, &["a.rs:3", "`missing`"]);
}

#[test]
fn fastout_in_every_spelling() {
    let source = r#"
        use proconio::{fastout, fastout as quick};
        #[cfg_attr(any(atcoder, ONLINE_JUDGE), inline, fastout)]
        fn on_the_site() { println!("buffered"); std::println!("direct"); }
        #[ quick ]
        fn renamed() -> u8 {
            #![allow(unused_variables)]
            //! A doc comment is an inner attribute too.
            println!("c");
            std::println!("b");
            7
        }
        macro_rules! items { ($($item:item)*) => { $($item)* } }
        items! { #[proconio::fastout] fn from_macro() { println!("e"); std::println!("d") } }
        fn main() { on_the_site(); renamed(); from_macro(); }"#;
    let scratch = package(&["proconio"]);
    assert_silent(paste(&scratch, "codeforces", source, "direct buffered b c d e"));
    assert_silent(paste(&scratch, "kattis", source, "buffered direct b c d e"));
}

#[test]
fn rooted_lists_and_imports_that_hide_a_crate() {
    let source = r#"
        use ::{itertools::join, proconio::input};
        mod inner {
            use ::{itertools, std::cmp as proconio};
            pub fn f() -> u8 { proconio::max(1, itertools::max([2]).unwrap()) }
            pub const PATH: &str = stringify!(itertools::max);
        }
        fn main() {
            input! { n: usize, values: [i64; n] }
            println!("{} {} {}", join(values, " "), inner::f(), inner::PATH);
        }"#;
    let scratch = package(&["itertools", "proconio"]);
    assert_silent(paste(&scratch, "codeforces", source, "3 1 2 2 itertools::max"));
}

#[test]
fn a_librarys_private_items_and_the_solutions_macros_stay_apart() {
    let scratch = with_module(
        &[],
        r#"pub struct S;
           impl S { pub(crate) fn name(&self) -> String { format!("private") } }
           #[allow(non_upper_case_globals)] pub(crate) const limit: u8 = 1;
           pub fn text() -> String { unsafe { String::from_utf8_unchecked(S.name().into()) }.repeat(limit.into()) }"#,
    );
    let source = r#"
        #![forbid(unsafe_code)]
        use cplib::extra::*;
        macro_rules! format { ($($any:tt)*) => { String::from("mine") } }
        trait Named { fn name(&self) -> String { format!() } }
        impl Named for S {}
        fn main() { println!("{} {} {}", S.name(), text(), match 5u8 { limit => limit }); }"#;
    assert_silent(paste(&scratch, "codeforces", source, "mine private 5"));
}

#[test]
fn what_may_not_compile_on_the_sites_machine_is_named() {
    let source = "use std::os::unix::io::AsRawFd;\nfn main() {\n    let _ = env!(\"PATH\");\n    \
        let _ = (line!(), std::any::type_name::<u8>(), std::io::stdin().as_raw_fd());\n}";
    let warned = ["a.rs:1: codeforces is thought to run Windows", "a.rs:3: `env!`"];
    let run = paste(&package(&[]), "codeforces", source, "").expect(0, &warned);
    assert!(!run.stderr.contains("a.rs:4"), "{}", run.stderr);
}

#[test]
fn features_are_those_that_the_solution_asks_for() {
    let scratch = package(&[]);
    let source = r#"
        pub fn text() -> [bool; 3] { [cfg!(feature = "tool"), cfg!(feature = "own"), cfg!(feature = "implied")] }
        #[macro_export] macro_rules! callers { () => { cfg!(feature = "own") } }"#;
    let manifest = "edition = '2021'\n[features]\ntool = []\nown = ['implied']\nimplied = []";
    add_crate(&scratch, "switch", manifest, source);
    edit_manifest(&scratch, "path = 'switch'", "path = 'switch', features = ['own']");
    let for_tests = "[dev-dependencies]\nswitch = { path = 'switch', features = ['tool'] }";
    scratch.append("Cargo.toml", for_tests);
    let source = r#"fn main() { println!("{:?} {}", switch::text(), switch::callers!()); }"#;
    assert_silent(paste(&scratch, "codeforces", source, "[false, true, true] false"));
}

#[test]
fn answers_about_this_compiler_are_used_only_where_needed() {
    let scratch = package(&[]);
    let source = "pub fn is_new() -> bool { cfg!(new) } #[cfg(new)] pub fn only_new() {}";
    add_crate(&scratch, "probing", "edition = '2021'", source);
    let script =
        r#"fn main() { if std::env::var("RUSTC").is_ok() { println!("cargo:rustc-cfg=new"); } }"#;
    scratch.write("probing/build.rs", script);
    let source = r#"fn main() { println!("{}", probing::is_new()); }"#;
    assert_silent(paste(&scratch, "kattis", source, "false"));
    paste(&scratch, "kattis", "fn main() { probing::only_new() }", "")
        .expect(0, &[PASSED, "build script of `probing`"]);
}

#[test]
fn what_is_newer_than_the_sites_rust_is_named_with_its_line() {
    let source = "#![allow(clippy::all)]\nfn main() {\n    let _ = [1, 2].array_windows::<2>();\n}";
    let scratch = package(&["proconio"]);
    paste(&scratch, "atcoder", source, "")
        .expect(1, &["a.rs:3: `array_windows", "needs Rust 1.94", "atcoder has 1.89"]);
    paste(&scratch, "library-checker", source, "").expect(0, &[PASSED]);
    let syntax =
        "fn main() {\n    let _ = [const { Vec::<u8>::new() }; 2];\n    let (0..5 | 5..) = 1u8;\n}";
    paste(&scratch, "cses", syntax, "")
        .expect(1, &["a.rs:2: a `const {}` block needs Rust 1.79", "a.rs:3: a pattern"]);
    let input = "fn main() { proconio::input! { n: u8 } }";
    paste(&scratch, "spoj", input, "").expect(1, &["proconio: `OnceLock` needs Rust 1.70"]);
    assert_silent(paste(&scratch, "spoj", r#"fn main() { println!("{}", 1); }"#, "1"));
}

#[cfg(unix)]
#[test]
fn a_missing_clippy_is_mentioned() {
    let scratch = package(&[]);
    scratch.problem("a", "fn main() {}", "", "");
    let run =
        scratch.run_with_program("clippy-driver", "exit 1", &["paste", "a", "--judge", "atcoder"]);
    run.expect(0, &["clippy is missing", PASSED]);
}

#[test]
fn an_exported_macro_keeps_the_cfg_of_its_module() {
    let scratch = with_module(
        &[],
        r#"#[cfg(ONLINE_JUDGE)] mod there { #[macro_export] macro_rules! place { () => { "there" } } }
           mod here { #![cfg(not(ONLINE_JUDGE))] #[macro_export] macro_rules! place { () => { "here" } } }"#,
    );
    let source = r#"fn main() { println!("{}", cplib::place!()); }"#;
    assert_silent(paste(&scratch, "codeforces", source, "there"));
    assert_silent(paste(&scratch, "kattis", source, "here"));
}

#[test]
fn a_faulty_cut_is_owned_up_to_and_the_uncut_file_handed_over() {
    // In a function that nothing calls, the cut does not see an impl that a macro pieces together.
    let scratch = package(&[]);
    let source = "pub struct S;
        macro_rules! hide { ($keyword:tt) => { $keyword Default for S { fn default() -> S { S } } } }
        pub fn never_called() { hide!(impl); }";
    add_crate(&scratch, "hiding", "edition = '2021'", source);
    let source = "fn main() { let _: hiding::S = Default::default(); }";
    paste(&scratch, "kattis", source, "")
        .expect(0, &[PASSED, "a fault of `cargo paste`", "this is the uncut file"]);
    scratch.write("judges.toml", "[kattis]\nsize_limit = 100");
    paste(&scratch, "kattis", source, "").expect(1, &["a fault of `cargo paste`", "limit of 100"]);
}

const LOUD: &str =
    r#"struct Loud(u8); impl Drop for Loud { fn drop(&mut self) { println!("{}", self.0); } }"#;

#[test]
fn the_move_to_edition_2024_keeps_the_meaning() {
    let source = r#"
        impl Loud { fn none(&self) -> Option<u8> { None } }
        macro_rules! kind { ($e:expr) => { "expression" }; (_) => { "blank" } }
        static mut SEEN: Vec<u8> = Vec::new();
        extern "C" { fn abs(n: i32) -> i32; }
        fn digits(_: &u8) -> impl Iterator<Item = u8> { 0..2 }
        fn main() {
            if let Some(_) = Loud(2).none() {} else { println!("1"); }
            let gen = { let n = 0; digits(&n) };
            let boxed: Box<[u8]> = gen.collect();
            let sizes: Vec<usize> = boxed.into_iter().map(|each| std::mem::size_of_val(&each)).collect();
            let pairs = [(1, 2)].iter().filter(|(_, _)| true).map(|p| (0, &p.1)).filter(|(_, &b)| b > 0).count();
            unsafe { SEEN.push(abs(-3) as u8); println!("{} {sizes:?} {pairs} {:?}", kind!(_), SEEN); }
        }"#;
    let source = format!("// Title\n\n{LOUD}{source}");
    let text = assert_silent(paste(&package(&[]), "atcoder", &source, "1 2 blank [8, 8] 1 [3]"));
    assert!(text.starts_with("// Title\n#![allow(static_mut_refs)]\n"), "{text}");
}

#[test]
fn a_change_in_the_order_of_drops_is_named() {
    let source = format!(
        "{LOUD}\nfn solve() -> u8 {{\n    let _first = Loud(1);\n    Loud(2).0\n}}\nfn main() {{ solve(); }}"
    );
    let scratch = package(&[]);
    assert_silent(paste(&scratch, "codeforces", &source, "1 2"));
    let warning = "a.rs:4: the file is edition 2024, not 2021";
    scratch.run(&["paste", "a", "--judge", "atcoder", "--no-samples"]).expect(0, &[warning]);
    scratch.run(&["paste", "a", "--judge", "atcoder"]).expect(1, &[warning, "WA"]);

    edit_manifest(&scratch, "2021", "2024");
    scratch
        .run(&["paste", "a", "--judge", "kattis"])
        .expect(0, &["a.rs:4: the file is edition 2021, not 2024"]);
}

#[test]
fn a_workspace_of_edition_2024_has_let_chains() {
    let scratch = with_module(
        &["proconio"],
        "pub fn text() -> u8 {\n    if let Some(n) = Some(1) && n > 0 { n } else { 0 }\n}",
    );
    edit_manifest(&scratch, "2021", "2024");
    let older = "#[macro_export] macro_rules! kind { ($e:expr) => { 1 }; (_) => { 2 } }";
    add_crate(&scratch, "older", "edition = '2021'", older);
    let source = r#"
        fn main() {
            proconio::input! { n: usize, values: [u8; n] }
            if let Some(least) = values.iter().min() && *least > 0 {
                println!("{least} {} {}", cplib::extra::text(), older::kind!(_));
            }
        }"#;
    assert_silent(paste(&scratch, "atcoder", source, "1 1 2"));
    paste(&scratch, "codeforces", source, "1 1 2")
        .expect(0, &[PASSED, "submit this as Rust edition 2024"]);
    let source = r#"fn main() { println!("{}", cplib::extra::text()); }"#;
    paste(&scratch, "cses", source, "1")
        .expect_refusal(1, &["extra.rs:2", "edition 2021", "let chains"]);
}
