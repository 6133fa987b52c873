//! `cargo round`.

#[cfg(unix)]
mod terminal;

use crate::listen::Listener;
use crate::scratch::Scratch;
use serde_json::json;
use std::fs;

fn start(scratch: &Scratch, options: &[&str]) -> Listener {
    Listener::of(scratch.start(&[&["round", "--port", "0"], options].concat()))
}

/// As editors do that never write to the file itself.
fn save(scratch: &Scratch, name: &str, body: &str) {
    scratch.write("src/bin/.draft", format!("fn main() {{ {body} }}"));
    fs::rename(scratch.path("src/bin/.draft"), scratch.path(&format!("src/bin/{name}.rs")))
        .unwrap();
}

#[test]
fn only_a_save_that_passes_is_pasted() {
    let scratch = Scratch::new();
    let round = start(&scratch, &["-o", "submit.rs"]);
    round.import("Heat A", "", json!({}));
    round.import("Heat B", "", json!({}));
    let states = || round.process.wait_for("[heat_a");
    assert_eq!(states(), "[heat_a new | heat_b new]");
    save(&scratch, "heat_b", "broken");
    assert_eq!(states(), "[heat_a new | heat_b failed]");
    assert!(!scratch.path("submit.rs").exists());
    save(&scratch, "heat_b", "println!(\"{}\", 2 + 3)");
    assert_eq!(states(), "[heat_a new | heat_b passed] in submit.rs: heat_b");
    save(&scratch, "heat_b", "println!(\"6\")");
    assert_eq!(states(), "[heat_a new | heat_b failed] in submit.rs: an earlier save of heat_b");
    assert!(scratch.read("submit.rs").contains("2 + 3"));

    scratch.write("submit.rs", "my notes");
    save(&scratch, "heat_b", "println!(\"5\")");
    assert!(states().starts_with("[heat_a new | heat_b no paste]"));
    assert_eq!(scratch.read("submit.rs"), "my notes");
}

#[test]
fn an_overflow_is_told_and_the_release_build_decides() {
    let scratch = Scratch::new();
    scratch.problem("wraps", "fn main() {}", "", "5\n");
    let round = start(&scratch, &["-o", "submit.rs"]);
    let wrap = |add| format!("println!(\"{{}}\", std::env::args().count() - 2 + {add})");
    save(&scratch, "wraps", &wrap(6));
    let line = round.process.wait_for("wraps passed despite overflow in a subtraction at ");
    assert!(line.ends_with("wraps.rs:1"), "{line}");
    assert!(scratch.read("submit.rs").contains("- 2 + 6"));
    save(&scratch, "wraps", &wrap(7));
    round.process.wait_for("[wraps failed] in submit.rs: an earlier save of wraps");
    save(&scratch, "wraps", "if cfg!(debug_assertions) { print!(\"4\") } println!(\"5\")");
    round.process.wait_for("[wraps passed] in submit.rs: wraps");
    save(&scratch, "wraps", "let mut n = 4; debug_assert!({ n += 1; true }); println!(\"{n}\")");
    round.process.wait_for("[wraps failed]");
    save(&scratch, "wraps", "");
    round.process.wait_for("[wraps failed]");
    scratch.rename("samples/wraps/1.out", "samples/wraps/1.out.txt");
    round.process.wait_for("not used: 1.out.txt");
    round.process.wait_for("[wraps not compared]");
}

#[test]
fn a_change_to_any_file_of_a_problem_makes_it_stale() {
    let scratch = Scratch::new();
    scratch.append("Cargo.toml", "stale_part = { path = 'part' }");
    scratch.write("part/Cargo.toml", "[package]\nname = 'stale_part'\nedition = '2021'");
    scratch.write("part/src/lib.rs", "pub const TWO: u8 = 2;");
    scratch.write("three.txt", "3");
    scratch.write("on_site.rs", "pub fn spare() {}");
    let sum = "#[cfg(ONLINE_JUDGE)] #[path = \"../../on_site.rs\"] mod on_site;
        println!(\"{}\", stale_part::TWO + include!(\"../../three.txt\"))";
    for name in ["stale_a", "stale_b"] {
        scratch.problem(name, "fn main() {}", "", "5\n");
    }
    let round = start(&scratch, &["-o", "submit.rs", "--judge", "codeforces"]);
    let expect = |line: &str| drop(round.process.wait_for(line));
    save(&scratch, "stale_a", sum);
    expect("[stale_a passed] in submit.rs: stale_a");
    save(&scratch, "stale_b", "broken");
    expect("[stale_a passed | stale_b failed] in submit.rs: stale_a");

    for (file, other_text) in
        [("three.txt", "40"), ("on_site.rs", ""), ("part/src/lib.rs", "pub const TWO: u8 = 20;")]
    {
        let text = scratch.read(file);
        scratch.write(file, other_text);
        expect("[stale_a edited | stale_b failed] in submit.rs: an earlier save of stale_a");
        scratch.write(file, text);
        expect("[stale_a passed | stale_b failed] in submit.rs: stale_a");
    }

    // An editor's own files and a checker's log are no save, or else this line would say `edited`.
    for other in [".1.in", "1.in~", "checker.log"] {
        scratch.write(&format!("samples/stale_a/{other}"), "");
    }
    save(&scratch, "stale_b", "still broken");
    assert!(round.process.wait_for("[stale_a").starts_with("[stale_a passed | stale_b failed]"));

    // As with `git stash -u`, all samples go and come back. The other problem is not pasted.
    fs::rename(scratch.path("samples"), scratch.path("stash")).unwrap();
    expect("[stale_a edited | stale_b failed]");
    fs::rename(scratch.path("stash"), scratch.path("samples")).unwrap();
    expect("[stale_a passed | stale_b failed]");
    scratch.write("samples/stale_a/1.out", "66\n");
    expect("[stale_a failed | stale_b failed] in submit.rs: an earlier save of stale_a");
}

#[test]
fn only_writing_into_one_problem_makes_it_current() {
    let scratch = Scratch::new();
    scratch.write("tests/samples.rs", "fn main() {}");
    for name in ["focus_a", "focus_b", "focus_old"] {
        scratch.problem(name, "fn main(){}", "", "");
    }
    scratch.run(&["archive", "focus_old"]).expect(0, &[]);
    let round = start(&scratch, &[]);
    save(&scratch, "focus_a", "/* one */");
    round.process.wait_for("[focus_a passed]");

    // An import makes the round look at every file, and then print the states.
    let mut clicks = 0;
    let mut assert_nothing_else_is_judged = || {
        clicks += 1;
        round.import(&format!("Click {clicks}"), "", json!({}));
        let states = round.process.wait_for(&format!("click_{clicks} new]"));
        assert!(states.starts_with("[focus_a passed | click_1 "), "{states}");
        assert_eq!(states.matches("focus_").count(), 1, "{states}");
    };
    scratch.run(&["archive", "--restore", "focus_old"]).expect(0, &[]);
    scratch.run(&["judge", "focus_old"]).expect(0, &[]);
    assert_nothing_else_is_judged();
    scratch.rename("src/bin/focus_old.rs", "src/bin/focus_new.rs");
    scratch.write("src/bin/focus_b.rs", "fn main(){}");
    assert_nothing_else_is_judged();
    // This is what `cargo fmt` writes.
    scratch.write("src/bin/focus_b.rs", "fn main() {}\n");
    assert_nothing_else_is_judged();
    save(&scratch, "focus_brute", "");
    round.process.wait_for("focus_brute has no samples and no URL, so focus_a stays current");

    scratch.write("src/lib.rs", "// Saved with the problem.");
    save(&scratch, "focus_b", "/* two */");
    let states = round.process.wait_for("| focus_brute edited | focus_b passed]");
    assert!(states.starts_with("[focus_a edited"), "{states}");
}

#[cfg(unix)]
#[test]
fn an_indirect_feature_and_a_checkers_script_are_watched() {
    let scratch = Scratch::new();
    scratch.append("Cargo.toml", "far_outer.path = 'outer'");
    let manifest = |name: &str, more: &str| {
        let text =
            format!("[package]\nname = 'far_{name}'\nedition = '2021'\nlicense = 'MIT'\n{more}");
        scratch.write(&format!("{name}/Cargo.toml"), text);
    };
    manifest("outer", "[dependencies]\nfar_inner.path = '../inner'");
    manifest("inner", "[features]\nbig = []");
    scratch.write("outer/src/lib.rs", "pub use far_inner::IS_BIG;");
    scratch.write("inner/src/lib.rs", "pub const IS_BIG: bool = cfg!(feature = \"big\");");
    scratch.write("check", "grep -q false \"$2\"");
    scratch.problem("far", "fn main() {}", "", "");
    scratch.write("samples/far/problem.toml", "checker = 'sh ../../check'");
    let round = start(&scratch, &["-o", "submit.rs"]);
    save(&scratch, "far", "println!(\"{}\", far_outer::IS_BIG)");
    round.process.wait_for("[far passed]");
    manifest("inner", "[features]\nbig = []\ndefault = ['big']");
    round.process.wait_for("[far failed]");
    scratch.write("check", "grep -q true \"$2\"");
    round.process.wait_for("[far passed] in submit.rs: far");
}

#[test]
fn a_problem_that_names_no_site_is_compared_as_the_chosen_site_does() {
    let scratch = Scratch::new();
    scratch.problem("two_lines", "fn main() {}", "", "1 2\n");
    let round = start(&scratch, &["--judge", "luogu"]);
    save(&scratch, "two_lines", "println!(\"1\\n2\")");
    assert_eq!(round.process.wait_for("[two_lines"), "[two_lines failed]");
    scratch.run(&["paste", "two_lines", "--judge", "luogu"]).expect(1, &["gets WA on sample 1"]);
    scratch.run(&["judge", "two_lines"]).expect(0, &["1 accepted"]);
}

#[test]
fn a_file_that_is_no_paste_is_never_the_output() {
    let scratch = Scratch::new();
    let round = |file| scratch.run(&["round", "--port", "0", "-o", file]);
    round("LICENSE").expect_refusal(2, &["LICENSE exists and is not a paste"]);
    for file in ["src/out.rs", "tests/out.rs"] {
        scratch.write(&file.replace("out.rs", "notes.txt"), "");
        round(file).expect_refusal(2, &["among the workspace's sources"]);
    }
    round("missing/out.rs").expect_refusal(2, &["cannot write missing/out.rs"]);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::scratch::Run;
    use std::time::Duration;

    /// The text of `file`, once it has `lines` lines.
    pub fn wait_for_file(scratch: &Scratch, file: &str, lines: usize) -> String {
        let mut texts = (0..60_000).filter_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            fs::read_to_string(scratch.path(file)).ok()
        });
        texts.find(|text| text.matches('\n').count() == lines).unwrap()
    }

    fn signal(scratch: &Scratch, signal: &str, process: &str) -> bool {
        let kill = format!("kill -{signal} {process}");
        Run::of(&mut scratch.command("sh", &["-c", &kill])).code == Some(0)
    }

    #[test]
    fn a_newer_save_and_ctrl_c_stop_the_work_in_hand() {
        let scratch = Scratch::new();
        let mut round = start(&scratch, &["-o", "submit.rs"]);
        round.import("Slow", "", json!({ "timeLimit": 600_000 }));
        round.import("Quick", "", json!({}));
        let start_slow = |file: &str| {
            let body = format!(
                "std::fs::write({:?}, format!(\"{{}}\\n\", std::process::id())).unwrap();
                 std::thread::sleep(std::time::Duration::from_secs(500));",
                scratch.path(file)
            );
            save(&scratch, "slow", &body);
            wait_for_file(&scratch, file, 1)
        };
        let has_ended = |process: &str| {
            (0..3000).any(|_| {
                std::thread::sleep(Duration::from_millis(10));
                let state =
                    Run::of(&mut scratch.command("ps", &["-o", "stat=", "-p", process.trim()]));
                state.stdout.trim().is_empty() || state.stdout.contains('Z')
            })
        };
        let first = start_slow("first");
        // Two saves within a moment would count as one "save all", which chooses no problem.
        std::thread::sleep(Duration::from_millis(500));
        assert!(signal(&scratch, "0", &first));
        save(&scratch, "quick", "println!(\"5\")");
        let states = round.process.wait_for("quick passed");
        assert_eq!(states, "[slow edited | quick passed] in submit.rs: quick");
        assert!(has_ended(&first));

        let second = start_slow("second");
        assert!(signal(&scratch, "INT", &round.process.child.id().to_string()));
        assert_eq!(round.process.child.wait().unwrap().code(), Some(130));
        assert!(has_ended(&second));
    }

    #[test]
    fn a_contests_first_problem_opens_last() {
        let scratch = Scratch::new();
        let round = start(&scratch, &["--open", "sh -c 'basename \"$0\" >> opened'"]);
        for name in ["A", "B", "C"] {
            round.import(name, "", json!({ "batch": { "id": "1", "size": 3 } }));
        }
        assert_eq!(wait_for_file(&scratch, "opened", 3), "c.rs\nb.rs\na.rs\n");
    }

    #[test]
    fn a_click_on_an_archived_problem_opens_it() {
        let scratch = Scratch::new();
        let url = "https://codeforces.com/contest/77/problem/A";
        scratch.problem("cf_77_a", "fn main() {}", "1 5\n", "5\n");
        scratch.write("samples/cf_77_a/problem.toml", format!("url = '{url}'"));
        scratch.run(&["archive", "cf_77_a"]).expect(0, &[]);
        let round = start(&scratch, &["--open", "sh -c 'echo \"$0\" >> opened'"]);
        let file = "archive/src/bin/cf_77_a.rs";
        assert!(round.import("A. Old", url, json!({})).contains(file));
        assert!(wait_for_file(&scratch, "opened", 1).ends_with(&format!("/{file}\n")));
    }
}

#[test]
fn checks_that_fail_are_told_and_a_deleted_problem_leaves_the_line() {
    let scratch = Scratch::new();
    for name in ["unchecked", "deleted"] {
        scratch.problem(name, "fn main() {}", "", "");
    }
    let round = start(&scratch, &[]);
    save(&scratch, "deleted", "return");
    round.process.wait_for("[deleted passed]");
    save(&scratch, "unchecked", "if cfg!(debug_assertions) { std::process::abort() }");
    round.process.wait_for("overflows were not fully checked");
    fs::remove_file(scratch.path("src/bin/deleted.rs")).unwrap();
    round.process.wait_for("[unchecked passed]");
}

#[test]
fn a_folder_of_loose_files_has_a_round_with_or_without_a_package() {
    for has_package in [false, true] {
        let scratch = Scratch::empty();
        if has_package {
            scratch
                .write("Cargo.toml", "[workspace]\n[package]\nname = 'around'\nedition = '2021'");
            scratch.write("src/lib.rs", "");
        }
        let round = start(&scratch, &["-o", "submit.rs"]);
        scratch.write("later.rs", "// It has no main yet.");
        scratch.case("later", "1", "", "5");
        round.import("Loose A", "", json!({}));
        round.process.wait_for("[loose_a new]");
        assert_eq!(scratch.path("loose_a.rs").exists(), !has_package);
        scratch.write("later.rs", "fn main() { println!(\"5\") }");
        round.process.wait_for("[loose_a new | later passed] in submit.rs: later");
        if !has_package {
            scratch.append("loose_a.rs", "// Saved.");
            round.process.wait_for("[loose_a passed | later passed] in submit.rs: loose_a");
            let names = fs::read_dir(scratch.path("")).unwrap().map(|it| it.unwrap().file_name());
            let mut names = Vec::from_iter(names);
            names.sort();
            assert_eq!(names, ["later.rs", "loose_a.rs", "samples", "submit.rs"]);
        }
    }
}
