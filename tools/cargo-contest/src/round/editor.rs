//! Opening the solutions that were clicked, a contest's first one last so that it ends up in front.

use crate::round::Event;
use anyhow::{Context, Result, ensure};
use judge::CommandLine;
use judge::process::in_own_group;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, thread};

/// How long to wait for a contest's next problem.
const GAP: Duration = Duration::from_secs(3);
/// Some editors return once the file is open, and others when it is closed.
const OPENING: Duration = Duration::from_secs(1);

/// A problem that a click sent.
pub struct Arrived {
    /// How many problems the click sent in all.
    pub batch_size: usize,
    /// Its solution, if that is to be opened.
    pub solution: Option<PathBuf>,
}

pub fn start(command: &str, events: Sender<Event>) -> Result<Sender<Arrived>> {
    let command = CommandLine::parse(command, &env::current_dir()?)?;
    let (sender, arrivals) = mpsc::channel();
    thread::spawn(move || {
        while let Some(files) = next_batch(&arrivals) {
            if let Err(error) = files.iter().rev().try_for_each(|file| open(&command, file)) {
                // The receiver is gone only when the program is ending.
                let _ = events.send(Event::Fault(error));
            }
        }
    });
    Ok(sender)
}

fn next_batch(arrivals: &Receiver<Arrived>) -> Option<Vec<PathBuf>> {
    let first = arrivals.recv().ok()?;
    let mut files: Vec<PathBuf> = first.solution.into_iter().collect();
    for _ in 1..first.batch_size {
        let Ok(next) = arrivals.recv_timeout(GAP) else { break };
        files.extend(next.solution);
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
