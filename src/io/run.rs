//! Connects a solution to the process, or to memory for a test.

use crate::{Error, Input, Output, Result};
use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Write};
use std::process;

/// Runs `solve` on stdin and stdout.
///
/// On an error it prints the answers so far, then `line N: …` on stderr, and exits with status 1.
/// A closed pipe ends the program quietly.
///
/// ```no_run
/// cplib::run(|input, output| {
///     let (a, b): (i64, i64) = input.read()?;
///     output.line(a + b);
///     Ok(())
/// });
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &Output) -> Result) {
    if let Err(error) = connect(&mut read_stdin, &write_stdout, solve) {
        fail(error);
    }
}

/// Runs `solve` on `source` in this process, and returns what it printed and how it ended.
///
/// # Panics
/// If `source` fails.
///
/// ```
/// let (printed, result) = cplib::run_on("21".as_bytes(), |input, output| {
///     output.line(2 * input.read::<i32>()?);
///     Ok(())
/// });
/// assert!(printed == "42\n" && result.is_ok());
/// ```
pub fn run_on(
    mut source: impl Read,
    solve: impl FnOnce(&mut Input, &Output) -> Result,
) -> (String, Result) {
    let printed = RefCell::new(Vec::new());
    let result = connect(
        &mut |buffer| source.read(buffer).expect("the test's input is readable"),
        &|bytes| printed.borrow_mut().extend_from_slice(bytes),
        solve,
    );
    (String::from_utf8_lossy(&printed.take()).into_owned(), result)
}

fn connect(
    read: &mut dyn FnMut(&mut [u8]) -> usize,
    write: &dyn Fn(&[u8]),
    solve: impl FnOnce(&mut Input, &Output) -> Result,
) -> Result {
    let output = Output::new(write);
    let mut input = Input::new(read, &output);
    let result = solve(&mut input, &output);
    output.flush();
    result.map_err(|error| error.on_line(input.line_number))
}

fn read_stdin(buffer: &mut [u8]) -> usize {
    loop {
        match Read::read(&mut io::stdin(), buffer) {
            Ok(count) => return count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => fail_io("cannot read stdin: ", error),
        }
    }
}

fn write_stdout(bytes: &[u8]) {
    let mut stdout = io::stdout();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => fail_io("cannot write to stdout: ", error),
    }
}

fn fail_io(what: &str, error: io::Error) -> ! {
    fail(Error::of(&[what, &error.to_string()]))
}

fn fail(mut error: Error) -> ! {
    error.0.extend_from_slice(b"\n");
    // With stderr gone too, the exit status is all that is left to say it.
    let _ = io::stderr().write_all(&error.0);
    process::exit(1)
}
