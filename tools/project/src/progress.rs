//! A line on stderr for a step that turns out slow.
//!
//! This has no dependencies, because it also reports on building them.

use std::env;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Command, ExitStatus, Output, Stdio};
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
    events: Sender<Event>,
    painter: Option<JoinHandle<io::Result<()>>>,
}

enum Event {
    CrateBuilt,
    Print(Vec<u8>),
    End,
}

impl Progress {
    /// `step` is a few words, such as "building poker".
    pub fn start(step: impl Into<String>) -> Progress {
        let (step, (events, receiver)) = (step.into(), mpsc::channel());
        Progress { events, painter: Some(thread::spawn(move || paint(&step, &receiver))) }
    }

    /// Runs a quiet cargo command that reports in JSON, and returns that report. Its diagnostics
    /// go to stderr.
    pub fn cargo(self, cargo: &mut Command) -> io::Result<(ExitStatus, Vec<String>)> {
        let is_unset = |variable: &str| env::var_os(variable).is_none_or(|value| value.is_empty());
        if is_redrawable() && is_unset("NO_COLOR") && is_unset("CARGO_TERM_COLOR") {
            cargo.env("CARGO_TERM_COLOR", "always");
        }
        let print = |line: Vec<u8>| self.send(Event::Print(line));
        self.follow(cargo, print)
    }

    /// Like [`Progress::cargo`], but cargo's stderr is returned too, and not printed.
    pub fn cargo_output(self, cargo: &mut Command) -> io::Result<Output> {
        let mut stderr = Vec::new();
        let keep = |line: Vec<u8>| stderr.extend(line.into_iter().chain([b'\n']));
        let (status, lines) = self.follow(cargo, keep)?;
        Ok(Output { status, stdout: lines.join("\n").into_bytes(), stderr })
    }

    /// Runs `cargo`, and counts the crates that it builds. `on_stderr` gets each line of its stderr.
    fn follow(
        &self,
        cargo: &mut Command,
        on_stderr: impl FnMut(Vec<u8>) + Send,
    ) -> io::Result<(ExitStatus, Vec<String>)> {
        let ((report, stdout), (diagnostics, stderr)) = (io::pipe()?, io::pipe()?);
        let mut child = cargo.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn()?;
        // The command holds the pipes open for as long as it has them.
        cargo.stdout(Stdio::null()).stderr(Stdio::null());
        let lines: io::Result<Vec<String>> = thread::scope(|scope| {
            scope.spawn(|| {
                let lines = BufReader::new(diagnostics).split(b'\n').map_while(Result::ok);
                lines.for_each(on_stderr);
            });
            let is_built = |line: &String| line.contains(r#""reason":"compiler-artifact""#);
            let count = |line: &io::Result<String>| {
                if line.as_ref().is_ok_and(is_built) {
                    self.send(Event::CrateBuilt);
                }
            };
            BufReader::new(report).lines().inspect(count).collect()
        });
        Ok((child.wait()?, lines?))
    }

    fn send(&self, event: Event) {
        // The painter is gone only if stderr is.
        let _ = self.events.send(event);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.send(Event::End);
        self.painter.take().map(JoinHandle::join);
    }
}

fn is_redrawable() -> bool {
    io::stderr().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn paint(step: &str, events: &Receiver<Event>) -> io::Result<()> {
    let (started, mut stderr) = (Instant::now(), io::stderr());
    let mut is_wanted = env::var_os("CARGO_TERM_PROGRESS_WHEN").is_none_or(|when| when != "never");
    let (mut shown, mut crates) = (String::new(), 0);
    loop {
        let event = events.recv_timeout(TICK);
        if !shown.is_empty() {
            write!(stderr, "\r{}\r", " ".repeat(shown.len()))?;
        }
        match event {
            Ok(Event::CrateBuilt) => crates += 1,
            Ok(Event::Print(line)) => stderr.write_all(&[&line[..], b"\n"].concat())?,
            Ok(Event::End) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if !is_wanted || started.elapsed() < QUIET {
            continue;
        }
        if is_redrawable() {
            let count = if crates > 1 { format!(", {crates} crates done") } else { String::new() };
            shown = format!("{step}... {} s{count}", started.elapsed().as_secs());
            stderr.write_all(shown.as_bytes())?;
        } else {
            writeln!(stderr, "{step}...")?;
            is_wanted = false;
        }
    }
}
