//! C pastes, which run only on x86-64 Linux.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use crate::scratch::{FIVE, Run, Scratch};

#[track_caller]
fn assert_pastes(source: &str, input: &str, output: &str) -> String {
    let scratch = Scratch::new();
    scratch.append("Cargo.toml", "ac-library-rs = '0.2'\nrustc-hash = '2'");
    scratch.problem("a", source, input, output);
    scratch
        .run(&["paste", "a", "--judge", "uva"])
        .expect(0, &["1 of 1 samples passed", "machine code"])
        .stdout
}

#[test]
fn the_five_fit_and_pass_their_samples() {
    let scratch = Scratch::new();
    for name in FIVE {
        scratch.copy(&format!("src/bin/{name}.rs"));
        scratch.copy(&format!("samples/{name}"));
        let run = scratch
            .run(&["paste", name, "--lang", "c"])
            .expect(0, &["samples passed", "Permission is hereby granted"]);
        assert!(run.stdout.len() <= 40_000, "{name}: {}", run.stdout.len());
        assert_eq!(run.stderr.contains("Windows"), name == "frog_jump");
        // Only UVa's advised size leaves no room for the source.
        assert_eq!(run.stdout.contains("cplib::run("), !["hangman", "crossword"].contains(&name));
    }
    let default = scratch.run(&["paste", "crossword", "--no-check"]);
    default.expect(
        0,
        &["bytes of C for uva", "is not known", "may refuse a file of over 10000 bytes"],
    );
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
fn refusals_name_the_users_own_line() {
    let scratch = Scratch::new();
    scratch.write(
        "src/bin/a.rs",
        "#[cfg(test)]\nmod tests {\n}\n\nfn main() {\n    std::fs::read(\"x\").unwrap();\n}\n",
    );
    scratch.write("src/bin/b/main.rs", "mod work;\nfn main() { work::go() }\n");
    scratch.write("src/bin/b/work.rs", "pub fn go() {\n    std::thread::spawn(|| ());\n}\n");
    scratch.run(&["paste", "a", "--lang", "c"]).expect_refusal(1, &["a.rs:6", "`fs`"]);
    scratch.run(&["paste", "b", "--lang", "c"]).expect_refusal(1, &["work.rs:2", "`spawn`"]);
    scratch.write("src/bin/c.rs", "fn main() { println!(\"{}\", 1) }");
    scratch.write("judges.toml", "[uva]\nsize_limit = 2000");
    scratch.run(&["paste", "c", "--judge", "uva"]).expect(1, &["limit of 2000", "core::fmt"]);
}

#[test]
fn a_panic_fails_and_another_platform_stops_at_an_error() {
    let scratch = Scratch::new();
    scratch.problem(
        "a",
        "fn main() { /* */ println!(\"so far\"); None::<u8>.unwrap(); } // ??/",
        "",
        "",
    );
    scratch.run(&["paste", "a", "--lang", "c"]).expect(1, &["RE on sample 1", "101", "panicked"]);
    scratch.run(&["paste", "a", "--lang", "c", "--no-check", "-o", "a.c"]).expect(0, &[]);
    let gcc = |flags: &[&str]| {
        Run::of(scratch.command("gcc", &["a.c", "-ansi", "-Wall", "-Werror"]).args(flags))
    };
    gcc(&["-U__linux__"]).expect(1, &["#error This file holds machine code for x86-64 Linux"]);
    gcc(&["-o", "a"]).expect(0, &[]);
    Run::of(&mut scratch.command("./a", &[])).expect(101, &["so far"]);
}
