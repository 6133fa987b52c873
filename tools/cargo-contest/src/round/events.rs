//! The round's loop, which takes one event at a time.

use super::board::State;
use super::worker::Message;
use super::{Round, editor, screen, signals, terminal};
use crate::saves::TICK;
use crate::scaffold::{Arrival, Imported};
use anstyle::AnsiColor;
use anyhow::Result;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

/// A worker is got ready after this long with no event, and so not between a contest's problems.
const IDLE: Duration = Duration::from_millis(200);

pub enum Event {
    Arrived(Box<Arrival>),
    Said {
        job: u64,
        message: Message,
    },
    /// The cph-submit extension asks for a paste. Dropping the sender answers that there is none.
    Polled(Sender<String>),
    /// Something went wrong on another thread.
    Fault(anyhow::Error),
}

impl Round<'_> {
    pub(super) fn take_events(&mut self, events: &Receiver<Event>) -> Result<()> {
        let mut last_event_at = Instant::now();
        loop {
            let event = events.recv_timeout(TICK).ok();
            if self.signals.should_stop(self.submitting.running_command()) {
                return Ok(());
            }
            if self.signals.should_suspend() {
                self.screen.set_footer("")?;
                if let Some(keys) = &mut self.keys {
                    keys.lend();
                }
                signals::suspend()?;
            }
            if event.is_some() {
                last_event_at = Instant::now();
            }
            // The round outlives any fault that it can still print.
            if let Err(fault) = self.step(event) {
                self.complain(&fault)?;
            }
            if self.work.is_none() && last_event_at.elapsed() > IDLE {
                self.jobs.keep_ready(self.focus.current.as_deref().unwrap_or_default());
            }
            self.draw_footer()?;
        }
    }

    fn step(&mut self, event: Option<Event>) -> Result<()> {
        match event {
            Some(Event::Arrived(arrival)) => self.import(&arrival)?,
            Some(Event::Said { job, message }) => self.hear(job, message)?,
            Some(Event::Polled(answer)) => self.answer_browser(answer)?,
            Some(Event::Fault(fault)) => return Err(fault),
            None => {}
        }
        if let Some(changes) = self.saves.changes() {
            self.follow(changes)?;
        }
        self.follow_submission()?;
        self.follow_keys()
    }

    fn import(&mut self, arrival: &Arrival) -> Result<()> {
        // An import may print a note of its own.
        self.screen.set_footer("")?;
        let imported = arrival.import(&self.arguments.extras());
        // The new files are taken in before the user learns of them, so that no save is lost.
        // New samples of a problem that was there before are a save like any other.
        let mut changes = None;
        if let Some(Imported { name, is_new: true, .. }) = &imported {
            changes = Some(self.changes_apart_from(name));
            self.saves.mark(name);
            self.board.reset(name, State::New, true);
        }
        if let Some(editor) = &self.editor {
            let file = imported.as_ref().and_then(|imported| imported.file_to_open.clone());
            editor.send(editor::Request { batch_size: arrival.task.batch.size, file })?;
        }
        if let Some(imported) = imported {
            self.screen.print(&format!("{}\n", imported.summary))?;
        }
        let Some(changes) = changes else { return Ok(()) };
        self.follow(changes)?;
        self.log_board()
    }

    pub(super) fn complain(&mut self, fault: &anyhow::Error) -> Result<()> {
        Ok(self.screen.announce("error", AnsiColor::Red, &format!("{fault:#}"))?)
    }

    pub(super) fn note(&mut self, note: &str) -> Result<()> {
        Ok(self.screen.announce("note", AnsiColor::Cyan, note)?)
    }

    /// A terminal has the footer in place of this line.
    pub(super) fn log_board(&mut self) -> Result<()> {
        if !self.screen.is_terminal {
            self.screen.print(&self.board.in_one_line())?;
        }
        Ok(())
    }

    fn draw_footer(&mut self) -> Result<()> {
        if !self.screen.is_terminal || !terminal::is_in_foreground() {
            return Ok(());
        }
        let mut lines = vec![self.work.as_ref().map(|work| work.progress()).unwrap_or_default()];
        if self.focus.current.is_some() {
            lines.push(format!("current: {}", self.focus.title));
        }
        lines.extend(self.board.in_short(screen::width()).lines().map(str::to_owned));
        lines.push(self.key_line());
        Ok(self.screen.set_footer(&lines.join("\n"))?)
    }
}
