//! Connects a solution to the process, or to memory for a test.

use super::output::Unclaim;
use super::stdout::{self, Writer, CAPACITY, TAKE_OVER};
use crate::{Error, Input, Output, Result};
use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::{process, ptr};

/// Runs `solve` on stdin and stdout.
///
/// On an error it prints the answers so far, then `line N: …` on stderr, and exits with status 1.
/// A closed pipe ends the program quietly.
pub fn run(solve: impl FnOnce(&mut Input, &Output) -> Result) {
    let output = Unclaim(standard_output());
    let result = connect(&mut read_stdin, output.0, solve);
    stdout::flush();
    if let Err(error) = result {
        fail(error);
    }
}

/// Runs `solve` on `source` in this process, and returns what it gave to the [`Output`] and how it
/// ended. It panics if `source` fails.
pub fn run_on(
    mut source: impl Read,
    solve: impl FnOnce(&mut Input, &Output) -> Result,
) -> (String, Result) {
    let printed = RefCell::new(Vec::new());
    let write = |bytes: &[u8]| printed.borrow_mut().extend_from_slice(bytes);
    let output = Output::new(&write, CAPACITY);
    let mut read = |buffer: &mut [u8]| source.read(buffer).expect("the test's input is readable");
    let result = connect(&mut read, &output, solve);
    // SAFETY: no other thread knows this output.
    unsafe { output.take_over(write) };
    (String::from_utf8_lossy(&printed.take()).into_owned(), result)
}

fn connect(
    read: &mut dyn FnMut(&mut [u8]) -> usize,
    output: &Output,
    solve: impl FnOnce(&mut Input, &Output) -> Result,
) -> Result {
    let mut input = Input::new(read);
    solve(&mut input, output).map_err(|error| error.on_line(input.line_number))
}

/// An output that lives on after a panic or an exit, so that its text can still be written.
fn standard_output() -> &'static Output<'static> {
    thread_local!(static OWNED: Cell<*const Output<'static>> = const { Cell::new(ptr::null()) });
    let limit = if io::stdout().is_terminal() { 0 } else { CAPACITY };
    let write = &|bytes: &[u8]| stdout::write(|writer| pass(bytes, writer));
    let output = &*Box::leak(Box::new(Output::new(write, limit)));
    OWNED.set(output);
    let take_over = move |writer: &mut Writer| {
        if !ptr::eq(OWNED.get(), output) {
            output.share();
        }
        // SAFETY: `TAKE_OVER` is called only with the lock.
        unsafe { output.take_over(|bytes| pass(bytes, writer)) };
    };
    // SAFETY: `write` holds the lock.
    stdout::write(|_| unsafe { TAKE_OVER = Box::leak(Box::new(take_over)) });
    output
}

/// A long text is not worth copying into another buffer.
fn pass(bytes: &[u8], writer: &mut Writer) {
    writer.push(bytes, if bytes.len() < 4096 { CAPACITY } else { 0 });
}

fn read_stdin(buffer: &mut [u8]) -> usize {
    loop {
        stdout::pause();
        let result = Read::read(&mut io::stdin(), buffer);
        stdout::resume();
        match result {
            Ok(count) => return count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => fail(Error::of(&["cannot read stdin: ", &error.to_string()])),
        }
    }
}

fn fail(mut error: Error) -> ! {
    error.0.extend_from_slice(b"\n");
    // With stderr gone too, the exit status is all that is left to say it.
    let _ = io::stderr().write_all(&error.0);
    process::exit(1)
}
