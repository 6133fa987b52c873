//! Published crates. The docs call one tried only if it is pasted here.

use super::{expect_cut, package, paste};
use crate::scratch::Scratch;

/// Pastes a solution whose `main` has this `body`.
#[track_caller]
fn assert_prints(scratch: &Scratch, site: &str, body: &str, output: &str) {
    expect_cut(paste(scratch, site, &format!("fn main() {{ {body} }}"), output));
}

#[test]
fn small_crates_fit_codeforces_together() {
    let body = r#"
        use superslice::Ext;
        lazy_static::lazy_static! { static ref ONE: u8 = 1; }
        static TWO: once_cell::sync::Lazy<u8> = once_cell::sync::Lazy::new(|| 2);
        let mut order = [1, 2];
        permutohedron::LexicalPermutation::next_permutation(&mut order[..]);
        let few: smallvec::SmallVec<[u8; 2]> = smallvec::smallvec![3, 4, 5];
        println!("{} {} {:?} {} {} {}", *ONE, *TWO, maplit::btreeset! {7}, order[0], few[2], few.lower_bound(&4));"#;
    let crates = ["lazy_static", "maplit", "once_cell", "permutohedron", "smallvec", "superslice"];
    assert_prints(&package(&crates), "codeforces", body, "1 2 {7} 2 5 1");
}

#[test]
#[ignore = "slow; .ci/before-release runs it"]
fn large_crates_under_edition_2024() {
    let bodies = [
        (
            r#"println!("{} {}", num::rational::Ratio::new(2i64, 4), num::BigInt::from(2).pow(70));"#,
            "1/2 1180591620717411303424",
        ),
        (
            r#"let a = ndarray::Array2::<i64>::ones((2, 3)); println!("{}", a.sum() + a[[1, 2]]);"#,
            "7",
        ),
        (
            r#"let g = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (2, 3)]);
            let m: indexmap::IndexMap<u8, u8> = [(3, 1)].into();
            println!("{} {}", petgraph::algo::connected_components(&g), m[0]);"#,
            "2 1",
        ),
        (
            r#"let a = im_rc::OrdMap::unit(1, 2); println!("{} {}", a.update(3, 4).len(), a.len());"#,
            "2 1",
        ),
    ];
    let scratch = package(&["im-rc", "indexmap", "ndarray", "num", "petgraph"]);
    for (body, output) in bodies {
        assert_prints(&scratch, "library-checker", body, output);
    }
}

#[test]
fn a_crate_of_edition_2015() {
    let body =
        r#"let (a, b): (u8, u8) = whiteread::parse_string("1 2").unwrap(); println!("{}", a + b);"#;
    assert_prints(&package(&["whiteread"]), "codeforces", body, "3");
}

fn assert_rand_needs_a_small_seeded_generator(name: &str, unseeded: &str) {
    let scratch = package(&[name]);
    let paste = |rng: &str| {
        let source = format!(
            "use {name}::prelude::*;\nfn main() {{\n    let mut v = [1, 2, 3];\n    v.shuffle(&mut {rng});\n    println!(\"{{}}\", v.iter().sum::<u8>());\n}}"
        );
        paste(&scratch, "codeforces", &source, "6")
    };
    expect_cut(paste("SmallRng::seed_from_u64(1)"));
    paste(unseeded).expect_refusal(1, &["a.rs:4", "entropy", "SmallRng::seed_from_u64"]);
    paste("StdRng::seed_from_u64(1)").expect(1, &["limit of 65535", "rand::rngs::SmallRng"]);
}

#[test]
fn rand_pastes_with_a_small_seeded_generator() {
    assert_rand_needs_a_small_seeded_generator("rand", "rand::rng()");
}

#[test]
#[ignore = "slow; .ci/before-release runs it"]
fn so_does_rand_0_8() {
    assert_rand_needs_a_small_seeded_generator("rand8", "rand8::thread_rng()");
}

#[test]
fn an_unused_import_of_the_systems_entropy_is_dropped() {
    let scratch = package(&["rand8"]);
    expect_cut(paste(&scratch, "generic", "use rand8::{thread_rng, Rng};\nfn main() {}", ""));
}

#[test]
fn the_apache_licence_is_carried_as_its_short_notice() {
    let scratch = package(&["proconio", "superslice"]);
    scratch.write("LICENSE", "All rights reserved.");
    scratch.write(
        "src/bin/a.rs",
        "fn main() { proconio::input! { x: u8 } superslice::Ext::lower_bound(&[1][..], &x); }",
    );
    let parts = [
        "superslice 1.0.0 (Apache-2.0): Copyright",
        "www.apache.org/licenses/LICENSE-2.0",
        "Permission is hereby granted",
    ];
    let run = scratch.run(&["paste", "a", "--no-check"]).expect(0, &parts);
    assert!(!run.stdout.contains("TERMS AND CONDITIONS"));
}
