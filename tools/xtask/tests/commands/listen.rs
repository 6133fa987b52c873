//! `cargo scaffold --listen`, on a free loopback port.

use crate::scratch::{Background, Run, Scratch};
use pretty_assertions::assert_eq;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

struct Listener {
    address: String,
    _process: Background,
}

impl Listener {
    fn start(scratch: &Scratch) -> Listener {
        let process = scratch.start(&["scaffold", "--listen", "--port", "0"]);
        let address = process.wait_for("listening on").split(' ').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Listener { address, _process: process }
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
        "url = \"{url}\"\njudge = \"codeforces\"\ntime_limit_ms = 1500\nmemory_limit_mb = 256\n"
    );
    assert_eq!(scratch.read("samples/cf_954_g/problem.toml"), settings);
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
}

#[test]
fn every_title_gets_its_own_binary() {
    let scratch = Scratch::new();
    let listener = Listener::start(&scratch);
    let titles = [
        "青蛙跳杯子",
        "飞车与角行",
        "../x",
        "\"q\"\nfn broken( \u{202e}\r*/",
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
    let port = listener.address.split(':').nth(1).unwrap();
    Run::of(&mut scratch.xtask(&["scaffold", "--listen", "--port", port]))
        .expect_refusal(2, &["--port"]);
}
