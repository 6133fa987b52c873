//! Ctrl-C and the other requests to stop. They are caught, so that the terminal can be restored.

use super::submit_command::Submission;
use anyhow::Result;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

/// A program may be seen to end this long before the Ctrl-C that ended it is seen here.
const LAG: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Signals {
    /// Ctrl-C sets this.
    is_interrupted: Arc<AtomicBool>,
    /// Any other request to stop sets this.
    is_terminated: Arc<AtomicBool>,
    /// Ctrl-Z sets this.
    is_suspended: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch() -> Result<Signals> {
        let signals = Signals::default();
        let is_interrupted = Arc::clone(&signals.is_interrupted);
        #[cfg(windows)]
        ctrlc::set_handler(move || is_interrupted.store(true, Ordering::Relaxed))?;
        // `ctrlc` cannot tell these signals apart.
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
            use signal_hook::flag::register;
            register(SIGINT, is_interrupted)?;
            for signal in [SIGTERM, SIGHUP, SIGQUIT] {
                register(signal, Arc::clone(&signals.is_terminated))?;
            }
            register(SIGTSTP, Arc::clone(&signals.is_suspended))?;
        }
        Ok(signals)
    }

    /// While a submit command runs, Ctrl-C is meant for that command, and the round goes on.
    pub fn should_stop(&self, submission: Option<&mut Submission>) -> bool {
        if self.is_interrupted.swap(false, Ordering::Relaxed) {
            let Some(submission) = submission else { return true };
            submission.note_interrupt();
        }
        self.is_terminated.load(Ordering::Relaxed)
    }

    /// Ignores the Ctrl-C that may just have ended a submit command.
    pub fn forget_interrupt(&self) {
        thread::sleep(LAG);
        self.is_interrupted.store(false, Ordering::Relaxed);
    }

    /// If so, the caller restores the terminal and then calls [`suspend`].
    pub fn should_suspend(&self) -> bool {
        self.is_suspended.swap(false, Ordering::Relaxed)
    }
}

/// Does what Ctrl-Z usually does, and returns when the shell lets this program go on.
pub fn suspend() -> Result<()> {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    Ok(())
}
