//! The terminal: a log that grows, a few lines of state that stay below it, and the keys.

use super::terminal::{self, Key, Keys};
use crate::report::coloured;
use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use std::io::{self, Write};

const USUAL_WIDTH: usize = 80;
const CLEAR_BELOW: &str = "\x1b[J";
/// A line of the footer that wrapped would spoil the count of lines to go back up.
const NO_WRAPPING: &str = "\x1b[?7l";
const WRAPPING: &str = "\x1b[?7h";

pub struct Screen {
    pub is_terminal: bool,
    /// The lines below the log. The cursor rests at their start, so they are easy to clear.
    footer: String,
    /// What waits to be printed while another program has the terminal.
    held: Option<String>,
    keys: Keys,
}

impl Screen {
    pub fn new() -> Screen {
        let is_terminal = terminal::is_present();
        Screen { is_terminal, footer: String::new(), held: None, keys: Keys::default() }
    }

    pub fn pressed_key(&mut self) -> Option<Key> {
        if self.is_terminal && self.held.is_none() { self.keys.pressed() } else { None }
    }

    /// Adds whole lines to the log, on stdout.
    pub fn print(&mut self, lines: &str) -> Result<()> {
        if let Some(held) = &mut self.held {
            *held += lines;
            return Ok(());
        }
        self.draw_footer("")?;
        Ok(anstream::stdout().write_all(lines.as_bytes())?)
    }

    /// Adds the line of the states, unless there is a footer to show them.
    pub fn log(&mut self, states: &str) -> Result<()> {
        if self.is_terminal { Ok(()) } else { self.print(states) }
    }

    /// Adds lines that are no result. They go to stderr if there is no terminal.
    pub fn remark(&mut self, lines: &str) -> Result<()> {
        if self.is_terminal {
            self.print(lines)
        } else {
            Ok(anstream::stderr().write_all(lines.as_bytes())?)
        }
    }

    /// Adds a remark such as "warning: ...". On a terminal, its first line breaks between words.
    pub fn announce(&mut self, label: &str, colour: AnsiColor, message: &str) -> Result<()> {
        let message = project::as_typed(message);
        let (first, rest) = message.split_once('\n').unwrap_or((&message, ""));
        let mut text = format!("{} {first}", coloured(format!("{label}:"), colour));
        if self.is_terminal {
            text = fill(text.split(' '), " ", width());
        }
        for line in rest.lines() {
            text += &format!("\n{line}");
        }
        self.remark(&(text + "\n"))
    }

    pub fn note(&mut self, note: &str) -> Result<()> {
        self.announce("note", AnsiColor::Cyan, note)
    }

    pub fn complain(&mut self, fault: &anyhow::Error) -> Result<()> {
        self.announce("error", AnsiColor::Red, &format!("{fault:#}"))
    }

    /// Starts a part of the log, such as that of one save.
    pub fn heading(&mut self, title: &str) -> Result<()> {
        if !self.is_terminal {
            return self.print(&format!("{title}\n"));
        }
        let (bold, time) = (Style::new().bold(), time_of_day());
        let start = format!("━━ {bold}{title}{bold:#} ");
        let rule = "━".repeat(width().saturating_sub(columns(&start) + time.len() + 1));
        self.print(&format!("\n{start}{rule} {time}\n"))
    }

    pub fn draw_footer(&mut self, footer: &str) -> Result<()> {
        let is_ours = self.is_terminal && self.held.is_none() && terminal::is_in_foreground();
        if footer == self.footer || !is_ours {
            return Ok(());
        }
        footer.clone_into(&mut self.footer);
        // These codes bypass `anstream`, which would remove them along with unwanted colours.
        write!(io::stdout(), "{CLEAR_BELOW}")?;
        if !footer.is_empty() {
            write!(io::stdout(), "{NO_WRAPPING}")?;
            write!(anstream::stdout(), "{footer}")?;
            write!(io::stdout(), "{WRAPPING}\r\x1b[{}A", footer.matches('\n').count())?;
        }
        Ok(io::stdout().flush()?)
    }

    /// Leaves the terminal as another program expects it, until the next key is asked for.
    pub fn lend(&mut self) -> Result<()> {
        self.keys.lend();
        self.draw_footer("")
    }

    /// Prints nothing and takes no key until [`Screen::resume`].
    pub fn hold(&mut self) {
        self.held = Some(String::new());
    }

    /// Returns what would have been printed meanwhile.
    pub fn resume(&mut self) -> String {
        self.keys.take_back();
        self.held.take().unwrap_or_default()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // The shell's prompt comes next. This fails only if the terminal is gone.
        let _ = self.draw_footer("");
    }
}

/// How many columns a line may fill. The last one stays free, as some terminals wrap on it.
pub fn width() -> usize {
    terminal::width().filter(|width| *width > 0).unwrap_or(USUAL_WIDTH) - 1
}

pub fn time_of_day() -> String {
    chrono::Local::now().format("%H:%M:%S").to_string()
}

pub fn columns(text: &str) -> usize {
    strip_str(text).map(|part| part.chars().count()).sum()
}

/// Joins `pieces` into lines of at most `width` columns, and never breaks one of them.
pub fn fill<'a>(pieces: impl Iterator<Item = &'a str>, separator: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if columns(line) + separator.len() + columns(piece) <= width => {
                *line += separator;
                *line += piece;
            }
            _ => lines.push(piece.to_owned()),
        }
    }
    lines.join("\n")
}
