//! Starting a [worker](super::worker), and stopping it with all that it started.

use super::events::Event;
use super::worker::{self, Message, Task};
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

/// Starts jobs. It keeps a worker ready that has read the project, so that a save need not wait.
pub struct Jobs {
    /// It is asked for once, because on Linux the answer is spoilt when the tools are built again.
    program: PathBuf,
    events: Sender<Event>,
    is_on_terminal: bool,
    started: u64,
    ready: Option<Job>,
}

/// A worker's process. Dropping it cancels it.
pub struct Job {
    /// The events of this job carry its number.
    pub number: u64,
    child: Child,
    group: Group,
}

impl Jobs {
    pub fn new(events: Sender<Event>, is_on_terminal: bool) -> Result<Jobs> {
        Ok(Jobs { program: env::current_exe()?, events, is_on_terminal, started: 0, ready: None })
    }

    pub fn keep_ready(&mut self, likely_problem: &str) {
        if self.ready.is_none() {
            // A fault here comes again, and is reported, when a save needs the worker.
            self.ready = self.spawn(likely_problem).ok();
        }
    }

    /// Stops the worker that waits, because what it knows of the project is out of date.
    pub fn dismiss_ready(&mut self) {
        self.ready = None;
    }

    pub fn start(&mut self, task: &Task) -> Result<Job> {
        // A worker ends if it cannot read the project. On Windows, any Ctrl-C ends it too.
        let mut job = match self.ready.take_if(Job::is_running) {
            Some(job) => job,
            None => self.spawn(&task.id)?,
        };
        self.dismiss_ready();
        let stdin = job.child.stdin.as_mut().context("a worker's stdin is piped")?;
        writeln!(stdin, "{}", serde_json::to_string(task)?).context("cannot reach a worker")?;
        Ok(job)
    }

    fn spawn(&mut self, likely_problem: &str) -> Result<Job> {
        let (output, writer) = io::pipe()?;
        let mut command = Command::new(&self.program);
        // The round's own arguments lead to the round's code, whatever this program is called.
        command.args(env::args_os().skip(1)).env(worker::VARIABLE, format!(":{likely_problem}"));
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        if self.is_on_terminal {
            // The footer shows the progress.
            command.env("CARGO_TERM_PROGRESS_WHEN", "never");
        }
        let (child, group) = Group::spawn(&mut command).context("cannot start a worker")?;
        self.started += 1;
        let (job, events) = (self.started, self.events.clone());
        thread::spawn(move || {
            // The receiver is gone only when the program is ending.
            let tell = |message: Message| drop(events.send(Event::Said { job, message }));
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                let remark = || Message::Remark(String::from_utf8_lossy(&line).into_owned() + "\n");
                tell(serde_json::from_slice(&line).unwrap_or_else(|_| remark()));
            }
            // A worker that ends as it should has been dropped at its last message.
            tell(Message::Failed("the worker stopped without an answer".to_owned()));
        });
        Ok(Job { number: job, child, group })
    }
}

impl Job {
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
