//! Taking single keys from the terminal.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub use platform::{is_in_foreground, width};

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// A key counts only if nothing else is typed this shortly after it. So a command that is typed
/// into this window by mistake presses nothing, although `cd` starts with a key.
const QUIET_AFTER: Duration = Duration::from_millis(600);
/// After other text, such as the `git` of `git status`, no key counts for this long.
const QUIET_BEFORE: Duration = Duration::from_secs(2);
const KEYS: &str = "acstvy";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Alone(char),
    Previous,
    Next,
    /// Anything else was typed.
    Text,
}

/// Whether the round can draw its state and take keys.
pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && platform::can_move_cursor()
}

/// Dropping it gives the terminal its settings back.
#[derive(Default)]
pub struct Keys {
    input: platform::Input,
    typing: Typing,
}

impl Keys {
    /// The key that was pressed, if any. This does not wait.
    pub fn pressed(&mut self) -> Option<Key> {
        self.typing.advance(&self.input.typed(), Instant::now())
    }

    /// Leaves the terminal to another program, until it is taken back or asked for a key.
    pub fn lend(&mut self) {
        self.input.release();
    }

    /// What the other program has left unread is no key.
    pub fn take_back(&mut self) {
        self.input.typed();
    }
}

/// Tells keys from ordinary typing.
#[derive(Default)]
struct Typing {
    /// The key that counts if nothing follows it, and its time.
    pending: Option<(char, Instant)>,
    last_text_at: Option<Instant>,
}

impl Typing {
    fn advance(&mut self, typed: &str, now: Instant) -> Option<Key> {
        if typed.is_empty() {
            let (key, _) =
                self.pending.take_if(|(_, pressed_at)| now - *pressed_at >= QUIET_AFTER)?;
            return Some(Key::Alone(key));
        }
        let follows_key = self.pending.take().is_some();
        let is_first =
            !follows_key && self.last_text_at.is_none_or(|time| now - time >= QUIET_BEFORE);
        // A terminal sends an arrow key in one of two forms.
        match (typed.strip_prefix("\x1b[").or(typed.strip_prefix("\x1bO")), typed.parse()) {
            (Some("A" | "D"), _) => Some(Key::Previous),
            (Some("B" | "C"), _) => Some(Key::Next),
            (_, Ok(key)) if is_first && KEYS.contains(key) => {
                self.pending = Some((key, now));
                None
            }
            _ => {
                self.last_text_at = Some(now);
                Some(Key::Text)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys that count, when each of `pieces` comes `gap` ms after the one before.
    fn keys(gap: u64, pieces: &[&str]) -> Vec<Key> {
        let (mut typing, start, mut keys) = (Typing::default(), Instant::now(), Vec::new());
        for time in (0..gap * pieces.len() as u64 + 1000).step_by(10) {
            let piece = pieces.get((time / gap) as usize).filter(|_| time % gap == 0);
            keys.extend(typing.advance(piece.unwrap_or(&""), start + Duration::from_millis(time)));
        }
        keys.retain(|key| *key != Key::Text);
        keys
    }

    #[test]
    fn only_a_key_that_comes_alone_counts() {
        assert_eq!(keys(800, &["c", "s", "y"]), ['c', 's', 'y'].map(Key::Alone));
        assert_eq!(
            keys(30, &["\x1b[C", "\x1bOD", "v"]),
            [Key::Next, Key::Previous, Key::Alone('v')]
        );
        assert_eq!(keys(2500, &["use std::io;", "\x1bs", "s"]), [Key::Alone('s')]);
    }

    #[test]
    fn a_command_that_a_person_types_presses_nothing() {
        let typed =
            |gap, command: &str| keys(gap, &command.split_inclusive(|_| true).collect::<Vec<_>>());
        for gap in [20, 80, 150, 300, 550] {
            for command in ["ls\n", "git status\n", "cd ..\n", "cargo test", "sync\n", "cat a"] {
                assert_eq!(typed(gap, command), [], "{command} at {gap} ms");
            }
        }
        assert_eq!(typed(1500, "git status"), []);
    }
}
