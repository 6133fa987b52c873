//! The commands that make no paste, one in each module, and what they share with the round.

pub mod archive;
mod explanation;
pub mod judge;
pub mod report;
pub mod saves;
pub mod scaffold;
pub mod stress;
mod watch;

pub use watch::watch;

use anstyle::{AnsiColor, Style};

/// One line on stderr, such as a warning.
pub fn announce(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    anstream::eprintln!("{style}{label}:{style:#} {}", workspace::as_typed(message));
}

/// Reports a fault that a running command outlives.
fn complain(error: &anyhow::Error) {
    announce("error", AnsiColor::Red, &format!("{error:#}"));
}
