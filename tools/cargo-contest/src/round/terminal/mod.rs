//! Taking single keys from the terminal.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub use platform::{is_in_foreground, width};

use std::io::{self, IsTerminal};
use std::mem;
use std::time::{Duration, Instant};

/// A key counts only if nothing else is typed this shortly before or after it. So a paste that
/// lands in this window by mistake presses nothing, although it has many an `s`.
const QUIET: Duration = Duration::from_millis(40);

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
    pub fn pressed(&mut self) -> Option<char> {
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

/// What was typed since the last quiet moment.
#[derive(Default)]
struct Typing {
    text: Vec<char>,
    last_at: Option<Instant>,
}

impl Typing {
    fn advance(&mut self, typed: &str, now: Instant) -> Option<char> {
        if !typed.is_empty() {
            self.text.extend(typed.chars());
            self.last_at = Some(now);
        }
        if now - self.last_at? < QUIET {
            return None;
        }
        match mem::take(self).text[..] {
            [key] => Some(key),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys that count, when each of `ticks` is what was typed in 20 ms.
    fn keys(ticks: &[&str]) -> String {
        let (mut typing, start) = (Typing::default(), Instant::now());
        let ticks = ticks.iter().chain(&["", ""]).zip(0..);
        ticks
            .filter_map(|(typed, tick)| {
                typing.advance(typed, start + Duration::from_millis(20 * tick))
            })
            .collect()
    }

    #[test]
    fn only_a_key_that_comes_alone_counts() {
        assert_eq!(keys(&["c", "", "", "s"]), "cs");
        assert_eq!(keys(&["use std::io;"]), "");
        assert_eq!(keys(&["u", "s", "e"]), "");
        assert_eq!(keys(&["let row", "", "s"]), "");
        assert_eq!(keys(&["\x1bs", "", "", "v"]), "v");
    }
}
