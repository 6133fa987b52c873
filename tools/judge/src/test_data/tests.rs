//! The layouts of test data that people download.

use super::*;

/// Each case as `name: input answer`, then `skipped:` and `fault:` where there is something to say.
fn found(files: &str) -> String {
    let mut files: Vec<PathBuf> = files.split_whitespace().map(PathBuf::from).collect();
    files.sort();
    let TestData { cases, skipped, fault } = TestData::among(Path::new(""), files);
    let mut lines = Vec::new();
    for Case { name, input, expected } in cases {
        let answer = shown(&expected).replace(".no answer", "-");
        lines.push(format!("{name}: {} {answer}", shown(&input)));
    }
    lines.extend(skipped.iter().map(|file| format!("skipped: {}", shown(file))));
    lines.extend(fault.map(|fault| format!("fault: {fault}")));
    lines.join("\n").replace('\\', "/")
}

#[test]
fn each_sites_layout_pairs() {
    for (site, name, input, answer) in [
        ("Kattis", "secret/a/1", "secret/a/1.in", "secret/a/1.ans"),
        ("Polygon", "tests/01", "tests/01", "tests/01.a"),
        ("Library Checker", "max_00", "in/max_00.in", "out/max_00.out"),
        ("AtCoder", "A/01", "A/in/01.txt", "A/out/01.txt"),
        ("AtCoder, same names", "01", "in/01.in", "out/01.in"),
        ("AtCoder, older", "in01", "in/in01.txt", "out/in01.txt"),
        ("yukicoder", "test/input1", "test_in/input1.txt", "test_out/input1.txt"),
        ("HackerRank", "00", "input/input00.txt", "output/output00.txt"),
        ("COCI", "x/x.1a", "x/x.in.1a", "x/x.out.1a"),
        ("COCI's samples", "x.dummy.1", "x.dummy.in.1", "x.dummy.out.1"),
        ("Themis", "01/CARD", "01/CARD.INP", "01/card.out"),
        ("Code Jam", "set_1/ts1", "set_1/ts1_input.txt", "set_1/ts1_output.txt"),
        ("a folder a case", "7", "7/input.txt", "7/expected_output.txt"),
        ("one case", "input", "input.txt", "output.txt"),
        ("two extensions", "1", "1.in.txt", "1.sol.txt"),
        ("a telling name", "time_out", "time_out.in", "time_out.out"),
        ("a telling name in folders", "out_of", "in/out_of.txt", "out/out_of.txt"),
    ] {
        assert_eq!(
            found(&format!("{answer} {input}")),
            format!("{name}: {input} {answer}"),
            "{site}"
        );
    }
}

#[test]
fn the_rest_of_a_package_is_skipped() {
    let others = [
        "a.out",
        "input_validators/v/run",
        "invalid_input/1.in",
        "output_validators/v/run",
        "sample/1.desc",
        "sample/1.out",
        "sample/1.txt",
        "statement/input.tex",
        "statement/output.tex",
        "tests/validator-tests/01",
    ];
    assert_eq!(
        found(&format!("sample/1.in sample/1.ans {}", others.join(" "))),
        format!("sample/1: sample/1.in sample/1.ans\nskipped: {}", others.join("\nskipped: "))
    );
}

#[test]
fn the_programs_of_a_problems_repository_are_no_cases() {
    let others = ["checker", "gen/example_00.in", "gen/max", "gen/max.cpp", "sol/ok", "sol/ok.cpp"];
    assert_eq!(
        found(&format!("in/example_00.in out/example_00.out {}", others.join(" "))),
        format!(
            "example_00: in/example_00.in out/example_00.out\nskipped: {}",
            others.join("\nskipped: ")
        )
    );
}

#[test]
fn cases_whose_names_differ_only_in_such_words_stay_apart() {
    assert_eq!(
        found("z.in z.out z_in.in z_in.out z_out.in A.in A.out a.in a.out"),
        "A: A.in A.out\na: a.in a.out\nz: z.in z.out\nz_in: z_in.in z_in.out\nz_out: z_out.in -"
    );
    assert_eq!(
        found("in/z_in in/z_out out/z_in out/z_out"),
        "z_in: in/z_in out/z_in\nz_out: in/z_out out/z_out"
    );
}

#[test]
fn numbers_are_in_order_and_an_input_may_lack_its_answer() {
    assert_eq!(found("10/x.in 2/x.in 2/x.out"), "2/x: 2/x.in 2/x.out\n10/x: 10/x.in -");
    assert_eq!(found("01 01.a 02"), "01: 01 01.a\n02: 02 -");
}

#[test]
fn what_cannot_be_paired_is_a_fault() {
    for (files, fault) in [
        ("01 01.a 01.out", "01, 01.a, 01.out are files of one case"),
        ("in/1.in in/1.out out/1.out", "are files of one case"),
        ("in/1.txt out/1.txt ans/1.txt", "are files of one case"),
        ("in/1.txt out/01.txt", "in/1.txt has no answer, and out/01.txt has no input"),
        ("1.in 1.res", "1.in has no answer, and 1.res has no input"),
        ("tests.ZIP", "tests.ZIP is packed; unpack it"),
        ("first second", "has no cases"),
    ] {
        assert!(found(files).contains(fault), "{}", found(files));
    }
}
