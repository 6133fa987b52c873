//! `cargo round` on a pseudo-terminal.

use super::save;
use crate::scratch::Scratch;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::ptr::null_mut;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, mem, thread};

struct Terminal {
    keyboard: File,
    child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    greeting: String,
}

impl Terminal {
    fn start(scratch: &Scratch, options: &[&str]) -> Terminal {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: the first two pointers are to live locals, and the others may be null.
        let (keyboard, device) = unsafe {
            let status = libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut());
            assert_eq!(status, 0);
            for descriptor in [ours, theirs] {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            (File::from_raw_fd(ours), File::from_raw_fd(theirs))
        };
        let mut command = scratch.contest(&[&["round", "--port", "0"], options].concat());
        let path = format!("{}:{}", scratch.path("bin").display(), env::var("PATH").unwrap());
        command.env("TERM", "xterm").env("NO_COLOR", "1").env("PATH", path);
        command.stdin(device.try_clone().unwrap()).stdout(device.try_clone().unwrap());
        // SAFETY: between fork and exec, this makes only system calls.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY as _, 0);
                Ok(())
            });
        }
        let child = command.stderr(device).spawn().unwrap();
        let (mut screen, (sender, output)) = (keyboard.try_clone().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let mut terminal =
            Terminal { keyboard, child, output, unread: Vec::new(), greeting: String::new() };
        terminal.greeting = terminal.wait_for("c paste now");
        assert!(!terminal.is_as_usual());
        terminal
    }

    /// All that is printed up to the end of `part`.
    #[track_caller]
    fn wait_for(&mut self, part: &str) -> String {
        loop {
            let found = self.unread.windows(part.len()).position(|it| it == part.as_bytes());
            if let Some(start) = found {
                return String::from_utf8(self.unread.drain(..start + part.len()).collect())
                    .unwrap();
            }
            // Other tests may hold the lock on the target folder for a long time.
            match self.output.recv_timeout(Duration::from_secs(600)) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("no `{part}` in:\n{}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    #[track_caller]
    fn press(&mut self, keys: &str, answer: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_for(answer)
    }

    #[track_caller]
    fn submit(&mut self, answer: &str) -> String {
        let question = self.press("s", "confirm");
        self.press("y", answer);
        question
    }

    /// Asks as the cph-submit extension does, apart from `headers`.
    fn poll(&self, headers: &str) -> String {
        let address = self.greeting.split_once("serving ").unwrap().1.split(' ').next().unwrap();
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET /getSubmit HTTP/1.1\r\n{headers}\r\n").unwrap();
        std::io::read_to_string(stream).unwrap()
    }

    /// Whether the terminal edits lines and echoes them, as a shell's commands expect.
    fn is_as_usual(&self) -> bool {
        // SAFETY: `termios` is plain integers, and the pointer is to a live local.
        let settings = unsafe {
            let mut settings: libc::termios = mem::zeroed();
            assert_eq!(libc::tcgetattr(self.keyboard.as_raw_fd(), &mut settings), 0);
            settings
        };
        settings.c_lflag & (libc::ICANON | libc::ECHO) == libc::ICANON | libc::ECHO
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn install(scratch: &Scratch, name: &str, script: &str) {
    let file = format!("bin/{name}");
    scratch.write(&file, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(scratch.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn keys_view_paste_and_submit() {
    let scratch = Scratch::new();
    install(&scratch, "pbcopy", "echo $LC_ALL > locale; cat > clipboard");
    install(
        &scratch,
        "send",
        r#"printf 'Sure? '; read answer; echo "$answer $1 $(basename "$2") $3" >> sent; cp "$2" got"#,
    );
    scratch.problem("keys_a", "fn main() {}", "", "5\n");
    let url = "https://example.com/a b;$(c){file}";
    scratch.write("samples/keys_a/problem.toml", format!("url = '{url}'"));
    let mut round =
        Terminal::start(&scratch, &["--copy", "--submit", "send {url} {file} {language}"]);
    round.press("s", "no problem is current yet");

    save(&scratch, "keys_a", "let spare = 1; println!(\"6\")");
    let shown = round.wait_for("failed: keys_a did not pass its samples");
    assert!(
        shown.contains("━━ keys_a (https:") && shown.contains("1 warning (press v)"),
        "{shown}"
    );
    assert!(shown.contains("WA") && !shown.contains("spare"), "{shown}");
    round.press("v", "unused variable: `spare`");
    round.press("s", "has no paste");
    for key in "cd; ls\ngit status\n".bytes() {
        round.keyboard.write_all(&[key]).unwrap();
        thread::sleep(Duration::from_millis(120));
    }
    // Keys count again after this pause. Any earlier one would have acted before the next.
    thread::sleep(Duration::from_millis(2500));
    let shown = round.press("v", "the last run in full");
    assert!(!shown.contains("pasting") && !shown.contains("error"), "{shown}");
    assert!(!scratch.path("clipboard").exists());

    round.press("c", "forced: keys_a is pasted, but did not pass its samples");
    round.wait_for("copied keys_a at ");
    assert!(scratch.read("clipboard").contains("spare"));
    assert!(scratch.read("locale").ends_with("UTF-8\n"));

    round.submit("Sure? ");
    assert!(round.is_as_usual());
    round.press("\x03", "the submit command for keys_a ended (signal: 2");
    round.press("s", "confirm");
    round.press("v", "the key was not y");
    round.submit("Sure? ");
    round.press("yes\n", "note: the submit command for keys_a ended (exit status: 0)");
    assert_eq!(scratch.read("got"), scratch.read("clipboard"));

    // The paste is stale from the save on, however soon the key comes.
    save(&scratch, "keys_a", "broken");
    round.press("s", "nothing was submitted");
    round.wait_for("stale: copied keys_a at ");
    round.press("c", "failed: keys_a does not compile");
    assert_eq!(scratch.read("sent"), format!("yes {url} keys_a.rs rust2021\n"));
    assert!(scratch.read("clipboard").contains("spare"));

    round.keyboard.write_all(b"\x03").unwrap();
    assert_eq!(round.child.wait().unwrap().code(), Some(130));
    assert!(round.is_as_usual());
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    let scratch = Scratch::new();
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
        let mut round = Terminal::start(&scratch, &[]);
        // SAFETY: the call takes no pointers, and the process is this test's own child.
        unsafe { libc::kill(round.child.id() as libc::pid_t, signal) };
        assert_eq!(round.child.wait().unwrap().code(), Some(130));
        assert!(round.is_as_usual());
    }
}

#[test]
fn the_browser_gets_a_confirmed_paste_once_and_never_late() {
    let scratch = Scratch::new();
    install(&scratch, "pbcopy", "cat > clipboard");
    for opener in ["xdg-open", "open"] {
        install(&scratch, opener, "echo \"$@\" > opening; mv opening opened");
    }
    let url = "https://codeforces.com/contest/1/problem/A";
    let task = "https://atcoder.jp/contests/x/tasks/x_a";
    for (name, settings) in [
        ("web_a", format!("url = '{url}'\ntitle = 'A. Sum'\njudge = 'codeforces'")),
        ("web_b", format!("url = '{task}'")),
    ] {
        scratch.problem(name, "fn main() {}", "", "");
        scratch.write(&format!("samples/{name}/problem.toml"), settings);
    }
    let mut round = Terminal::start(&scratch, &["--browser", "--browser-port", "0"]);
    let extension = "Host: localhost:27121\r\ncph-submit: true\r\n";
    let is_empty = |round: &Terminal| round.poll(extension).ends_with("{\"empty\":true}\n");
    save(&scratch, "web_a", "/* one */");
    round.wait_for("passed: web_a");
    round.press("s", "web_a (A. Sum) for codeforces, in the state `passed`");
    assert!(is_empty(&round));
    round.press("y", "waiting for the browser");
    for page in [
        "Host: localhost\r\n",
        "Host: localhost\r\ncph-submit: true\r\nOrigin: https://example.org\r\n",
        "Host: example.org:27121\r\ncph-submit: true\r\n",
    ] {
        assert!(round.poll(page).starts_with("HTTP/1.1 40"), "{page}");
    }
    let reply = round.poll(extension);
    let reply: serde_json::Value =
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    assert_eq!((reply["url"].as_str(), reply["languageId"].as_u64()), (Some(url), Some(75)));
    assert!(reply["sourceCode"].as_str().unwrap().contains("/* one */"));
    round.wait_for("taken: the browser has web_a");
    assert!(is_empty(&round));

    round.submit("waiting for the browser");
    round.wait_for("did not ask in time");
    assert!(is_empty(&round));
    round.submit("waiting for the browser");
    save(&scratch, "web_a", "broken");
    assert!(is_empty(&round));
    round.wait_for("nothing was submitted: the current problem has changed");

    round.press("\x1b[C", "current: web_b");
    round.press("c", "passed: web_b");
    fs::remove_file(scratch.path("clipboard")).unwrap();
    round.submit("web_b is copied as rust2024");
    assert!(scratch.read("clipboard").contains("fn main() {}"));
    let page = "https://atcoder.jp/contests/x/submit?taskScreenName=x_a\n";
    assert!(super::unix::wait_for_file(&scratch, "opened", 1).ends_with(page));

    for (settings, fault) in [
        ("url = 'https://codeforces.com/contest/955/problem/0'", "capitals"),
        ("url = '--help'", "address"),
        ("", "problem.toml"),
    ] {
        scratch.write("samples/web_b/problem.toml", settings);
        round.wait_for("passed: web_b is pasted");
        round.press("s", fault);
    }

    let port =
        round.greeting.split_once("serving 127.0.0.1:").unwrap().1.split(' ').next().unwrap();
    scratch
        .run(&["round", "--browser", "--browser-port", port])
        .expect_refusal(2, &["cph editor plug-in"]);
}

#[test]
fn keys_add_a_case_and_stress() {
    let scratch = Scratch::new();
    scratch.problem("tried", "fn main() {}", "", "");
    let mut round = Terminal::start(
        &scratch,
        &["--open", "sh -c 'basename \"$0\" >> opened'", "--submit", "true {file}"],
    );
    round.press("\x1b[C", "current: tried");
    round.press("a", "samples/tried/2.out");
    scratch.write("samples/tried/2.in", "2");
    round.wait_for("RAN");
    round.wait_for("passed: tried is pasted");
    for _ in 0..2 {
        round.press("t", "press t again");
    }
    round.press("s", "in the state `passed`");
    round.press("v", "withdrawn");
    assert_eq!(
        super::unix::wait_for_file(&scratch, "opened", 4),
        "2.out\n2.in\ntried.rs\ntried.rs\n"
    );

    let model = "pub const MODEL: judge::Model = judge::Model {
        generate: |_, size| size.to_string(), brute_force: |input| input.into(), max_size: 3 };";
    scratch.write("tests/tried.rs", model);
    round.wait_for("passed: tried is pasted");
    round.press("t", "WA  on seed 0");
    round.wait_for("failed: tried did not pass its samples");
    assert_eq!(scratch.read("samples/tried/stress_1.out"), "1");
}

#[test]
fn the_key_t_compares_as_the_chosen_site_does() {
    let scratch = Scratch::new();
    scratch.write("src/bin/spaced.rs", r#"fn main() { println!("1\n2") }"#);
    let model = "pub const MODEL: judge::Model = judge::Model {
        generate: |_, size| size.to_string(), brute_force: |_| \"1 2\".into(), max_size: 3 };";
    scratch.write("tests/spaced.rs", model);
    let mut round = Terminal::start(&scratch, &["--judge", "luogu"]);
    round.press("\x1b[C", "current: spaced");
    round.press("t", "WA  on seed 0");
}
