//! Checking a solution: in this process, where a test has included it with `#[path]`, or as a program.

// Each problem's tests are a crate of their own, which uses only some of this.
#![allow(dead_code)]

pub mod forms;
pub mod refusals;

use cplib::{Input, Output};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

type Solve = fn(&mut Input, &Output) -> cplib::Result;

/// Only a solution that loops takes this long over one case.
const PATIENCE: Duration = Duration::from_secs(20);

/// Asserts that `solve` gives each input's expected output.
pub fn assert_solves(solve: Solve, cases: impl IntoIterator<Item = (String, String)>) {
    let cases: Vec<(String, String)> = cases.into_iter().collect();
    assert!(!cases.is_empty());
    // A thread cannot be killed, but it can be left behind.
    let (sender, answers) = mpsc::channel();
    let inputs = cases.clone();
    thread::Builder::new()
        .stack_size(1 << 30)
        .spawn(move || {
            inputs
                .iter()
                .try_for_each(|(input, _)| sender.send(cplib::run_on(input.as_bytes(), solve)))
        })
        .unwrap();
    for (input, expected) in &cases {
        match answers.recv_timeout(PATIENCE) {
            Ok((actual, Ok(()))) => pretty_assertions::assert_eq!(*expected, actual, "on\n{input}"),
            Ok((_, Err(error))) => panic!("{error}, on\n{input}"),
            Err(RecvTimeoutError::Timeout) => panic!("the solution loops on\n{input}"),
            Err(RecvTimeoutError::Disconnected) => panic!("the solution panics on\n{input}"),
        }
    }
}
