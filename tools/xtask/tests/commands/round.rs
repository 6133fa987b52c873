//! `cargo round`.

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
    fn wait_for_file(scratch: &Scratch, file: &str, lines: usize) -> String {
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
}
