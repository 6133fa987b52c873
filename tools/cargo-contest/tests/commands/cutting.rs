//! Cutting makes real crates small enough. That it leaves the same program is the concern of the
//! property test in `tools/paste`.

mod rules;

use crate::paste_sources::{expect_cut, package, paste, with_module};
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
    pasted(&package(&["proconio"]), source, "3");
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
    let paste = pasted(&scratch, source, "2");
    assert!(paste.contains("pub fn solve") && !paste.contains("only_for_len"), "{paste}");
}

/// The checked paste for Codeforces, which must be the cut one.
#[track_caller]
fn pasted(scratch: &Scratch, source: &str, output: &str) -> String {
    expect_cut(paste(scratch, "codeforces", source, output)).stdout
}

#[test]
fn one_call_into_a_crate_takes_little_room() {
    let scratch = package(&["num-integer", "ordered-float", "proconio", "superslice"]);
    for (code, most) in [
        ("num_integer::gcd(a[0], a[2])", 32_768),
        ("superslice::Ext::lower_bound(&[1, 5][..], &a[0])", 16_384),
        ("{ a.sort_by_key(|&x| ordered_float::OrderedFloat(x as f64)); a[0] }", 65_535),
    ] {
        let read = "proconio::input! { n: usize, mut a: [u64; n] }";
        let source = format!(r#"fn main() {{ {read} println!("{{}}", {code}); }}"#);
        let size = pasted(&scratch, &source, "1").len();
        assert!(size <= most, "{code}: {size}");
    }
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
    let paste = pasted(&package(&["ac-library-rs", "itertools", "proconio"]), source, "4 2 6 6");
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
    let paste = pasted(&package(&["itertools", "num", "proconio"]), source, "9");
    assert!(!paste.contains("mod num") && !paste.contains("mod itertools"), "{paste}");
}
