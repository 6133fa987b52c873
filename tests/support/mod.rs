//! Checking a solution: in this process, where a test has included it with `#[path]`, or as a program.

// Each problem's tests are a crate of their own, which uses only some of this.
#![allow(dead_code)]

pub mod forms;
mod program;
pub mod refusals;

use cplib::{Input, Output};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

type Solve = fn(&mut Input, &Output) -> cplib::Result;

/// Only a solution that loops takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Runs `job` on a large stack, and gives its result unless it panics or loops.
///
/// Each problem's tests compile this module again, so it has no channel and nothing generic.
fn patiently(job: Box<dyn FnOnce() -> Vec<String> + Send>) -> Option<Vec<String>> {
    let worker = thread::Builder::new().stack_size(1 << 30).spawn(job).unwrap();
    let start = Instant::now();
    while !worker.is_finished() {
        // A thread cannot be killed, but it can be left behind.
        if start.elapsed() > PATIENCE {
            return None;
        }
        thread::sleep(start.elapsed().min(Duration::from_millis(100)) / 4);
    }
    worker.join().ok()
}

/// Asserts that `solve` gives each input's expected output.
pub fn assert_solves(solve: Solve, cases: impl IntoIterator<Item = (String, String)>) {
    let cases = Arc::new(Vec::from_iter(cases));
    assert!(!cases.is_empty());
    let solved = Arc::new(AtomicUsize::new(0));
    let (all, counter) = (cases.clone(), solved.clone());
    let ended = patiently(Box::new(move || {
        for (input, expected) in all.iter() {
            let (actual, result) = cplib::run_on(input.as_bytes(), solve);
            result.unwrap();
            pretty_assertions::assert_eq!(*expected, actual);
            counter.fetch_add(1, SeqCst);
        }
        Vec::new()
    }));
    assert!(ended.is_some(), "the solution fails or loops on\n{}", cases[solved.load(SeqCst)].0);
}
