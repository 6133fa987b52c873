//! `cargo scaffold --listen`, on a free loopback port.

use crate::scratch::{Background, Run, Scratch};
use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

pub struct Listener {
    address: String,
    pub process: Background,
}

impl Listener {
    fn start(scratch: &Scratch) -> Listener {
        Listener::of(scratch.start(&["scaffold", "--listen", "--port", "0"]))
    }

    pub fn of(process: Background) -> Listener {
        let address = process.wait_for("listening on").split(' ').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Listener { address, process }
    }

    /// The status of the response.
    fn send(&self, headers: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                format!("POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n{body}").as_bytes(),
            )
            .unwrap();
        let status = BufReader::new(stream).lines().next().unwrap().unwrap();
        status.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn post(&self, origin: &str, body: &str) -> u16 {
        let origin =
            if origin.is_empty() { String::new() } else { format!("Origin: {origin}\r\n") };
        self.send(&format!("{origin}Content-Length: {}\r\n", body.len()), body)
    }

    /// Sends a problem with one sample, as `changes` alter it, and returns the line about it.
    pub fn import(&self, name: &str, url: &str, changes: Value) -> String {
        let mut problem: Value = serde_json::from_str(&task(name, url, &["1 5\n"])).unwrap();
        problem.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_eq!(self.post("", &problem.to_string()), 200);
        self.process.wait_for(&format!("({name})"))
    }
}

fn task(name: &str, url: &str, inputs: &[&str]) -> String {
    let tests: Vec<_> =
        inputs.iter().map(|input| json!({ "input": input, "output": "5\n" })).collect();
    json!({ "name": name, "url": url, "timeLimit": 1500, "memoryLimit": 256, "tests": tests, "batch": { "size": 1 } }).to_string()
}

#[test]
fn a_problem_sent_twice_loses_nothing() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    let url = "https://codeforces.com/problemset/problem/954/G";
    assert_eq!(listener.post("moz-extension://id", &task("G. Castle", url, &["1 5\n"])), 200);
    let settings = format!(
        "url = \"{url}\"\ntitle = \"G. Castle\"\njudge = \"codeforces\"\ntime_limit_ms = 1500\nmemory_limit_mb = 256\n"
    );
    assert_eq!(scratch.read("samples/cf_954_g/problem.toml"), settings);
    assert!(
        scratch.read("src/bin/cf_954_g.rs").starts_with(&format!("// G. Castle\n// {url}\n\n"))
    );
    scratch.run(&["judge", "cf_954_g"]).expect(0, &["1 accepted"]);

    scratch.write("src/bin/cf_954_g.rs", "mine");
    scratch.append("samples/cf_954_g/problem.toml", "tolerance = 0.1");
    scratch.write("samples/cf_954_g/1.out", "mine");
    scratch.case("cf_954_g", "2", "mine", "mine");
    let again =
        task("G", "https://codeforces.com/contest/954/problem/G?locale=en", &["1 5\n", "2 2 3\n"]);
    assert_eq!(listener.post("", &again), 200);
    let files = [
        "src/bin/cf_954_g.rs",
        "samples/cf_954_g/1.out",
        "samples/cf_954_g/2.in",
        "samples/cf_954_g/3.in",
    ];
    assert_eq!(files.map(|file| scratch.read(file)), ["mine", "mine", "mine", "2 2 3\n"]);
    assert!(scratch.read("samples/cf_954_g/problem.toml").contains("tolerance"));
    listener.process.wait_for("1 new of 2 samples; samples/cf_954_g/1.out differs from the answer");

    // An editor's line ends are no difference, and an answer that was deleted is taken again.
    scratch.write("samples/cf_954_g/3.in", "\u{feff}2 2 3\r\n");
    scratch.write("samples/cf_954_g/3.out", "5 \r\n");
    std::fs::remove_file(scratch.path("samples/cf_954_g/1.out")).unwrap();
    assert_eq!(listener.post("", &again), 200);
    assert_eq!(listener.process.wait_for("cf_954_g:"), "cf_954_g: 1 new of 2 samples (G)");
    assert_eq!(scratch.read("samples/cf_954_g/1.out"), "5\n");
}

#[test]
fn every_title_gets_its_own_binary() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    let template = "/* PROBLEM_TITLE */ fn main() { eprintln!(\"PROBLEM_TITLE PROBLEM_URL\"); println!(\"5\") }";
    scratch.write("templates/solution.rs", template);
    let titles = [
        "青蛙跳杯子",
        "飞车与角行",
        "../x",
        "\"q\"\nfn broken( {\\ \u{202e}\r*/",
        "1",
        "build",
        "cplib",
        "X",
    ];
    for (index, title) in titles.iter().enumerate() {
        assert_eq!(
            listener
                .post("", &task(title, &format!("https://example.org/{index}\"\n[x]"), &["1 5\n"])),
            200
        );
    }
    let names = [
        "problem",
        "problem_2",
        "x",
        "q_fn_broken",
        "problem_1",
        "problem_build",
        "cplib_2",
        "x_2",
    ];
    scratch.run(&[&["judge"], &names[..]].concat()).expect(0, &["8 accepted"]);
}

#[test]
fn bad_requests_are_answered_and_the_listener_goes_on() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    let _silent = TcpStream::connect(&listener.address).unwrap();
    let good = task("Fine", "", &[]);
    for origin in ["https://example.org", "http://localhost:3000", "null"] {
        assert_eq!(listener.post(origin, &good), 403);
    }
    assert_eq!(["{", "[]", r#"{"name":1}"#].map(|body| listener.post("", body)), [400; 3]);
    assert_eq!(listener.send("Content-Length: 99999999999\r\n", ""), 413);
    assert!(!scratch.path("samples").exists());
    assert_eq!(listener.post("chrome-extension://id", &good), 200);
    assert_eq!(listener.send("Transfer-Encoding: chunked\r\n", "0\r\n\r\n"), 411);
    let port = listener.address.split(':').nth(1).unwrap();
    Run::of(&mut scratch.contest(&["scaffold", "--listen", "--port", port]))
        .expect_refusal(2, &["--port"]);
}

#[test]
fn problems_that_share_a_url_stay_apart_and_are_known_again() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    let page = "https://codeforces.com/contest/9003/problems";
    for (title, url, line) in [
        ("A. Add Up", page, "cf_9003_a: 1 new"),
        ("B. Multiply", page, "cf_9003_b: 1 new"),
        ("B. Multiply", page, "cf_9003_b: 0 new"),
        ("B. Умножь", "https://codeforc.es/problemset/problem/9003/B", "cf_9003_b: 0 new"),
        ("Multiply", "https://vjudge.net/problem/CodeForces-9003B", "cf_9003_b: 0 new"),
        ("One", "https://example.org/all", "one: 1 new"),
        ("Two", "https://example.org/all", "two: 1 new"),
        ("Two", "https://example.org/all", "two: 0 new"),
    ] {
        assert_eq!(
            listener.import(title, url, json!({})),
            format!("{line} of 1 samples ({title})")
        );
    }
    scratch.run(&["archive", "two"]).expect(0, &[]);
    let again = listener.import("Two", "https://example.org/all", json!({}));
    assert_eq!(again, "two: 0 new of 1 samples; archived as archive/src/bin/two.rs (Two)");
    assert!(!scratch.path("src/bin/two.rs").exists());
}

#[test]
fn a_site_brings_its_rules_and_placeholders_are_left_out() {
    let scratch = Scratch::new();
    let school = r#"[school]
        hosts = ["judge.example.edu"]
        names.'/task/(\d+)' = "school_$1"
        problem.ignore_case = true"#;
    scratch.write("judges.toml", school);
    let listener = Listener::start(&scratch);
    let (uva, time) = ("judge = \"uva\"\ncompare = \"exact\"\n", "time_limit_ms = 1000\n");
    let both = format!("{time}memory_limit_mb = 1024\n");
    for (url, memory, name, keys) in [
        ("onlinejudge.org/external/4/p489.pdf", 1024, "uva_489", uva.to_owned()),
        ("onlinejudge.org/index.php?problem=430", 32, "uva_id_430", format!("{uva}{time}")),
        (
            "open.kattis.com/problems/ads",
            1024,
            "kattis_ads",
            format!("judge = \"kattis\"\nignore_case = true\n{both}"),
        ),
        (
            "atcoder.jp/contests/x/tasks/x_a",
            1024,
            "x_a",
            format!("judge = \"atcoder\"\nuse_crates = true\n{both}"),
        ),
        (
            "judge.example.edu/task/7",
            1024,
            "school_7",
            "judge = \"school\"\nignore_case = true\n".into(),
        ),
    ] {
        let url = format!("https://{url}");
        listener.import("Title", &url, json!({ "timeLimit": 1000, "memoryLimit": memory }));
        let settings = scratch.read(&format!("samples/{name}/problem.toml"));
        assert_eq!(settings, format!("url = \"{url}\"\ntitle = \"Title\"\n{keys}"));
    }
}

#[test]
fn named_files_are_stored_and_judged() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    let file = |name: &str| json!({ "type": "file", "fileName": name });
    let files = json!({ "input": file("barn.in"), "output": file("barn.out") });
    assert!(listener.import("Barn", "", files).contains("reads barn.in; writes barn.out"));
    let solution = r#"fn main() {
        std::fs::write("barn.out", &std::fs::read("barn.in").unwrap()[2..]).unwrap();
    }"#;
    scratch.write("src/bin/barn.rs", solution);
    scratch.run(&["judge", "barn"]).expect(0, &["1 accepted"]);

    let line = listener.import("Odd", "", json!({ "input": file("../odd.in") }));
    assert!(line.contains("`../odd.in`, which is not taken for a file"), "{line}");
    assert!(!scratch.read("samples/odd/problem.toml").contains("input_file"));
}

#[test]
fn a_dialogue_becomes_a_note() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    let tests = json!([{ "input": "<\n", "output": "? 5\n" }]);
    listener.import("Guess", "", json!({ "interactive": true, "tests": tests }));
    let note = "The judge says:\n<\n\nThe solution says:\n? 5\n";
    assert_eq!(scratch.read("samples/guess/dialogue.txt"), note);
    assert!(!scratch.path("samples/guess/1.in").exists());
    assert!(scratch.read("samples/guess/problem.toml").contains("interactive = true"));
    let template = crate::scratch::template("interactive.rs");
    assert!(scratch.read("src/bin/guess.rs").ends_with(&template));
}

#[test]
fn each_site_gets_its_own_rules_and_real_limits() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    for (url, name, memory, keys) in [
        (
            "www.luogu.com.cn/problem/P1",
            "luogu_p1",
            1,
            "compare = \"lines\"\ntime_limit_ms = 1500\nmemory_limit_mb = 5\n",
        ),
        (
            "www.luogu.com.cn/problem/UVA1",
            "luogu_uva1",
            256,
            "judge = \"uva\"\ncompare = \"exact\"\n",
        ),
        ("open.kattis.com/problems/x", "kattis_x", 256, "ignore_case = true\n"),
        (
            "ac.nowcoder.com/acm/problem/1",
            "nowcoder_1",
            256,
            "time_limit_ms = 750\nmemory_limit_mb = 128\n",
        ),
        ("ac.nowcoder.com/pat/1/problem/2", "nowcoder_1_2", 256, "time_limit_ms = 1500\n"),
    ] {
        listener.import(name, &format!("https://{url}"), json!({ "memoryLimit": memory }));
        let settings = scratch.read(&format!("samples/{name}/problem.toml"));
        assert!(settings.contains(keys), "{settings}");
    }
    if std::net::TcpListener::bind("[::1]:0").is_ok() {
        let other =
            Listener { address: listener.address.replace("127.0.0.1", "[::1]"), ..listener };
        other.import("Six", "", json!({}));
    }
}

#[test]
fn one_problem_under_two_url_forms_is_one_problem() {
    let page = "https://onlinejudge.org/index.php?page=show_problem&problem=430";
    let (title, first) = ("489 - Hangman Judge", "https://codeforces.com/contest/955/problem/0");
    for (url, title, stored, is_same) in [
        (page, title, "url = 'https://onlinejudge.org/external/4/489.pdf'".to_owned(), true),
        (page, title, "url = 'https://onlinejudge.org/index.php?problem=430'".to_owned(), true),
        (page, title, "url = 'https://onlinejudge.org/external/4/430.pdf'".to_owned(), false),
        (
            "https://vjudge.net/problem/UVA-489",
            "Hangman",
            format!("url = '{page}'\ntitle = '{title}'"),
            true,
        ),
        ("https://example.org/all", "One", "url = 'https://example.org/all'".to_owned(), true),
        (
            "https://codeforces.com/contest/955/problem/A",
            "A. Cat",
            format!("url = '{first}'\ntitle = 'A. Cat'"),
            true,
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write("samples/stored/problem.toml", &stored);
        let line = Listener::start(&scratch).import(title, url, json!({}));
        assert_eq!(line.starts_with("stored:"), is_same, "{url} {stored}");
    }
}

#[test]
fn a_rounds_first_problem_gets_its_index_from_its_title() {
    let scratch = Scratch::new();
    Listener::start(&scratch).import(
        "A1. Cat",
        "https://codeforces.com/contest/955/problem/0",
        json!({}),
    );
    assert!(scratch.read("samples/cf_955_a1/problem.toml").contains("/955/problem/A1\"\n"));
    scratch
        .run(&["scaffold", "a1", "--checker"])
        .expect(0, &["taking cf_955_a1", "cf_955_a1_checker.rs"]);
    assert!(!scratch.path("src/bin/a1.rs").exists());
}

#[test]
fn a_title_is_filled_in_as_it_is_but_never_leaves_its_comment_or_string() {
    let filled = |template: &str, title: &str, url: &str| {
        let scratch = Scratch::new();
        scratch.write("templates/solution.rs", template);
        assert_eq!(Listener::start(&scratch).post("", &task(title, url, &[])), 200);
        let file = std::fs::read_dir(scratch.path("src/bin")).unwrap().next().unwrap().unwrap();
        let text = std::fs::read_to_string(file.path()).unwrap();
        text.split_once("\n\n").unwrap().1.trim_end().to_owned()
    };
    let template = "// PROBLEM_TITLE\nconst PROBLEM_URL: &str = \"PROBLEM_URL\";\n\
                    /*\n * PROBLEM_URL\n */ fn PROBLEM_IDENTIFIER() {} // PROBLEM_NAME";
    let expected = "// A*B PROBLEM_URL\nconst PROBLEM_URL: &str = \"https://x/1\";\n\
                    /*\n * https://x/1\n */ fn a_b_problem_url() {} // a_b_problem_url";
    assert_eq!(filled(template, "A*B PROBLEM_URL", "https://x/1"), expected);

    let template = r##"//PROBLEM_TITLE
        /*PROBLEM_TITLE*/ /*PROBLEM_URL*/ '"' r#"PROBLEM_TITLE"# PROBLEM_TITLE"##;
    let expected = r##"// !'#{x}*/ /*/
        /* !'#{x}x/ /x/ */ /* */ '"' r#"!'#(x)*/ /*/"# PROBLEM_TITLE"##;
    assert_eq!(filled(template, "!\"#{x}*/\n/*\\", ""), expected);
}
