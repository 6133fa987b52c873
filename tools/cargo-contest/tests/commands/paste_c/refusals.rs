//! What is refused or differs is named at the user's own line.

use crate::scratch::Scratch;

#[test]
fn what_is_missing_is_refused() {
    let scratch = Scratch::new();
    scratch.write("src/bin/modules/main.rs", "mod work;\nfn main() { work::go() }\n");
    scratch.write("src/bin/modules/work.rs", "pub fn go() {\n    std::thread::spawn(|| ());\n}\n");
    scratch.run(&["paste", "modules", "--lang", "c"]).expect_refusal(1, &["work.rs:2", "`spawn`"]);
    for (source, parts) in [
        (
            "#[cfg(test)]\nmod tests {\n}\n\nfn main() {\n    std::fs::read(\"x\").unwrap();\n}",
            &["a.rs:6", "`fs`"][..],
        ),
        ("fn main() {\n    println!(\"{}\", 2f64.asinh());\n}", &["a.rs:2", "`asinh`"]),
        (
            "trait Real { fn atanh(self) -> Self; }\n\
             impl Real for f64 { fn atanh(self) -> f64 { f64::atanh(self) } }\n\
             fn main() { std::hint::black_box(Real::atanh(0.5)); }",
            &["a.rs:2", "atanh"],
        ),
        ("\nfn main() -> ! { std::process::exit(0) }", &["a.rs:2", "Termination"]),
        (
            "\nextern \"C\" { static environ: *const u8; }\n\
             fn main() { std::process::exit(unsafe { environ } as i32) }",
            &["a.rs:2", "`environ` is data from outside"],
        ),
        (
            "fn main() {}\nextern \"C\" fn early() { println!() }\n\
             #[used] #[link_section = \".init_array\"] static HOOK: extern \"C\" fn() = early;",
            &["a.rs:3", "`.init_array`"],
        ),
        // Run to its end at once, this thread would wait for ever.
        (
            "use std::sync::atomic::{AtomicBool, Ordering::SeqCst};\n\
             static STOP: AtomicBool = AtomicBool::new(false);\nfn main() {\n\
             let worker = std::thread::Builder::new().spawn(|| while !STOP.load(SeqCst) {}).unwrap();\n\
             STOP.store(true, SeqCst);\nworker.join().unwrap();\n}",
            &["a.rs:4", "`spawn`", "joined as soon as"],
        ),
    ] {
        scratch.write("src/bin/a.rs", source);
        scratch.run(&["paste", "a", "--lang", "c"]).expect_refusal(1, parts);
    }
}

#[test]
fn a_crate_that_needs_more_is_named() {
    let scratch = Scratch::new();
    scratch.add_crates(&["once_cell"]);
    let source = "// once_cell\n\nuse once_cell::sync::Lazy;\n\
                  static N: Lazy<u8> = Lazy::new(|| 1);\nfn main() { println!(\"{}\", *N) }";
    scratch.write("src/bin/a.rs", source);
    let run = scratch.run(&["paste", "a", "--lang", "c"]);
    run.expect_refusal(1, &["a.rs:3", "the crate `once_cell`", "needs more of `std`"]);
}

#[test]
fn what_differs_gets_one_warning() {
    let scratch = Scratch::new();
    scratch.add_crates(&["rustc-hash"]);
    let source = r#"extern "C" { fn putchar(byte: i32) -> i32; }
        #[deprecated = "the user's own"] fn old() -> f64 { 1.0 }
        fn main() {
            let x = old().sqrt().cbrt().floor().powi(2);
            std::thread::Builder::new().stack_size(1 << 29).spawn(|| ()).unwrap().join().unwrap();
            let y = x.sin() + x.powi(3);
            let _ = std::thread::Builder::new().spawn(move || dbg!(y.sin())).unwrap().join();
            unsafe { putchar(65) };
            rustc_hash::FxHashSet::default().insert(1);
        }"#;
    scratch.problem("a", source, "", "A");
    let run = scratch.run(&["paste", "a", "--lang", "c"]).expect(0, &["1 of 1 samples"]);
    let warnings = run.stderr.lines().filter_map(|line| line.split_once("a.rs:"));
    let named: Vec<_> =
        warnings.map(|(_, text)| text.split(": in a C paste").next().unwrap()).collect();
    let (own, foreign) = named.split_at(5);
    assert_eq!(own, ["1: `extern`", "6: `sin`", "6: `powi`", "7: `dbg`", "7: `join`"]);
    assert_eq!(foreign, ["9: the crate `rustc-hash`: `BuildHasher`"]);
}

#[test]
fn a_file_that_is_too_large_names_its_parts() {
    let scratch = Scratch::new();
    scratch.write("judges.toml", "[uva]\nsize_limit = 2000");
    scratch.write("src/bin/a.rs", "fn main() { println!(\"{}\", std::hint::black_box(1)) }");
    scratch.run(&["paste", "a", "--judge", "uva"]).expect(1, &["limit of 2000", "core::fmt"]);
    let table = "static mut MEMO: [i64; 1 << 17] = [-1; 1 << 17];\n\
                 fn main() { std::hint::black_box(&raw mut MEMO); }";
    scratch.write("src/bin/a.rs", table);
    scratch.run(&["paste", "a", "--judge", "uva"]).expect_refusal(1, &["MEMO`, with 1048576"]);
}
