//! Starting a [worker](super::worker), and stopping it with all that it started.

use super::events::Event;
use super::messages::{Kind, Message, TASK_VARIABLE, Task};
use anyhow::{Context, Result};
use judge::process::Group;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

/// How long a worker may take to stop its solution and remove its scratch folders.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(2);

pub struct Workers {
    /// It is asked for once, because on Linux the answer is spoilt when the tools are built again.
    program: PathBuf,
    events: Sender<Event>,
    /// The number of the newest worker. What an older one says comes too late.
    pub newest: u64,
    pub work: Option<Work>,
    /// What the key `v` shows.
    pub last_run: String,
}

/// The work on the current problem. Dropping it cancels it, so an old paste never arrives late.
pub struct Work {
    pub task: Task,
    pub started_at: SystemTime,
    /// Whether the key `c` has asked for the paste, whatever the verdict.
    pub is_forced: bool,
    child: Child,
    group: Group,
}

impl Workers {
    pub fn new(events: Sender<Event>) -> Result<Workers> {
        Ok(Workers {
            program: env::current_exe()?,
            events,
            newest: 0,
            work: None,
            last_run: String::new(),
        })
    }

    pub fn start(&mut self, task: Task) -> Result<()> {
        self.work = None;
        let (started_at, (output, writer)) = (SystemTime::now(), io::pipe()?);
        let mut command = Command::new(&self.program);
        // The round's own arguments lead to the round's code, whatever this program is called.
        command.args(env::args_os().skip(1)).env(TASK_VARIABLE, serde_json::to_string(&task)?);
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        if task.is_brief {
            // The footer shows the progress.
            command.env("CARGO_TERM_PROGRESS_WHEN", "never");
        }
        let (child, group) = Group::spawn(&mut command).context("cannot start a worker")?;
        self.newest += 1;
        let (number, events) = (self.newest, self.events.clone());
        thread::spawn(move || {
            // The receiver is gone only when the program is ending.
            let tell = |message: Message| drop(events.send(Event::Said(number, message)));
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                let remark = || Message::Remark(String::from_utf8_lossy(&line).into_owned() + "\n");
                tell(serde_json::from_slice(&line).unwrap_or_else(|_| remark()));
            }
            // A worker that ends as it should has been dropped at its last message.
            tell(Message::Failed("the worker stopped without an answer".to_owned()));
        });
        self.work = Some(Work { task, started_at, is_forced: false, child, group });
        Ok(())
    }

    pub fn progress(&self) -> String {
        let Some(Work { task, started_at, .. }) = &self.work else { return String::new() };
        let step = match task.kind {
            Kind::Judge | Kind::JudgeAndPaste => "judging",
            Kind::PasteAnyway => "pasting",
            Kind::Stress => "stressing",
        };
        match started_at.elapsed().unwrap_or_default().as_secs() {
            0..2 => format!("{step} {}...", task.id),
            seconds => format!("{step} {}... {seconds} s", task.id),
        }
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.group.ask_to_stop();
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        self.group.kill();
        let _ = self.child.wait();
    }
}
