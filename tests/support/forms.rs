//! However an input is saved or piped, the answer is the same.

use pretty_assertions::assert_eq;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

fn start(program: &str) -> Child {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs `exchange` with the program's ends of the pipes, and fails instead of hanging.
fn talk<T: Send + 'static>(
    program: &str,
    exchange: impl FnOnce(&mut Pipes) -> T + Send + 'static,
) -> (T, String) {
    let mut child = start(program);
    let mut pipes =
        Pipes { stdin: child.stdin.take(), stdout: child.stdout.take().map(BufReader::new) };
    let stderr = child.stderr.take().unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let result = exchange(&mut pipes);
        drop(pipes);
        sender.send((result, std::io::read_to_string(stderr).unwrap()))
    });
    let Ok(result) = receiver.recv_timeout(Duration::from_secs(20)) else {
        child.kill().unwrap();
        child.wait().unwrap();
        panic!("{program} did not answer");
    };
    assert!(child.wait().unwrap().success(), "{program}: {}", result.1);
    result
}

struct Pipes {
    stdin: Option<std::process::ChildStdin>,
    stdout: Option<BufReader<std::process::ChildStdout>>,
}

impl Pipes {
    fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    /// The next `count` lines, or all up to the program's end.
    fn lines(&mut self, count: usize) -> String {
        self.stdout.as_mut().unwrap().lines().take(count).map(|line| line.unwrap() + "\n").collect()
    }
}

fn forms(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let spaced = clean.replace('\n', " \n");
    vec![
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("\n\n{}", clean.replace('\n', "\n \n\n")).into(),
        format!("  {}", clean.replace(' ', "   ").replace('\n', " \t\n ")).into(),
        spaced.replace(' ', "\t").into(),
        // No-break spaces, in UTF-8 and in Latin-1.
        spaced.replace(' ', "\u{a0}").into(),
        spaced.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect(),
        clean.trim_end().into(),
        format!("{clean}\x1a").into(),
        format!("{}\x1a", clean.trim_end()).into(),
    ]
}

pub fn assert_answers(program: &str, input: impl Into<Vec<u8>>, answer: &str) {
    let input = input.into();
    let shown = input.escape_ascii().to_string();
    let (actual, _) = talk(program, |pipes| {
        pipes.send(input);
        pipes.stdin = None;
        pipes.lines(usize::MAX)
    });
    assert_eq!(actual, answer, "on {shown}");
}

pub fn assert_answers_every_form(program: &str, clean: &str, answer: &str) {
    for form in forms(clean) {
        assert_answers(program, form, answer);
    }
}

/// `answer` must come while the pipe is still open. `rest` then completes the input.
pub fn assert_answers_at_once(
    program: &str,
    input: &'static str,
    answer: &'static str,
    rest: &'static str,
) {
    let (first, _) = talk(program, move |pipes| {
        pipes.send(input);
        let first = pipes.lines(answer.lines().count());
        pipes.send(rest);
        pipes.stdin = None;
        pipes.lines(usize::MAX);
        first
    });
    assert_eq!(first, answer);
}

/// The program must end while the pipe is still open.
pub fn assert_ends_at_once(program: &str, input: &'static str, answer: &str) {
    let (all, _) = talk(program, move |pipes| {
        pipes.send(input);
        pipes.lines(usize::MAX)
    });
    assert_eq!(all, answer);
}

/// Sends `case` again and again, with nobody reading the answers.
pub fn assert_a_closed_pipe_ends_it_quietly(program: &str, case: &'static str) {
    let ((), stderr) = talk(program, |pipes| {
        pipes.stdout = None;
        while pipes.stdin.as_mut().unwrap().write_all(case.as_bytes()).is_ok() {}
    });
    assert_eq!(stderr, "");
}
