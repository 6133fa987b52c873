//! Starting a [worker](crate::round::worker), and stopping it with all that it started.

use crate::round::Event;
use crate::round::worker::{Message, Role, Task};
use anyhow::{Context, Result};
use judge::process::Group;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use std::{env, thread};

/// How long a worker may take to stop its solution and remove its scratch folders.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(2);

/// Starts jobs. It keeps workers ready that have read the workspace, so that a save need not wait.
pub struct Jobs {
    /// It is asked for once, because on Linux the answer is spoilt when the tools are built again.
    program: PathBuf,
    events: Sender<Event>,
    is_on_terminal: bool,
    started: u64,
    ready: Vec<Job>,
}

/// A worker's process. Dropping it cancels it.
pub struct Job {
    /// The events of this job carry its number.
    pub number: u64,
    role: Role,
    child: Child,
    group: Group,
}

impl Jobs {
    pub fn new(events: Sender<Event>, is_on_terminal: bool) -> Result<Jobs> {
        let program = env::current_exe()?;
        Ok(Jobs { program, events, is_on_terminal, started: 0, ready: Vec::new() })
    }

    /// Has a worker wait for a task. A new one does `preparation` first.
    pub fn keep_ready(&mut self, role: Role, preparation: Option<Task>) {
        // A fault here comes again, and is reported, when a save needs the worker.
        if !self.ready.iter().any(|job| job.role == role)
            && let Ok(mut job) = self.spawn(role)
            && preparation.is_none_or(|task| job.send(&task).is_ok())
        {
            self.ready.push(job);
        }
    }

    /// Stops the workers that wait, because what they know of the workspace is out of date.
    pub fn dismiss_ready(&mut self) {
        self.ready.clear();
    }

    pub fn start(&mut self, task: &Task) -> Result<Job> {
        let role = match task {
            Task::Judge(_) => Role::Judge,
            Task::Paste(_) | Task::PrepareToPaste { .. } => Role::Paste,
        };
        // On Windows, a Ctrl-C that was meant for a submit command also ends the workers.
        self.ready.retain_mut(Job::is_running);
        let mut job = match self.ready.iter().position(|job| job.role == role) {
            Some(position) => self.ready.remove(position),
            None => self.spawn(role)?,
        };
        job.send(task)?;
        Ok(job)
    }

    fn spawn(&mut self, role: Role) -> Result<Job> {
        let (output, writer) = io::pipe()?;
        let mut command = Command::new(&self.program);
        // The round's own arguments lead to the round's code, whatever this program is called.
        command.args(env::args_os().skip(1)).env(Role::VARIABLE, role.name());
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        if self.is_on_terminal {
            // The footer shows the progress.
            command.env("CARGO_TERM_PROGRESS_WHEN", "never");
        }
        let (child, group) = Group::spawn(&mut command).context("cannot start a worker")?;
        self.started += 1;
        let (number, events) = (self.started, self.events.clone());
        thread::spawn(move || {
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                // Any other line comes from the worker's stderr, such as an error of cargo's.
                let remark = || Message::Remark(String::from_utf8_lossy(&line).into_owned() + "\n");
                let message = serde_json::from_slice(&line).unwrap_or_else(|_| remark());
                // The receiver is gone only when the program is ending.
                let _ = events.send(Event::Said { job: number, message });
            }
            let _ = events.send(Event::Ended { job: number });
        });
        Ok(Job { number, role, child, group })
    }
}

impl Job {
    fn send(&mut self, task: &Task) -> Result<()> {
        let stdin = self.child.stdin.as_mut().context("a worker's stdin is piped")?;
        writeln!(stdin, "{}", serde_json::to_string(task)?).context("cannot reach a worker")
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.is_running() {
            self.group.ask_to_stop();
        }
        let asked = Instant::now();
        while self.is_running() && asked.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        self.group.kill();
        let _ = self.child.wait();
    }
}
