//! C pastes, which run only on x86-64 Linux.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod cargo_settings;
mod like_std;
mod refusals;
mod sandbox;

use crate::scratch::{Run, Scratch, home_of_example, repository, source_of_example};
use std::fs;
use std::os::unix::fs::PermissionsExt;

#[track_caller]
fn assert_pastes(source: &str, input: &str, output: &str) -> String {
    let scratch = Scratch::new();
    scratch.add_crates(&["ac-library-rs", "rustc-hash"]);
    scratch.problem("a", source, input, output);
    scratch.write("samples/a/problem.toml", "compare = 'tokens'");
    scratch
        .run(&["paste", "a", "--judge", "uva"])
        .expect(0, &["1 of 1 samples passed", "machine code"])
        .stdout
}

fn script(scratch: &Scratch, name: &str, commands: &str) {
    scratch.write(name, format!("#!/bin/sh\n{commands}\n"));
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn the_five_fit_and_pass_in_a_sandbox() {
    let scratch = Scratch::new();
    for name in ["hangman", "poker", "crossword", "frog_jump", "fly_kaku"] {
        scratch.write(&format!("src/bin/{name}.rs"), fs::read(source_of_example(name)).unwrap());
        for entry in fs::read_dir(home_of_example(name).join("samples").join(name)).unwrap() {
            let entry = entry.unwrap();
            let path = format!("samples/{name}/{}", entry.file_name().display());
            scratch.write(&path, fs::read(entry.path()).unwrap());
        }
        let run = scratch
            .run(&["paste", name, "--judge", "uva"])
            .expect(0, &["samples passed", "Permission is hereby granted"]);
        assert!(run.stdout.len() <= 27_000, "{name}: {}", run.stdout.len());
        assert!(!run.stderr.contains("in a C paste"), "{}", run.stderr);

        sandbox::build(&scratch, &run.stdout);
        for case in ::judge::find_cases(&scratch.path(&format!("samples/{name}"))).unwrap() {
            let [input, output] = [case.input, case.expected].map(|file| fs::read(file).unwrap());
            sandbox::assert_prints(&scratch, input, &String::from_utf8(output).unwrap());
        }
        let (input, output) = sandbox::large_case(name);
        sandbox::assert_prints(&scratch, &input, &output);
    }
}

#[test]
fn each_solution_template_fits() {
    let scratch = Scratch::new();
    let templates = fs::read_dir(repository().join("tools/templates")).unwrap();
    let others = ["stress.rs", "checker.rs", "interactor.rs"];
    for template in templates.map(Result::unwrap) {
        if !others.iter().any(|&other| template.file_name() == other) {
            scratch.write("src/bin/a.rs", fs::read(template.path()).unwrap());
            scratch.run(&["paste", "a", "--judge", "uva"]).expect(0, &["compiles with gcc"]);
        }
    }
}

#[test]
fn the_branch_for_the_site_is_the_one_compiled() {
    let scratch = Scratch::new();
    let source = r#"
        #[cfg(ONLINE_JUDGE)]
        fn side() -> &'static str { "judge" }
        #[cfg(not(ONLINE_JUDGE))]
        fn side() -> &'static str { "home" }
        fn main() { println!("{} {} {:?}", side(), cfg!(atcoder), option_env!("ONLINE_JUDGE")); }"#;
    for (site, output) in [
        ("uva", "judge false None"),
        ("atcoder", "home true None"),
        ("luogu", "home false Some(\"luogu\")"),
    ] {
        scratch.problem("a", source, "", output);
        scratch.run(&["paste", "a", "--lang", "c", "--judge", site]).expect(0, &["1 of 1 samples"]);
    }
}

#[test]
fn an_advised_size_costs_the_source_and_a_failed_compact_build_is_reported() {
    let scratch = Scratch::new();
    scratch.problem("a", "fn main() { println!(\"seven\") }", "", "seven");
    scratch.run(&["paste", "a", "--judge", "uva"]).expect(0, &["println!(\"seven\")"]);
    scratch.write("judges.toml", "[uva]\nsize_warning = 1000");
    // As a compiler whose LLVM lacks one of the options.
    let spoil = r#"case "$*" in *inline-threshold*) set -- "$@" -Cllvm-args=-gone;; esac"#;
    script(&scratch, "later-rustc", &format!("{spoil}\nexec rustc \"$@\""));
    let mut paste = scratch.contest(&["paste", "a", "--judge", "uva"]);
    let said = ["the compact build failed", "-gone", "over 1000 bytes", "1 of 1 samples"];
    let run = Run::of(paste.env("RUSTC", scratch.path("later-rustc"))).expect(0, &said);
    assert!(!run.stdout.contains("seven"));
}

#[test]
fn cc_names_the_compiler_of_the_check() {
    let scratch = Scratch::new();
    scratch.problem("a", "fn main() { println!(\"7\") }", "", "7");
    let log = scratch.path("arguments");
    script(&scratch, "own-cc", &format!("echo \"$@\" >'{}'\nexec g++ \"$@\"", log.display()));
    script(&scratch, "broken-cc", "echo out of order >&2; exit 1");
    let paste = |compiler| scratch.run(&["paste", "a", "--judge", "uva", "--cc", compiler]);
    paste("./own-cc").expect(0, &["1 of 1 samples passed", "own-cc"]);
    assert!(scratch.read("arguments").contains("-ansi -DONLINE_JUDGE"));
    assert_eq!(paste("./broken-cc").expect(2, &["broken-cc", "out of order"]).stdout, "");
    paste("./absent-cc").expect_refusal(2, &["cannot run", "absent-cc"]);
}

#[test]
fn proconio_itertools_and_three_collections() {
    let source = r#"
        use itertools::Itertools;
        use proconio::{fastout, input, marker::{Chars, Usize1}};
        use std::{cmp::Reverse, collections::{BTreeMap, BinaryHeap, HashMap}};
        #[fastout]
        fn main() {
            input! { n: usize, a: [Usize1; n], s: Chars }
            let mut counts: HashMap<char, usize> = s.iter().copied().counts();
            *counts.entry('a').or_default() += 1;
            assert!(a.iter().exactly_one().is_err());
            let mut places = BTreeMap::new();
            a.iter().enumerate().for_each(|(at, &x)| { places.insert(x, at); });
            let mut heap: BinaryHeap<_> = a.iter().map(Reverse).collect();
            println!("{} {} {:>3}", counts[&'a'], places.values().join(","), heap.pop().unwrap().0);
        }"#;
    assert!(assert_pastes(source, "3\n30 10 20\nabab\n", "3 1,2,0 9").contains("hashbrown"));
}

#[test]
fn std_io_and_the_other_collections() {
    let source = r#"
        use std::collections::{hash_map::Entry, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
        use std::io::{self, prelude::*, BufReader, BufWriter};
        fn main() -> Result<(), Box<dyn std::error::Error>> {
            let mut first = String::new();
            io::stdin().read_line(&mut first)?;
            let mut out = BufWriter::new(io::stdout().lock());
            let (mut seen, mut queue, mut sorted) = (HashSet::new(), VecDeque::new(), BTreeSet::new());
            for line in BufReader::new(io::stdin()).lines() {
                let n: u64 = line?.parse()?;
                if seen.insert(n) { queue.push_front(n); sorted.insert(n); }
            }
            if let Entry::Vacant(entry) = HashMap::from([(1u64, ())]).entry(2) { entry.insert(()); }
            writeln!(out, "{} {:?} {:?} {}", first.trim(), queue, sorted.first(), LinkedList::from([1]).len())?;
            eprintln!("done");
            Ok(())
        }"#;
    let input = format!("head\r\n{}", "5\r\n7\n".repeat(40_000));
    assert_pastes(source, &input, "head [7, 5] Some(5) 1");
}

#[test]
fn floats_wide_integers_statics_and_other_crates() {
    let source = r#"
        use std::sync::{atomic::{AtomicU32, Ordering}, LazyLock};
        static CALLS: AtomicU32 = AtomicU32::new(7);
        static SQUARES: LazyLock<Vec<u128>> = LazyLock::new(|| (0..9).map(|n| n * n << 100).collect());
        thread_local!(static DEPTH: std::cell::Cell<u8> = const { std::cell::Cell::new(1) });
        #[repr(align(64))]
        struct Aligned(u8);
        fn main() {
            proconio::input! { n: usize }
            let (x, start) = (n as f64, std::time::Instant::now());
            ac_library::ModInt::set_modulus(7);
            let map: rustc_hash::FxHashMap<usize, usize> = [(n, 1)].into_iter().collect();
            let aligned = Box::new(Aligned(0));
            assert!(&aligned.0 as *const u8 as usize % 64 == 0 && start.elapsed().as_secs() < 100);
            println!("{} {}", (x.sqrt() * x.powi(2)).round() as u32, (x.atan2(1.0).sin().ln() * -1000.0).floor() as u32);
            println!("{} {} {} {}", SQUARES[n] / SQUARES[2], CALLS.fetch_add(1, Ordering::Relaxed), DEPTH.get(), map[&4]);
            println!("{}", ac_library::ModInt::new(n).inv());
        }"#;
    assert_pastes(source, "4", "32 30 4 7 1 1 2");
}

#[test]
fn a_system_error_reads_as_in_std() {
    let source = r#"
        fn main() {
            extern "C" { fn ftruncate(file: i32, length: i64) -> i32; }
            unsafe { ftruncate(0, -1) };
            let error = std::io::Error::last_os_error();
            println!("{error}\n{error:?}");
        }"#;
    let error = std::io::Error::from_raw_os_error(22);
    assert_pastes(source, "", &format!("{error}\n{error:?}"));
}

#[test]
fn a_panic_fails_and_another_platform_stops_at_an_error() {
    let scratch = Scratch::new();
    let source = "fn main() { /* */ println!(\"so far\"); None::<u8>.unwrap(); } // ??/";
    scratch.problem("a", source, "", "");
    scratch.run(&["paste", "a", "--lang", "c"]).expect(1, &["RE on sample 1", "101", "panicked"]);
    scratch.run(&["paste", "a", "--lang", "c", "--no-check", "-o", "a.c"]).expect(0, &[]);
    let gcc = |flags: &[&str]| {
        Run::of(scratch.command("gcc", &["a.c", "-ansi", "-Wall", "-Werror"]).args(flags))
    };
    gcc(&["-U__linux__"]).expect(1, &["#error This file holds machine code for x86-64 Linux"]);
    gcc(&["-o", "a"]).expect(0, &[]);
    Run::of(&mut scratch.command("./a", &[])).expect(101, &["so far"]);
}
