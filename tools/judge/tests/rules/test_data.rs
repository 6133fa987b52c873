//! The layouts of test data that people download.

use judge::{Case, TestData};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

fn folder_with(files: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split_whitespace().map(|file| folder.path().join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "1").unwrap();
    }
    folder
}

/// Each case as `name: input answer`, then `skipped:` and `fault:` where there is something to say.
fn found(files: &str) -> String {
    let folder = folder_with(files);
    let shown = |path: &Path| path.strip_prefix(&folder).unwrap_or(path).display().to_string();
    let TestData { cases, skipped, fault } = TestData::find(folder.path()).unwrap();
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

/// Other systems may not keep `A.in` beside `a.in`.
#[cfg(target_os = "linux")]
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

#[test]
fn a_source_gets_the_pairs_beside_it_and_no_other_problems() {
    let folder = folder_with(
        "a.rs a.cpp a.in1 a.ans1 a_input0.txt a_output0.txt a_7.in a_7.ans a_9.in a.in \
         a1.in a1.out a_2.cpp a_2.in a_2.out a_2_input0.txt a_2_output0.txt a_hard.in a_hard.out ab.in1 ab.ans1",
    );
    fs::write(folder.path().join("a.out"), b"\x7fELF\0").unwrap();
    let inputs = |source: &str| {
        let cases = TestData::beside(&folder.path().join(source)).unwrap();
        Vec::from_iter(cases.iter().map(|it| it.input.file_name().unwrap().display().to_string()))
    };
    assert_eq!(inputs("a.rs"), ["a.in1", "a_input0.txt", "a_7.in"]);
    assert_eq!(inputs("a1.rs"), ["a1.in"]);
    assert_eq!(inputs("a_2.rs"), ["a_2.in", "a_2_input0.txt"]);
}

#[test]
fn samples_pair_by_extension_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    for file in "x10.in x10.ans x2.in x2.ans x2.out A.IN a.Ans .b.in input.txt".split(' ') {
        fs::write(folder.path().join(file), "").unwrap();
    }
    let cases = judge::find_cases(folder.path()).unwrap();
    let answers: Vec<_> = cases.iter().map(|case| case.expected.file_name().unwrap()).collect();
    assert_eq!(answers, ["a.Ans", "x2.out", "x10.ans"]);
    assert!(cases.iter().all(|case| case.input.exists()));
}
