//! Running one program within limits, and leaving nothing of it behind.
//!
//! Its streams are files, not pipes. So a program that never reads, or a child that keeps a stream
//! open, cannot block the judge.

mod cleanup;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod platform;

pub use cleanup::Scratch;

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Wall-clock time.
    pub time: Duration,
    /// Resident bytes; also the size of the stack.
    pub memory: u64,
    /// Bytes on each of stdout and stderr.
    pub output: u64,
}

impl Limits {
    /// For programs that are not on trial: checkers, generators and brute forces.
    pub const GENEROUS: Limits =
        Limits { time: Duration::from_secs(30), memory: 2 << 30, output: 1 << 30 };
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Ending::Exited(status) if status.success())
    }

    pub(crate) fn complaint(self, limits: Limits) -> Option<String> {
        Some(match self {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(status) => status.to_string(),
            Ending::OutOfTime => format!("over the time limit of {} ms", limits.time.as_millis()),
            Ending::OutOfMemory => format!("over the memory limit of {} MB", limits.memory >> 20),
            Ending::TooMuchOutput => format!("over the output limit of {} MB", limits.output >> 20),
        })
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub time: Duration,
    pub(crate) ended_at: Instant,
    /// In bytes, where the platform tells.
    pub peak_memory: Option<u64>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Outcome {
    /// One line on how a failed run ended, with the start of its stderr.
    pub fn summary(&self, limits: Limits) -> String {
        let said = String::from_utf8_lossy(&self.stderr[..self.stderr.len().min(300)]);
        let said = crate::one_line(said.trim());
        let complaint = self.ending.complaint(limits).unwrap_or_default();
        if said.is_empty() { complaint } else { format!("{complaint}: {said}") }
    }
}

/// Runs `command` with the file `input`, or nothing, on its stdin, and collects its output.
pub fn run(mut command: Command, input: Option<&Path>, limits: Limits) -> Result<Outcome> {
    command.stdin(match input {
        Some(path) => {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
        }
        None => Stdio::null(),
    });
    let stdout = tempfile::tempfile()?;
    command.stdout(stdout.try_clone()?);
    supervise(command, Some(stdout), limits)
}

/// Runs `command` on the stdin and stdout that it already has. They stay open until its end has
/// been recorded, so a program at their other end always ends later.
pub fn run_connected(command: Command, limits: Limits) -> Result<Outcome> {
    supervise(command, None, limits)
}

fn supervise(mut command: Command, stdout: Option<File>, limits: Limits) -> Result<Outcome> {
    let stderr = tempfile::tempfile()?;
    command.stderr(stderr.try_clone()?);
    platform::prepare(&mut command, limits.memory);
    let exceeded = |time: Duration, memory: Option<u64>| {
        let is_flooded = |file: &File| file.metadata().is_ok_and(|file| file.len() > limits.output);
        if memory.is_some_and(|memory| memory > limits.memory) {
            Some(Ending::OutOfMemory)
        } else if stdout.iter().chain([&stderr]).any(is_flooded) {
            Some(Ending::TooMuchOutput)
        } else {
            (time > limits.time).then_some(Ending::OutOfTime)
        }
    };

    let started_at = Instant::now();
    let (child, group) = cleanup::spawn(&mut command)
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let (done, waiting) = mpsc::channel::<()>();
    let (ended, ended_at, stopped) = thread::scope(|scope| {
        let (exceeded, group) = (&exceeded, &group);
        let watchdog = scope.spawn(move || {
            while waiting.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let ending = exceeded(started_at.elapsed(), platform::resident_memory(group.id));
                if ending.is_some() {
                    platform::kill_group(group.id);
                    return ending;
                }
            }
            None
        });
        let (ended, ended_at) = (platform::wait(child), Instant::now());
        drop(done);
        (ended, ended_at, watchdog.join().expect("the watchdog cannot panic"))
    });
    drop(group);

    let (status, peak_memory) = ended?;
    let time = ended_at - started_at;
    let ending = stopped.or(exceeded(time, peak_memory)).unwrap_or(Ending::Exited(status));
    let contents = |mut file: &File| -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        file.rewind()?;
        let wanted = if let Ending::TooMuchOutput = ending { 1 << 16 } else { limits.output };
        file.take(wanted).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let stdout = stdout.as_ref().map(contents).transpose()?.unwrap_or_default();
    Ok(Outcome { ending, time, ended_at, peak_memory, stdout, stderr: contents(&stderr)? })
}
