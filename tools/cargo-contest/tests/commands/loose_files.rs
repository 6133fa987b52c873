//! Files that are no binary of a package that cargo would build.

use crate::other_projects::{DOUBLE, package};
use crate::scratch::{Run, Scratch};
use serde_json::json;

fn names_in(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(scratch.path(folder)).unwrap();
    let mut names = Vec::from_iter(entries.map(|it| it.unwrap().file_name().display().to_string()));
    names.sort();
    names
}

#[test]
fn a_name_means_the_file_beside_the_user() {
    let around = package("beside", "");
    around.write("src/bin/sum.rs", "fn main() {}");
    for scratch in [Scratch::empty(), around] {
        scratch.write("round 1/sum.rs", DOUBLE);
        scratch.write("round 1/sum.in1", "21");
        scratch.write("round 1/sum.ans1", "42");
        scratch.run_in("round 1", &["judge", "sum"]).expect(0, &["the pairs beside", "1 accepted"]);
        scratch.run_in("round 1", &["paste", "sum", "-o", "submit.rs"]).expect(0, &["1 of 1"]);
        scratch.run_in("round 1", &["judge", "submit"]).expect(2, &["no problem named"]);
    }
}

#[test]
fn a_folder_with_no_manifest_gets_atcoders_crates_and_nothing_else_is_written() {
    let scratch = Scratch::empty();
    let run = |arguments: &[&str]| scratch.run(arguments);
    run(&["scaffold", "a"]).expect(0, &["created a.rs", "created samples"]);
    run(&["scaffold", "a", "--checker"]).expect_refusal(2, &["needs a binary of a package"]);
    scratch.case("a", "1", "2 3 4", "7");
    let note = "a has no Cargo.toml, so it gets AtCoder's itertools 0.14.0, proconio 0.5.0\n";
    run(&["judge"]).expect(0, &[note, "1 accepted"]);
    run(&["paste", "--judge", "codeforces"]).expect(0, &["1 of 1 samples"]);
    assert_eq!(names_in(&scratch, ""), ["a.rs", "samples"]);

    #[cfg(unix)]
    {
        let slow =
            scratch.read("a.rs") + "mod either_way {} type _Unused = either::Either<u8, u8>;";
        scratch.write("a_slow.rs", slow);
        run(&["stress", "a", "--cases", "3", "--gen", "sh -c 'echo 1 $0'"])
            .expect(0, &["agree with the solution a_slow"]);
    }
}

#[test]
fn cphs_cases_come_with_their_site_and_limits_from_any_machine() {
    let scratch = Scratch::empty();
    let store = |file: &str, digit: &str, name: &str| {
        let tests = [("21", "42"), ("5", ""), ("", "")]
            .map(|(input, output)| json!({ "input": input, "output": output }));
        let stored = json!({
            "name": name, "url": "https://codeforces.com/contest/1/problem/A", "tests": tests,
            "timeLimit": 1234, "memoryLimit": 256, "srcPath": format!("c:\\Users\\me\\{file}"),
        });
        scratch.write(&format!(".cph/.{file}_{}.prob", digit.repeat(32)), stored.to_string());
    };
    scratch.write("a.rs", DOUBLE);
    store("a1.rs", "0", "A. Other");
    scratch.run(&["judge", "a"]).expect(1, &["no samples"]);
    store("a.rs", "1", "A. Double");
    scratch
        .run(&["judge", "a"])
        .expect(0, &["those of .cph", "1 accepted, 0 not, 1 with no answer"]);
    scratch.run(&["paste", "a"]).expect(0, &["for codeforces"]);
    store("a.rs", "2", "A. Of another round");
    scratch.run(&["judge", "a"]).expect(1, &["several problems for this file"]);
    scratch.write(&format!(".cph/.a.rs_{}.prob", "2".repeat(32)), "{");
    scratch.run(&["judge", "a"]).expect(2, &["2222.prob", "line 1"]);
    store("a.rs", "2", "A. Double");
    scratch.run(&["scaffold", "a"]).expect(0, &[]);
    assert!(scratch.read("samples/a/problem.toml").contains("time_limit_ms = 1234"));
}

#[test]
fn a_contest_that_has_left_its_workspace_works_by_name_with_its_lock_file() {
    let scratch = Scratch::empty();
    scratch.write(
        "Cargo.toml",
        "[workspace]\nmembers = ['new']\n[workspace.dependencies]\neither = '1'",
    );
    scratch.write(
        "new/Cargo.toml",
        "[package]\nname = 'new'\n[dependencies]\neither.workspace = true",
    );
    scratch.write("new/src/lib.rs", "");
    Run::of(&mut scratch.command("cargo", &["update", "either", "--precise", "1.13.0"]))
        .expect(0, &[]);
    scratch.write(
        "old/Cargo.toml",
        "[package]\nname = 'old'\nedition = '2021'\nlicense = 'MIT'\n[dependencies]\neither.workspace = true\n\
         [[bin]]\nname = 'old-a'\npath = 'src/bin/a.rs'\n[package.metadata.cargo-compete.bin]\n\
         old-a = { alias = 'a', problem = 'https://atcoder.jp/contests/x/tasks/x_a' }",
    );
    scratch.write("old/src/lib.rs", "pub const TWO: u32 = 2;");
    scratch.write(
        "old/src/bin/a.rs",
        DOUBLE.replace("2 *", "either::Left::<u32, u32>(old::TWO).into_inner() *"),
    );
    scratch.write("old/testcases/a.yml", "cases: [{ in: '2', out: '4' }]");
    for name in ["a", "old-a", "src/bin/a.rs"] {
        scratch.run_in("old", &["judge", name]).expect(0, &["cargo refuses", "1 accepted"]);
    }
    scratch.run_in("old", &["paste", "a"]).expect(0, &["for atcoder", "1 of 1", "either 1.13.0"]);
    assert_eq!(names_in(&scratch, "old"), ["Cargo.toml", "src", "testcases"]);
}

#[test]
fn a_crate_that_the_solution_never_names_cannot_fail_it() {
    for unused in [1, 9] {
        let entries = (0..=unused).map(|n| format!("part{n}.path = 'part{n}'\n"));
        let scratch =
            package("shunned", &format!("[dependencies]\n{}", String::from_iter(entries)));
        for n in 0..=unused {
            scratch.write(&format!("part{n}/Cargo.toml"), format!("[package]\nname = 'part{n}'"));
            scratch.write(
                &format!("part{n}/src/lib.rs"),
                if n == 0 { "pub const TWO: u32 = 2;" } else { "broken" },
            );
        }
        scratch.problem("shunning", &DOUBLE.replace("2 *", "part0::TWO *"), "2", "4");
        scratch.run(&["judge", "shunning"]).expect(0, &["1 accepted"]);
        scratch.write("src/bin/shunning.rs", "fn main() { oops }");
        scratch.run(&["judge", "shunning"]).expect(1, &["`oops`"]);

        // Only a module names the crate here.
        for n in 1..=unused {
            scratch.write(&format!("part{n}/src/lib.rs"), "");
        }
        scratch.write("two.rs", "pub use part0::TWO;");
        scratch.write(
            "src/bin/shunning.rs",
            "#[path = \"../../two.rs\"] mod two;".to_owned() + &DOUBLE.replace("2 *", "two::TWO *"),
        );
        scratch.run(&["judge", "shunning"]).expect(0, &["1 accepted"]);
    }
}
