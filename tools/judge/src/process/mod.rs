//! Running one program within limits, and leaving nothing of it behind.
//!
//! The program's streams are files, not pipes. So a program that never reads, or a child that keeps a stream
//! open, cannot block the judge.

mod cleanup;
#[cfg(target_os = "linux")]
mod peak;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub use cleanup::{Scratch, defer_interrupt, is_interrupted};
pub use platform::{Group, in_own_group};

use anyhow::{Context, Result};
use cleanup::WatchedGroup;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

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
    /// An empty Rust program holds about 2 MB on Linux, and more on Windows.
    pub const LEAST_MEMORY: u64 = 4 << 20;

    /// The limits for programs that are not on trial: checkers, generators and brute forces.
    pub const GENEROUS: Limits =
        Limits { time: Duration::from_secs(30), memory: 2 << 30, output: 1 << 30 };
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// The program exited with success, but the file that it had to write is not there.
    NoOutputFile,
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
            Ending::NoOutputFile => "it did not create the `output_file` of problem.toml".into(),
        })
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub time: Duration,
    /// The time in user and system mode together, where the platform tells.
    pub cpu_time: Option<Duration>,
    pub(crate) ended_at: Instant,
    /// The peak in bytes, where the platform tells.
    pub peak_memory: Option<u64>,
    /// Whether the program went over its memory limit, and mostly on the stack.
    pub(crate) has_filled_stack: bool,
    /// Whether all its threads waited when it was stopped, where the platform tells. On a busy
    /// machine, a program that computes gets little processor time too.
    pub(crate) was_asleep: Option<bool>,
    /// If the program must write a file, this is that file, and what it printed follows its stderr.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Outcome {
    /// Whether the program spent under a quarter of its time on a processor.
    pub(crate) fn was_idle(&self) -> bool {
        self.cpu_time.is_some_and(|cpu_time| cpu_time < self.time / 4)
    }

    /// One line on how a failed run ended, with the start of its stderr.
    pub fn summary(&self, limits: Limits) -> String {
        let said = String::from_utf8_lossy(&self.stderr[..self.stderr.len().min(300)]);
        let said = crate::one_line(said.trim());
        let complaint = self.ending.complaint(limits).unwrap_or_default();
        if said.is_empty() { complaint } else { format!("{complaint}: {said}") }
    }
}

/// What the system tells of a program that has ended.
struct Usage {
    status: ExitStatus,
    cpu_time: Option<Duration>,
    memory: Option<Memory>,
}

#[derive(Clone, Copy, Default)]
struct Memory {
    /// The most bytes that the program has held.
    peak: u64,
    /// Only Linux tells this, and only of a program that is over its limit.
    is_mostly_stack: bool,
}

/// Runs `command` with the file `input`, or nothing, on its stdin, and collects its output.
pub fn run(command: Command, input: Option<&Path>, limits: Limits) -> Result<Outcome> {
    Run::on_trial(command, limits).collect(input)
}

/// Like [`run`], for a program that is not on trial. It is not traced, which a sanitizer in it
/// would refuse.
pub fn run_trusted(command: Command, input: Option<&Path>, limits: Limits) -> Result<Outcome> {
    Run::trusted(command, limits).collect(input)
}

/// Runs `command` on the stdin and stdout that it already has. They stay open until its end has
/// been recorded, so a program at their other end always ends later.
pub fn run_connected(command: Command, limits: Limits) -> Result<Outcome> {
    Run::on_trial(command, limits).supervise(None)
}

/// A program that is about to start.
pub(crate) struct Run<'a> {
    pub command: Command,
    pub limits: Limits,
    /// A file that the program may write, which the output limit covers too.
    pub output_file: Option<PathBuf>,
    /// The program is killed once this is set.
    pub stop: Option<&'a AtomicBool>,
}

impl Run<'_> {
    pub fn trusted(command: Command, limits: Limits) -> Self {
        Run { command, limits, output_file: None, stop: None }
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    pub fn on_trial(mut command: Command, limits: Limits) -> Self {
        #[cfg(target_os = "linux")]
        peak::trace(&mut command);
        Run::trusted(command, limits)
    }

    pub fn collect(mut self, input: Option<&Path>) -> Result<Outcome> {
        self.command.stdin(match input {
            Some(path) => {
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
            }
            None => Stdio::null(),
        });
        let stdout = temporary_file()?;
        self.command.stdout(stdout.try_clone()?);
        self.supervise(Some(stdout))
    }

    pub fn supervise(self, stdout: Option<File>) -> Result<Outcome> {
        let Run { mut command, limits, output_file, stop } = self;
        let errors = temporary_file()?;
        command.stderr(errors.try_clone()?);
        platform::prepare(&mut command, limits.memory);
        let exceeded = |time: Duration, memory: Option<Memory>| {
            let streams = stdout.iter().chain([&errors]).map(File::metadata);
            let mut files = streams.chain(output_file.iter().map(fs::metadata)).flatten();
            if memory.is_some_and(|memory| memory.peak > limits.memory) {
                Some(Ending::OutOfMemory)
            } else if files.any(|file| file.len() > limits.output) {
                Some(Ending::TooMuchOutput)
            } else if time > limits.time {
                Some(Ending::OutOfTime)
            } else {
                None
            }
        };

        let started_at = Instant::now();
        let (mut child, group) = WatchedGroup::spawn(&mut command)
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let probe = platform::MemoryProbe::of(&child);
        let (done, waiting) = mpsc::channel::<()>();
        // What the watchdog saw last, if it is the one that ends the program.
        let (mut stopped_for, mut last_memory, mut was_asleep) = (None, None, None);
        let id = child.id();
        let (usage, ended_at) = thread::scope(|scope| {
            scope.spawn(|| {
                // A receiver cannot be shared, so this thread takes it.
                let waiting = waiting;
                while waiting.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    let memory = probe.read(limits.memory);
                    let ending = exceeded(started_at.elapsed(), memory);
                    if ending.is_some() || stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
                        (stopped_for, last_memory, was_asleep) = (ending, memory, is_asleep(id));
                        group.0.kill();
                        return;
                    }
                }
            });
            let usage = platform::wait(&mut child, &group.0, limits.memory);
            let ended_at = Instant::now();
            drop(done);
            (usage, ended_at)
        });
        drop(group);

        let Usage { status, cpu_time, memory } = usage?;
        let time = ended_at - started_at;
        let mut ending = stopped_for.or(exceeded(time, memory)).unwrap_or(Ending::Exited(status));
        let readings = || memory.iter().chain(&last_memory);
        let peak_memory = readings().map(|memory| memory.peak).max();
        let has_filled_stack = readings().any(|memory| memory.is_mostly_stack);
        let wanted = if let Ending::TooMuchOutput = ending { 1 << 16 } else { limits.output };
        let contents = |file: Option<&File>| -> Result<Vec<u8>> {
            let mut bytes = Vec::new();
            if let Some(mut file) = file {
                file.rewind()?;
                file.take(wanted).read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        };
        let (mut stdout, mut stderr) = (contents(stdout.as_ref())?, contents(Some(&errors))?);
        // A program that could not write its output has failed through no fault of its own.
        temporary_file()?.write_all(&[0; 1 << 14]).with_context(cannot_write)?;
        if let Some(path) = output_file {
            let file = File::open(path).ok();
            if file.is_none() && ending.is_success() {
                ending = Ending::NoOutputFile;
            }
            stderr.append(&mut stdout);
            stdout = contents(file.as_ref())?;
        }
        Ok(Outcome {
            ending,
            time,
            cpu_time,
            ended_at,
            peak_memory,
            has_filled_stack,
            was_asleep,
            stdout,
            stderr,
        })
    }
}

/// Only Linux has these files.
fn is_asleep(id: u32) -> Option<bool> {
    let mut threads = fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten();
    let status = |thread: fs::DirEntry| fs::read_to_string(thread.path().join("status"));
    Some(threads.all(|thread| status(thread).is_ok_and(|text| text.contains("State:\tS"))))
}

fn temporary_file() -> Result<File> {
    tempfile::tempfile().with_context(cannot_write)
}

fn cannot_write() -> String {
    format!("cannot write in the temporary folder {}", env::temp_dir().display())
}
