//! Opening files. Of those that come together, the first is opened last, so that it is in front.

use super::events::Event;
use anyhow::{Context, Result, ensure};
use judge::CommandLine;
use judge::process::in_own_group;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, thread};

/// How long to wait for the next request of a batch.
const GAP: Duration = Duration::from_secs(3);
/// Some editors return once the file is open, and others when it is closed.
const OPENING: Duration = Duration::from_secs(1);

struct Request {
    batch_size: usize,
    file: Option<PathBuf>,
}

/// The command of `--open`, if there is one.
pub struct Editor(Sender<Request>);

impl Editor {
    pub fn start(command: Option<&str>, events: Sender<Event>) -> Result<Editor> {
        let (requests, arrivals) = mpsc::channel();
        let Some(command) = command else { return Ok(Editor(requests)) };
        let command = CommandLine::parse(command, &env::current_dir()?)?;
        thread::spawn(move || {
            while let Some(files) = next_batch(&arrivals) {
                if let Err(error) = files.iter().rev().try_for_each(|file| open(&command, file)) {
                    // The receiver is gone only when the program is ending.
                    let _ = events.send(Event::Fault(error));
                }
            }
        });
        Ok(Editor(requests))
    }

    /// `batch_size` calls come together, such as one for each problem of a click. A problem that
    /// was there before has no `file` to open.
    pub fn open(&self, file: Option<PathBuf>, batch_size: usize) {
        // Without a command, nobody listens.
        let _ = self.0.send(Request { batch_size, file });
    }
}

fn next_batch(arrivals: &Receiver<Request>) -> Option<Vec<PathBuf>> {
    let first = arrivals.recv().ok()?;
    let mut files: Vec<PathBuf> = first.file.into_iter().collect();
    for _ in 1..first.batch_size {
        let Ok(next) = arrivals.recv_timeout(GAP) else { break };
        files.extend(next.file);
    }
    Some(files)
}

fn open(editor: &CommandLine, file: &Path) -> Result<()> {
    let mut command = editor.command();
    command.arg(file).stdin(Stdio::null()).stdout(Stdio::null());
    let program = command.get_program().display().to_string();
    // An editor may hold unsaved work, so it outlives Ctrl-C.
    let child = in_own_group(&mut command).spawn();
    let mut child = child.with_context(|| format!("cannot run `{program}` for --open"))?;
    let (sender, ending) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait()));
    if let Ok(Ok(status)) = ending.recv_timeout(OPENING) {
        ensure!(status.success(), "`{program}` could not open {}: {status}", file.display());
    }
    Ok(())
}
