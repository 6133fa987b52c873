//! Cutting makes real crates small enough. That it leaves the same program is the concern of the
//! property test in `tools/paste`.

use crate::paste_sources::{package, with_module};
use crate::scratch::Scratch;

#[test]
fn macro_rules_that_only_the_judge_will_use_stay() {
    let source = r#"
        fn main() {
            proconio::input! { n: u8 }
            #[cfg(ONLINE_JUDGE)]
            proconio::input! { mut more: [(u8, u8); 1] }
            println!("{n}");
        }"#;
    pasted(&package(&["proconio"]), source, "3 1 2", "3");
}

#[test]
fn a_public_function_of_the_solution_keeps_no_unused_method() {
    let scratch = with_module(
        &[],
        "pub struct Row; impl Row { pub fn len(&self) -> usize { only_for_len() } } fn only_for_len() -> usize { 0 }",
    );
    let source = r#"use cplib::extra::Row;
        pub fn solve(_: Row) -> usize { "ab".len() }
        fn main() { println!("{}", solve(Row)); }"#;
    let paste = pasted(&scratch, source, "", "2");
    assert!(paste.contains("pub fn solve") && !paste.contains("only_for_len"), "{paste}");
}

/// The checked paste for Codeforces, which must be the cut one.
#[track_caller]
fn pasted(scratch: &Scratch, source: &str, input: &str, output: &str) -> String {
    scratch.problem("a", source, input, output);
    let run = scratch.run(&["paste", "a", "--judge", "codeforces"]);
    let run = run.expect(0, &["1 of 1 samples passed"]);
    assert!(!run.stderr.contains("uncut"), "{}", run.stderr);
    run.stdout
}

#[test]
fn gcd_takes_half_of_codeforces_limit_at_most() {
    let source = r#"fn main() {
        proconio::input! { a: u64, b: u64 }
        println!("{}", num_integer::gcd(a, b));
    }"#;
    let size = pasted(&package(&["num-integer", "proconio"]), source, "12 18", "6").len();
    assert!(size <= 32768, "{size}");
}

#[test]
fn lower_bound_takes_a_quarter_at_most() {
    let source = r#"use superslice::Ext;
    fn main() {
        proconio::input! { x: i32 }
        println!("{}", [1, 5, 9].lower_bound(&x));
    }"#;
    let size = pasted(&package(&["superslice", "proconio"]), source, "5", "1").len();
    assert!(size <= 16384, "{size}");
}

#[test]
fn sorting_floats_fits_codeforces() {
    let source = r#"fn main() {
        proconio::input! { n: usize, mut values: [f64; n] }
        values.sort_by_key(|&value| ordered_float::OrderedFloat(value));
        println!("{}", values[0]);
    }"#;
    pasted(&package(&["ordered-float", "proconio"]), source, "3 2.5 0.5 1", "0.5");
}

#[test]
fn several_structures_fit_codeforces_and_a_method_of_one_name_brings_no_other() {
    let source = r#"
    use ac_library::{convolution, Dsu, LazySegtree, MapMonoid, Max, ModInt998244353 as Mint};
    use itertools::{iproduct, Itertools};

    struct Add;

    impl MapMonoid for Add {
        type M = Max<i64>;
        type F = i64;
        fn identity_map() -> i64 { 0 }
        fn mapping(f: &i64, x: &i64) -> i64 { f + x }
        fn composition(f: &i64, g: &i64) -> i64 { f + g }
    }

    fn main() {
        proconio::input! { n: usize, values: [i64; n] }
        let mut tree = LazySegtree::<Add>::from(values.clone());
        tree.apply_range(0..n, 1);
        let mut groups = Dsu::new(n);
        for (i, j) in iproduct!(0..n, 0..n) {
            groups.merge(i, j);
        }
        let product = convolution(&values.iter().map(|&x| Mint::new(x)).collect_vec(), &[Mint::new(1)]);
        let steps = values.iter().sorted().dedup().tuple_windows::<(_, _)>().count();
        println!("{} {steps} {} {}", tree.all_prod(), (0..n).permutations(n).count(), product.iter().sum::<Mint>());
    }"#;
    let paste =
        pasted(&package(&["ac-library-rs", "itertools", "proconio"]), source, "3 1 2 3", "4 2 6 6");
    // Only `Itertools::merge` needs it.
    assert!(!paste.contains("mod either"));
}

#[test]
fn an_unused_import_and_a_variable_named_like_a_crate_bring_nothing() {
    let source = r#"use num::*;
    use itertools::Itertools;
    fn main() {
        proconio::input! { num: i64 }
        println!("{}", [num.pow(2).abs().to_string()].join(" "));
    }"#;
    let paste = pasted(&package(&["itertools", "num", "proconio"]), source, "3", "9");
    assert!(!paste.contains("mod num") && !paste.contains("mod itertools"), "{paste}");
}
