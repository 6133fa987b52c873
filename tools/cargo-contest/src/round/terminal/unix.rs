//! The terminal on Linux and macOS.
//!
//! A raw mode would also turn off Ctrl-C, Ctrl-Z and the line ends of every program that prints
//! here. So only line editing and the echo are turned off.

use rustix::process::getpgrp;
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use std::{env, io};

pub fn can_move_cursor() -> bool {
    env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub fn width() -> Option<usize> {
    Some(termios::tcgetwinsize(io::stdout()).ok()?.ws_col.into())
}

#[derive(Default)]
pub struct Input {
    /// The terminal's settings before they were changed here.
    original: Option<Termios>,
}

impl Input {
    /// All that was typed since the last call.
    pub fn typed(&mut self) -> String {
        let mut bytes = Vec::new();
        if is_in_foreground() && self.acquire().is_ok() {
            let mut buffer = [0; 1024];
            while let Ok(count @ 1..) = rustix::io::read(io::stdin(), &mut buffer) {
                bytes.extend(&buffer[..count]);
            }
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// This comes before each read, because another program may have had the terminal meanwhile.
    fn acquire(&mut self) -> io::Result<()> {
        let present = termios::tcgetattr(io::stdin())?;
        let mut wanted = present.clone();
        wanted.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        // With these two, a read returns at once.
        let waits = [SpecialCodeIndex::VMIN, SpecialCodeIndex::VTIME];
        let mut is_set = wanted.local_modes == present.local_modes;
        for wait in waits {
            is_set &= present.special_codes[wait] == 0;
            wanted.special_codes[wait] = 0;
        }
        if !is_set {
            self.original.get_or_insert(present);
            // Whatever was typed before was not meant for the round.
            termios::tcsetattr(io::stdin(), OptionalActions::Flush, &wanted)?;
        }
        Ok(())
    }

    pub fn release(&mut self) {
        if let Some(original) = self.original.take()
            && is_in_foreground()
        {
            // This fails only if the terminal is gone.
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &original);
        }
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        self.release();
    }
}

/// A job in the background would be stopped if it read the terminal or changed it.
pub fn is_in_foreground() -> bool {
    // The call fails on a terminal that does not control this process, and so cannot stop it.
    termios::tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == getpgrp())
}
