//! A line on stderr for a step that turns out slow.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A quicker step shows nothing.
const QUIET: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(250);

/// Shows a step from two seconds on, until it is dropped: on a terminal as a line that counts
/// and then goes away, and elsewhere once. `CARGO_TERM_PROGRESS_WHEN=never` turns it off.
#[must_use = "the step ends when this is dropped"]
pub struct Progress {
    end: Sender<()>,
    painter: Option<JoinHandle<io::Result<()>>>,
}

impl Progress {
    /// `step` is a few words, such as "building poker".
    pub fn start(step: impl Into<String>) -> Progress {
        let (step, (end, ending)) = (step.into(), mpsc::channel());
        Progress { end, painter: Some(thread::spawn(move || paint(&step, &ending))) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        // The painter may have ended already.
        let _ = self.end.send(());
        self.painter.take().map(JoinHandle::join);
    }
}

fn paint(step: &str, ending: &Receiver<()>) -> io::Result<()> {
    let (started, mut stderr) = (Instant::now(), io::stderr());
    let goes_on_after = |pause| ending.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
    let is_wanted = env::var_os("CARGO_TERM_PROGRESS_WHEN").is_none_or(|when| when != "never");
    if !is_wanted || !goes_on_after(QUIET) {
        return Ok(());
    }
    if !stderr.is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return writeln!(stderr, "{step}...");
    }
    loop {
        let line = format!("{step}... {} s", started.elapsed().as_secs());
        write!(stderr, "\r{line}")?;
        if !goes_on_after(TICK) {
            return write!(stderr, "\r{}\r", " ".repeat(line.len()));
        }
    }
}
