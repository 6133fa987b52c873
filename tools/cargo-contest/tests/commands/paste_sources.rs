//! Rust pastes of every shape of source. The command's own check compiles and runs each.

mod crates;
mod faithful;
mod heading;
mod merging;
mod packages;
mod site_crates;
mod too_new;

use crate::scratch::{Run, Scratch, home_of_example, source_of_example};

const PASSED: &str = "1 of 1 samples passed";

/// Asserts that the paste passed its sample, and is not the uncut file that follows a faulty cut.
#[track_caller]
pub fn expect_cut(run: Run) -> Run {
    let run = run.expect(0, &[PASSED]);
    assert!(!run.stderr.contains("uncut"), "{}", run.stderr);
    run
}

/// A package with an empty lib, and with these crates of `tests/crates`. Cargo reads it several
/// times as fast as a whole workspace.
pub fn package(crates: &[&str]) -> Scratch {
    let scratch = Scratch::empty();
    let manifest = "[workspace]\n[package]\nname = 'cplib'\nversion = '0.1.0'\nedition = '2021'\n\
                    license = 'MIT'\n[dependencies]\n";
    scratch.write("Cargo.toml", manifest);
    scratch.write("src/lib.rs", "");
    if !crates.is_empty() {
        scratch.add_crates(crates);
    }
    scratch
}

pub fn edit_manifest(scratch: &Scratch, old: &str, new: &str) {
    scratch.write("Cargo.toml", scratch.read("Cargo.toml").replace(old, new));
}

/// Pastes `source` as the solution `a`, whose sample has the input `3 3 1 2` and this `output`.
pub fn paste(scratch: &Scratch, site: &str, source: &str, output: &str) -> Run {
    scratch.problem("a", source, "3\n3 1 2\n", output);
    scratch.run(&["paste", "a", "--judge", site])
}

/// Pastes a solution that must print exactly `output`, under edition 2024.
#[track_caller]
fn assert_pastes(scratch: &Scratch, source: &str, output: &str) -> String {
    scratch.write("samples/a/problem.toml", "compare = 'exact'");
    expect_cut(paste(scratch, "atcoder", source, output)).stdout
}

/// Pastes that solution again, with every library packed.
#[track_caller]
fn assert_packs(scratch: &Scratch) {
    // The refusal gives the size of the smallest layout.
    scratch.write("judges.toml", "[generic]\nsize_limit = 1");
    let refusal = scratch.run(&["paste", "a"]).expect(1, &[]).stderr;
    let least = refusal.split_once("the file has ").unwrap().1.split(' ').next().unwrap();
    scratch.write("judges.toml", format!("[generic]\nsize_limit = {least}"));
    expect_cut(scratch.run(&["paste", "a"]));
}

/// A [`package`] whose lib has the module `extra`.
pub fn with_module(crates: &[&str], source: &str) -> Scratch {
    let scratch = package(crates);
    scratch.write("src/lib.rs", "pub mod extra;");
    scratch.write("src/extra.rs", source);
    scratch
}

pub fn add_crate(scratch: &Scratch, name: &str, manifest: &str, source: &str) {
    scratch.append("Cargo.toml", &format!("{name} = {{ path = '{name}' }}"));
    scratch.write(
        &format!("{name}/Cargo.toml"),
        format!("[package]\nname = '{name}'\nversion = '1.2.3'\n{manifest}"),
    );
    scratch.write(&format!("{name}/src/lib.rs"), source);
}

/// `.ci/pastes` compiles and runs them.
#[test]
fn the_five_come_first_as_written_and_stay_small() {
    let limits = [
        ("hangman", 29_000),
        ("poker", 30_500),
        ("crossword", 35_000),
        ("frog_jump", 34_500),
        ("fly_kaku", 30_000),
    ];
    for (name, limit) in limits {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cargo-contest"));
        command
            .args(["paste", name, "--judge", "codeforces", "--no-check"])
            .current_dir(home_of_example(name).join("src"));
        command.env("CARGO_TERM_PROGRESS_WHEN", "never");
        let run = Run::of(&mut command).expect(0, &["// ---- cplib ", "Permission is hereby"]);
        let source = std::fs::read_to_string(source_of_example(name)).unwrap();
        let (heading, _) = run.stdout.split_once(&source).unwrap();
        assert!(heading.trim().lines().all(|line| line.starts_with("// ")), "{heading}");
        assert!(run.stdout.len() <= limit, "{name}: {}", run.stdout.len());
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
}

#[test]
fn half_a_dozen_itertools_adaptors_fit_in_65535_bytes() {
    let source = r#"
        use itertools::{iproduct, Itertools};
        use proconio::input;
        fn main() {
            input! { n: usize, a: [u32; n] }
            let rises = a.iter().permutations(n).filter(|p| p.iter().tuple_windows().all(|(x, y)| x < y));
            let sums = a.iter().combinations(2).map(|pair| pair[0] + pair[1]).sorted().dedup().join(" ");
            let runs = a.iter().chunk_by(|x| *x % 2).into_iter().count();
            let odd = a.iter().enumerate().filter(|(_, &x)| x % 2 == 1).count();
            println!("{} {sums} {runs} {odd} {}", rises.count(), iproduct!(&a, &a).map(|(x, y)| x * y).unique().count());
        }"#;
    let scratch = package(&["itertools", "proconio"]);
    // Luogu has that limit, and edition 2024.
    let text = expect_cut(paste(&scratch, "luogu", source, "1 3 4 5 2 2 6")).stdout;
    assert!(text.contains("itertools 0.16") && !text.contains("fn kmerge"));
    assert!(text.len() <= 65535);
}

#[test]
fn crates_that_a_user_adds() {
    let scratch = package(&["ac-library-rs", "fixedbitset"]);
    scratch.append("Cargo.toml", "fx = { package = 'rustc-hash', version = '2' }");
    let source = r#"
        use ac_library::{convolution, Additive, Dsu, ModInt, ModInt998244353 as Mint, Segtree};
        fn main() {
            let mut dsu = Dsu::new(3);
            dsu.merge(0, 2);
            let tree: Segtree<Additive<i64>> = vec![1, 2, 3].into();
            let square = convolution(&[Mint::new(2); 70], &[Mint::new(3); 70]);
            ModInt::set_modulus(7);
            let map: fx::FxHashMap<u8, u8> = [(1, 2)].into_iter().collect();
            let mut bits = fixedbitset::FixedBitSet::with_capacity(200);
            bits.insert_range(60..140);
            println!("{} {} {} {} {} {}", dsu.groups().len(), tree.prod(1..), square[69], ModInt::new(3).inv(), map[&1], bits.ones().count());
        }"#;
    let paste = assert_pastes(&scratch, source, "2 5 420 5 2 80\n");
    assert!(paste.contains("(CC0-1.0)") && !paste.contains("MfGraph"));
}

#[test]
fn imports_macros_and_tests_of_every_shape() {
    let scratch = with_module(&["itertools", "proconio"],
        "pub fn one() -> u8 { 1 }
         #[macro_export] macro_rules! inner { () => { $crate::extra::one() } }
         #[macro_export(local_inner_macros)] macro_rules! middle { () => { inner!() + inner!() } }
         #[macro_export] macro_rules! outer { ($name:ident) => { macro_rules! $name { () => { $crate::middle!() } } } }
         pub mod prelude { pub use crate::outer; pub use itertools::izip; }",
    );
    let source = r#"
use cplib::extra::prelude::*;
use {
    itertools::{self, Itertools as _},
    proconio::{
        derive_readable, fastout,
        marker::{self as markers, *},
        input as read,
    },
};
outer!(two);
#[derive_readable]
#[derive(Debug)]
struct Edge { from: Usize1, pub to: Usize1 }
#[proconio::derive_readable]
struct Single(u8);
mod inner {
    use ::itertools as tools;
    pub fn pairs() -> usize { tools::repeat_n(0, 2).count() + ::itertools::max([1]).unwrap() }
    pub struct S;
    impl S {
        #[cfg(test)]
        fn doomed() {}
        #[cfg(not(test))]
        pub fn value() -> u8 { 7 }
    }
    // About the doomed tests.
    #[cfg(test)]
    mod doomed { use pretty_assertions::assert_eq; }
}
#[test]
fn doomed() {}
#[cfg(test)]
mod doomed_file;
#[fastout]
fn main() {
    read! { edge: Edge, single: Single, last: markers::Chars }
    print!("{edge:?}");
    println!();
    println!("{} {}", two!(), izip!([1], [2], [3]).count());
    println!("{} {} {}", last.iter().join(""), itertools::min([4]).unwrap(), inner::pairs());
    println!("{} {}", inner::S::value(), cfg!(test));
    if single.0 == 1 { return println!("early"); }
}"#;
    let output = "Edge { from: 2, to: 2 }\n2 1\n2 4 3\n7 false\nearly\n";
    assert!(!assert_pastes(&scratch, source, output).contains("doomed"));
}

#[test]
fn files_and_text_of_every_shape() {
    let scratch = with_module(
        &[],
        r##"mod b; mod c; pub mod crlf;
        pub fn modules() -> String { [b::B, c::d::D, c::e::f::F].concat() }
        pub fn code_in_strings() -> String { "// mod x; crate::a".to_owned() + r#"
    /* "mod y;" */ itertools::b"# }
        macro_rules! count { ($($token:tt)*) => { [$(stringify!($token)),*].len() } }
        pub fn packed() -> usize { match "a" { "b" => return "b".len(), _ => count!(b "x" r #y c 'z' 1 . 2 & &) } }
        include!("data/items.rs");
        pub fn included() -> String { format!("{:?}{}", std::include_str!("data/t.txt"), N) }"##,
    );
    scratch.write("src/extra/b.rs", r#"pub const B: &str = "b";"#);
    scratch.write(
        "src/extra/c/mod.rs",
        r#"#[path = "../../far/away.rs"] pub mod d; pub mod e { pub mod f; }"#,
    );
    scratch.write("src/far/away.rs", "mod near; pub use near::D;");
    scratch.write("src/far/near.rs", r#"pub const D: &str = "d";"#);
    scratch.write("src/extra/c/e/f.rs", r#"pub const F: &str = "f"; // no line end"#);
    scratch.write(
        "src/extra/crlf.rs",
        "\u{feff}/// 文档\r\npub fn text() -> &'static str {\r\n    /* 注释 */ crate::extra::crlf::T // 尾\r\n}\r\nconst T: &str = \"青\r\n蛙\";\r\n",
    );
    scratch.write("src/data/t.txt", "\"quoted\"\\\r\n");
    scratch.write("src/data/items.rs", r#"const N: usize = include!("n.txt") * include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/data/n.txt")).len();"#);
    scratch.write("src/data/n.txt", "1 + 1");
    scratch.write(
        "src/own.rs",
        r#"//! The solution's own.
        use cplib::extra::*;
        pub fn text() -> String {
            format!("{}|{}|{}|{}|{}", modules(), code_in_strings(), packed(), included(), crlf::text())
        }"#,
    );
    let source = "\u{feff}// 跳杯子\r\n\r\n#[cfg(test)]\r\nmod 测试 {}\r\n#[path = \"../own.rs\"] mod cplib;\r\n\
                  fn main() { println!(\"{}\", cplib::text()); }\r\n";
    let output = concat!(
        "bdf|// mod x; crate::a\n    /* \"mod y;\" */ itertools::b|12|",
        r#""\"quoted\"\\\r\n""#,
        "10|青\n蛙\n"
    );
    let paste = assert_pastes(&scratch, source, output);
    assert!(paste.starts_with("// 跳杯子\n") && paste.contains("//! The solution's own."));
    assert!(!paste.contains('\r') && !paste.contains("测试"));
    assert_packs(&scratch);
}

#[test]
fn crates_of_every_shape() {
    let scratch = package(&["itertools", "proconio"]);
    let of_2015 = r#"
        mod a { use b::gen; pub fn f() -> u8 { match gen() { 0...9 => ::N, _ => 0 } } }
        mod b { #[cfg(decided)] pub fn gen() -> u8 { 1 } }
        include!(concat!(env!("OUT_DIR"), "/n.rs"));
        pub use a::f;"#;
    add_crate(&scratch, "old", "", of_2015);
    scratch.write(
        "old/build.rs",
        r#"fn main() {
        println!("cargo:rustc-cfg=decided");
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/n.rs", "const N: u8 = 5;").unwrap();
    }"#,
    );
    let with_odd_macros = r#"
        extern crate alloc as heap;
        macro_rules! items { ($($item:item)*) => { $($item)* } }
        macro_rules! documented { (#[$doc:meta] $name:ident) => { #[$doc] pub const $name: u8 = 2; } }
        macro_rules! template { ($name:ident = $value:ident) => { macro_rules! $name { () => { $value } } } }
        documented! {
            /// Two.
            TWO
        }
        macro_rules! noted { ($($note:literal)?) => { $(#[cfg_attr(docsrs, doc = $note)])? pub const ZERO: u8 = 0; } }
        noted!("Zero.");
        template!(two = TWO);
        items! { pub mod inner; }
        pub mod user { use crate::TWO; pub fn two() -> heap::vec::Vec<u8> { vec![two!()] } }"#;
    add_crate(&scratch, "odd", "edition = '2021'", with_odd_macros);
    scratch.write("odd/src/inner.rs", "pub const ONE: u8 = 1;");
    let source = r#"
        #[macro_use]
        extern crate proconio;
        extern crate itertools as tools;
        mod inner { pub fn read() -> u8 { input! { n: u8 } n } }
        fn main() {
            print!("{} {} ", tools::max([inner::read()]).unwrap(), old::f());
            println!("{} {:?}", odd::inner::ONE + odd::ZERO, odd::user::two());
        }"#;
    assert_pastes(&scratch, source, "3 5 1 [2]\n");
}

#[test]
fn what_cannot_be_carried_is_refused_by_name() {
    let scratch = package(&[]);
    let derive = "use proc_macro::TokenStream as T;\n#[proc_macro_derive(Magic)]\npub fn magic(_: T) -> T { T::new() }";
    add_crate(&scratch, "wizard", "edition = '2021'\n[lib]\nproc-macro = true", derive);
    add_crate(&scratch, "native", "", "pub fn f() {}");
    scratch.write("native/build.rs", r#"fn main() { println!("cargo:rustc-link-lib=zz"); }"#);
    scratch.write("src/bin/a.rs", "#[derive(wizard::Magic)] struct S; fn main() {}");
    scratch.write("src/bin/b.rs", "fn main() { native::f() }");
    scratch.write("src/bin/c.rs", "fn main() { let wizard = 1; } // native");
    scratch.run(&["paste", "a"]).expect_refusal(1, &["`Magic`", "`wizard`"]);
    scratch.run(&["paste", "b"]).expect_refusal(1, &["`native`", "build script", "`zz`"]);
    scratch.run(&["paste", "c"]).expect(0, &["no samples"]);
}

#[test]
fn every_fault_of_the_sources_exits_with_1() {
    let scratch = package(&[]);
    for (source, reason) in [
        (&b"fn main() {\n    let = ;\n}"[..], "a.rs:2"),
        (b"mod absent; fn main() {}", "absent.rs is missing"),
        (b"fn main() { include_str!(\"absent.txt\"); }", "a.rs:1: cannot read"),
        (b"include!(\"a.rs\");", "a.rs includes itself"),
        (b"// caf\xe9\nfn main() {}", "a.rs must be saved as UTF-8"),
    ] {
        scratch.write("src/bin/a.rs", source);
        scratch.run(&["paste", "a"]).expect_refusal(1, &[reason]);
    }
}

#[test]
fn a_compiler_that_can_build_nothing_is_not_the_solutions_fault() {
    let scratch = package(&[]);
    scratch.write("src/bin/a.rs", "fn main() {}");
    scratch.write("judges.toml", "[generic]\nrustc_flags = ['-Clinker=absent-linker']");
    scratch.run(&["paste", "a"]).expect(2, &["even an empty program", "absent-linker"]);
}

#[test]
fn errors_of_cargo_and_of_rustc_keep_their_lines() {
    let scratch = package(&[]);
    add_crate(&scratch, "broken", "", "");
    scratch.write("broken/build.rs", r#"fn main() { eprintln!("first\nsecond"); panic!() }"#);
    scratch.write("src/bin/a.rs", "use broken as _; fn main() {}");
    scratch.run(&["paste", "a"]).expect(1, &["cannot build `broken`", "first\n", "second\n"]);
    scratch.write("src/bin/a.rs", r#"compile_error!("first\nsecond"); fn main() {}"#);
    scratch.run(&["paste", "a"]).expect(1, &["a.rs:1: first\nsecond"]);
}
