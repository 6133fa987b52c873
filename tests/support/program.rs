//! Talking to a solution through pipes.

use std::io::{read_to_string, BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

pub struct Pipes {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<BufReader<ChildStdout>>,
}

impl Pipes {
    /// False if the program no longer reads.
    pub fn send(&mut self, bytes: &[u8]) -> bool {
        self.stdin.as_mut().unwrap().write_all(bytes).is_ok()
    }

    /// The next `count` lines, or all up to the program's end.
    pub fn lines(&mut self, count: usize) -> String {
        let mut text = String::new();
        for _ in 0..count {
            if self.stdout.as_mut().unwrap().read_line(&mut text).unwrap() == 0 {
                break;
            }
        }
        text
    }

    /// Ends the input with `bytes`, and gives the rest of the output.
    pub fn finish(&mut self, bytes: &[u8]) -> String {
        self.send(bytes);
        self.stdin = None;
        self.lines(usize::MAX)
    }
}

#[derive(Debug, PartialEq)]
pub struct Ending {
    pub code: Option<i32>,
    /// What the exchange gave.
    pub text: String,
    pub stderr: String,
}

/// Runs `exchange` with the program's ends of the pipes, and fails instead of hanging.
pub fn talk(program: &str, exchange: Box<dyn FnOnce(&mut Pipes) -> String + Send>) -> Ending {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipes =
        Pipes { stdin: child.stdin.take(), stdout: child.stdout.take().map(BufReader::new) };
    let stderr = child.stderr.take().unwrap();
    let texts = super::patiently(Box::new(move || {
        let text = exchange(&mut pipes);
        drop(pipes);
        vec![text, read_to_string(stderr).unwrap()]
    }));
    if texts.is_none() {
        child.kill().unwrap();
    }
    let code = child.wait().unwrap().code();
    let Some([text, stderr]) = texts.as_deref() else { panic!("{program} did not answer") };
    Ending { code, text: text.clone(), stderr: stderr.clone() }
}

pub fn run(program: &str, input: Vec<u8>) -> Ending {
    talk(program, Box::new(move |pipes| pipes.finish(&input)))
}
