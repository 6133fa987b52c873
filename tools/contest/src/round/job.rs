//! Running another command of this program, so that it can be stopped with all that it started.

use anyhow::{Context, Result};
use judge::process::{in_own_group, stop_group};
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// How long a command may take to stop its solution and remove its scratch folders.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(2);

/// Dropping it cancels it.
pub struct Job(Child);

impl Job {
    /// Starts `program`, which writes to this program's stderr. `on_end` gets its stdout if
    /// `is_captured`; otherwise that is shared too.
    pub fn start(
        program: &Path,
        arguments: &[&str],
        is_captured: bool,
        on_end: impl FnOnce(String) + Send + 'static,
    ) -> Result<Job> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped());
        if !is_captured
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        {
            command.env("CLICOLOR_FORCE", "1");
        }
        let mut child = in_own_group(&mut command).spawn().context("cannot start a command")?;
        let mut stdout = child.stdout.take().context("stdout is piped")?;
        thread::spawn(move || {
            let mut text = String::new();
            // A fault here cuts the pipe, and the command then fails by itself.
            let _ = if is_captured {
                stdout.read_to_string(&mut text).map(drop)
            } else {
                io::copy(&mut stdout, &mut io::stdout()).map(drop)
            };
            drop(stdout);
            on_end(text);
        });
        Ok(Job(child))
    }

    /// Whether it succeeded. Call it once `on_end` has run.
    pub fn finish(mut self) -> Result<bool> {
        Ok(self.0.wait()?.success())
    }

    fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if !self.is_running() {
            return;
        }
        stop_group(self.0.id());
        let asked = Instant::now();
        while self.is_running() && asked.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        let _ = self.0.kill().and_then(|()| self.0.wait());
        if io::stderr().is_terminal() {
            // It had no chance to take back its line of progress.
            anstream::eprint!("\r\x1b[K");
        }
    }
}
