//! However a judge's sample is saved or piped, the answer is the same.

use pretty_assertions::assert_eq;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

const PROGRAMS: [(&str, &str); 5] = [
    ("hangman", env!("CARGO_BIN_EXE_hangman")),
    ("poker", env!("CARGO_BIN_EXE_poker")),
    ("crossword", env!("CARGO_BIN_EXE_crossword")),
    ("frog_jump", env!("CARGO_BIN_EXE_frog_jump")),
    ("fly_kaku", env!("CARGO_BIN_EXE_fly_kaku")),
];

fn start(name: &str) -> Child {
    let (_, program) = PROGRAMS.iter().find(|(known, _)| *known == name).unwrap();
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs `exchange` with the program's ends of the pipes, and fails instead of hanging.
fn talk<T: Send + 'static>(
    name: &str,
    exchange: impl FnOnce(&mut Pipes) -> T + Send + 'static,
) -> (T, String) {
    let mut child = start(name);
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
        panic!("{name} did not answer");
    };
    assert!(child.wait().unwrap().success(), "{name}: {}", result.1);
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

fn forms(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    vec![
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("UTF-8 mark", format!("\u{feff}{clean}").into()),
        ("UTF-16 LE", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("blank lines", format!("\n\n{}", clean.replace('\n', "\n \n\n")).into()),
        ("blanks", format!("  {}", clean.replace(' ', "   ").replace('\n', " \t\n ")).into()),
        ("tabs", clean.replace(' ', "\t").into()),
        ("no-break spaces", clean.replace('\n', " \n").replace(' ', "\u{a0}").into()),
        (
            "Latin-1 no-break spaces",
            clean.replace('\n', " \n").bytes().map(|b| if b == b' ' { 0xa0 } else { b }).collect(),
        ),
        ("no final newline", clean.trim_end().into()),
        ("Ctrl-Z", format!("{clean}\x1a").into()),
        ("Ctrl-Z on the last line", format!("{}\x1a", clean.trim_end()).into()),
    ]
}

fn statement(name: &str, extension: &str) -> String {
    fs::read_to_string(format!("samples/{name}/statement.{extension}")).unwrap()
}

fn assert_answers_statement(name: &str, form: &str, bytes: Vec<u8>) {
    let (answer, _) = talk(name, |pipes| {
        pipes.send(bytes);
        pipes.stdin = None;
        pipes.lines(usize::MAX)
    });
    assert_eq!(answer, statement(name, "out"), "{name}, {form}");
}

#[test]
fn every_form_of_a_sample_gives_its_answer() {
    for (name, _) in PROGRAMS {
        for (form, bytes) in forms(&statement(name, "in")) {
            assert_answers_statement(name, form, bytes);
        }
    }
}

#[test]
fn a_terminator_may_be_missing() {
    for (name, terminator) in [("hangman", "\n-1\n"), ("crossword", "\n0\n")] {
        let clean = statement(name, "in");
        let cases = clean.strip_suffix(terminator).unwrap();
        assert_answers_statement(name, "no last line feed", cases.into());
        assert_answers_statement(name, "a last line feed", format!("{cases}\n").into());
    }
}

#[test]
fn text_after_the_end_is_ignored() {
    for name in ["hangman", "crossword", "frog_jump"] {
        assert_answers_statement(name, "more text", (statement(name, "in") + "the end").into());
    }
}

#[test]
fn a_case_is_answered_while_the_pipe_is_still_open() {
    for (name, input, answer) in [
        ("hangman", "1\r\ncat\r\ntac\r\n2\r\n", "Round 1\nYou win.\n"),
        ("poker", "3-4\r", "4\n"),
        ("crossword", "1 1\n*\n", "puzzle #1:\nAcross\nDown\n"),
        ("fly_kaku", "2\n", "16\n"),
    ] {
        let (first, _) = talk(name, move |pipes| {
            pipes.send(input);
            let first = pipes.lines(answer.lines().count());
            if name == "hangman" {
                pipes.send("a a");
            }
            pipes.stdin = None;
            pipes.lines(usize::MAX);
            first
        });
        assert_eq!(first, answer);
    }
}

#[test]
fn a_terminator_ends_the_program_while_the_pipe_is_still_open() {
    for (name, input, answer) in
        [("hangman", "-1\n", ""), ("crossword", "0\n", ""), ("frog_jump", "W*\n*W\n", "1\n")]
    {
        let (all, _) = talk(name, move |pipes| {
            pipes.send(input);
            pipes.lines(usize::MAX)
        });
        assert_eq!(all, answer);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let ((), stderr) = talk("poker", |pipes| {
        pipes.stdout = None;
        while pipes.stdin.as_mut().unwrap().write_all(b"3-4\n").is_ok() {}
    });
    assert_eq!(stderr, "");
}
