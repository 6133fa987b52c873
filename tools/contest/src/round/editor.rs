//! Opening new solutions, a contest's first one last so that it ends up in front.

use crate::complain;
use anyhow::{Context, Result, ensure};
use judge::CommandLine;
use judge::process::in_own_group;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, iter, thread};

/// How long to wait for a contest's next problem.
const GAP: Duration = Duration::from_secs(3);
/// Some editors return once the file is open, and others when it is closed.
const OPENING: Duration = Duration::from_secs(1);

/// A problem that came: how many the click sent, and its solution if that is new.
pub type Arrived = (usize, Option<PathBuf>);

pub fn start(command: &str) -> Result<Sender<Arrived>> {
    let command = CommandLine::parse(command, &env::current_dir()?)?;
    let (sender, arrivals) = mpsc::channel();
    thread::spawn(move || {
        while let Some(files) = next_batch(&arrivals) {
            if let Err(error) = files.iter().rev().try_for_each(|file| open(&command, file)) {
                complain(&error);
            }
        }
    });
    Ok(sender)
}

fn next_batch(arrivals: &Receiver<Arrived>) -> Option<Vec<PathBuf>> {
    let (count, first) = arrivals.recv().ok()?;
    let rest = iter::from_fn(|| Some(arrivals.recv_timeout(GAP).ok()?.1));
    Some(iter::once(first).chain(rest).take(count.max(1)).flatten().collect())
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
