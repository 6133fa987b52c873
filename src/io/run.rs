//! Connects a solution to the process, or to memory for a test.

use super::stdout::{self, Writer, CAPACITY};
use super::{exit, IS_STDIN_TAKEN};
use crate::{Error, Input, Output, Result};
use std::cell::Cell;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

const SECOND_THREAD: &str =
    "a second thread prints, reads or exits while `cplib::run` holds text; \
    call `output.flush()` first\n";

/// Whether the `Output` of `run` holds text. Only its own thread can reach that text.
static HAS_TEXT: AtomicBool = AtomicBool::new(false);
thread_local!(static OWNED: Cell<Option<&'static Output<'static>>> = const { Cell::new(None) });

/// Runs `solve` on stdin and stdout.
///
/// On an error it prints the answers so far, then `line N: …` on stderr, and exits with status 1.
/// A closed pipe ends the program quietly.
pub fn run(solve: impl FnOnce(&mut Input, &Output) -> Result) {
    let session = Session::start();
    let result = connect(&mut read_stdin, session.output, solve);
    drop(session);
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
    let (output, mut printed) = (Output::new(&|_| usize::MAX), String::new());
    let mut read = |buffer: &mut [u8]| source.read(buffer).expect("the test's input is readable");
    let result = connect(&mut read, &output, solve);
    output.drain(|text| printed = String::from_utf8_lossy(text).into_owned());
    (printed, result)
}

fn connect(
    read: &mut dyn FnMut(&mut [u8]) -> usize,
    output: &Output,
    solve: impl FnOnce(&mut Input, &Output) -> Result,
) -> Result {
    let mut input = Input::new(read);
    solve(&mut input, output).map_err(|Error(text)| {
        Error([Error::new(("line ", input.line_number, ": ")).0, text].concat())
    })
}

/// One call of `run`. Dropping it writes the output, also after a panic.
struct Session {
    output: &'static Output<'static>,
}

impl Session {
    fn start() -> Session {
        stdout::flush();
        stdout::IS_USED.store(true, SeqCst);
        stdout::TAKE_OUTPUT.get_or_init(|| take_output);
        exit::at_exit(write_rest, true);
        let capacity = if io::stdout().is_terminal() { 0 } else { CAPACITY };
        let pass_on = Box::leak(Box::new(move |text: &mut Vec<u8>| pass_on(text, capacity)));
        let output = &*Box::leak(Box::new(Output::new(pass_on)));
        assert!(OWNED.get().is_none(), "`run` must not be called inside `run`");
        OWNED.set(Some(output));
        Session { output }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // SAFETY: `solve` has ended, and no other `run` uses this output.
        unsafe { self.output.unclaim() };
        stdout::flush();
        OWNED.with(Cell::take);
    }
}

fn pass_on(text: &mut Vec<u8>, capacity: usize) -> usize {
    if text.len() >= capacity {
        Writer::lock().push(text, 0);
        text.clear();
    }
    HAS_TEXT.store(true, SeqCst);
    capacity
}

fn take_output(writer: &mut Writer) {
    if let Some(output) = OWNED.get() {
        output.drain(|text| {
            writer.push(text, CAPACITY);
            HAS_TEXT.store(false, SeqCst);
        });
    } else if HAS_TEXT.swap(false, SeqCst) {
        exit::stop(SECOND_THREAD.as_bytes(), 1);
    }
}

extern "C" fn write_rest() {
    if HAS_TEXT.load(SeqCst) {
        stdout::flush();
    }
}

fn read_stdin(buffer: &mut [u8]) -> usize {
    IS_STDIN_TAKEN.store(true, SeqCst);
    loop {
        stdout::pause();
        let result = Read::read(&mut io::stdin(), buffer);
        stdout::resume();
        match result {
            Ok(count) => return count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => fail(Error::new(error.to_string() + " on stdin")),
        }
    }
}

fn fail(mut error: Error) -> ! {
    error.0.extend_from_slice(b"\n");
    exit::stop(&error.0, 1)
}
