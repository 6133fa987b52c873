//! `cargo round`: importing, judging and pasting, driven by clicks, saves and keys.
//!
//! One thread takes all events in turn, and looks for saves and keys between them. Each save is
//! judged and pasted at the same time, by two [workers](worker) that the next save can end.

mod board;
mod changes;
mod editor;
pub mod flags;
mod focus;
mod job;
mod keys;
mod screen;
mod signals;
mod submit;
mod terminal;
mod work;
mod worker;

pub use worker::Role;

use crate::saves::{Saves, TICK};
use crate::scaffold::{Arrival, Extras, Imported, serve};
use anstyle::AnsiColor;
use anyhow::Result;
use board::{Board, State};
use focus::Focus;
use job::Jobs;
use project::Project;
use screen::Screen;
use signals::Signals;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use submit::{Submission, Submitter};
use terminal::Keys;
use work::Work;
use worker::{Message, Task};

/// Workers are got ready after this long with no event, and so not between a contest's problems.
const IDLE: Duration = Duration::from_millis(200);

pub struct Options<'a> {
    pub port: u16,
    pub extras: Extras,
    /// The command that opens a file.
    pub open: Option<String>,
    /// The command that submits a paste.
    pub submit: Option<String>,
    pub site: Option<String>,
    /// The file that each paste is written to.
    pub output: Option<&'a Path>,
    /// Whether each paste goes to the clipboard.
    pub is_copied: bool,
    pub deliver: &'a Deliver<'a>,
}

/// Writes a paste to [`Options::output`] if there is one, and copies it if the `bool` is true.
pub type Deliver<'a> = dyn Fn(&Project, &str, bool) -> Result<()> + 'a;

enum Event {
    Arrived(Box<Arrival>),
    Said {
        job: u64,
        message: Message,
    },
    Ended {
        job: u64,
    },
    /// Something went wrong on another thread.
    Fault(anyhow::Error),
}

impl From<Arrival> for Event {
    fn from(arrival: Arrival) -> Event {
        Event::Arrived(Box::new(arrival))
    }
}

/// The fields are dropped in this order, so the terminal is restored once all programs have ended.
struct Round<'a> {
    options: &'a Options<'a>,
    saves: Saves,
    focus: Focus,
    board: Board,
    /// What the key `v` shows.
    last_run: String,
    last_run_id: Option<String>,
    editor: Option<Sender<editor::Arrived>>,
    submitter: Option<Submitter>,
    submission: Option<Submission>,
    work: Option<Work>,
    jobs: Jobs,
    signals: Signals,
    screen: Screen,
    keys: Option<Keys>,
}

impl Options<'_> {
    /// Returns when the user stops it, or on an error.
    pub fn run(&self, project: Project) -> Result<()> {
        self.extras.check(&project)?;
        let (sender, events) = mpsc::channel();
        let is_on_terminal = terminal::is_present();
        let start_editor = |command: &str| editor::start(command, sender.clone());
        let mut round = Round {
            options: self,
            saves: Saves::watch(project),
            focus: Focus::default(),
            board: Board::default(),
            last_run: String::new(),
            last_run_id: None,
            editor: self.open.as_deref().map(start_editor).transpose()?,
            submitter: self.submit.as_deref().map(Submitter::parse).transpose()?,
            submission: None,
            work: None,
            jobs: Jobs::new(sender.clone(), is_on_terminal)?,
            signals: Signals::catch()?,
            screen: Screen::new(is_on_terminal),
            keys: is_on_terminal.then(Keys::default),
        };
        serve(self.port, sender)?;
        round.greet()?;
        round.run(&events)
    }

    /// Whether each save that passes is pasted, without a key.
    fn wants_pastes(&self) -> bool {
        self.is_copied || self.output.is_some() || self.submit.is_some()
    }
}

impl Round<'_> {
    fn greet(&mut self) -> Result<()> {
        let mut places = Vec::new();
        if let Some(file) = self.options.output {
            places.push(file.display().to_string());
        }
        if self.options.is_copied {
            places.push("the clipboard".to_owned());
        }
        self.screen.remark(&if places.is_empty() {
            "each save is judged; add --copy or -o FILE to get its paste too\n".to_owned()
        } else {
            let places = places.join(" and ");
            format!("each save is judged, and the paste of one that passes goes to {places}\n")
        })?;
        if self.submitter.is_some() && self.keys.is_none() {
            let warning = "--submit does nothing here, because the key `s` needs a terminal";
            self.screen.announce("warning", AnsiColor::Yellow, warning)?;
        }
        Ok(())
    }

    fn run(&mut self, events: &Receiver<Event>) -> Result<()> {
        let mut last_event_at = Instant::now();
        loop {
            let event = events.recv_timeout(TICK).ok();
            if self.signals.should_stop(self.submission.as_mut()) {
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
            if let Err(fault) = self.step(event, last_event_at.elapsed() > IDLE) {
                self.complain(&fault)?;
            }
            self.draw_footer()?;
        }
    }

    fn step(&mut self, event: Option<Event>, is_idle: bool) -> Result<()> {
        match event {
            Some(Event::Arrived(arrival)) => self.import(&arrival)?,
            Some(Event::Said { job, message }) => self.hear(job, message)?,
            Some(Event::Ended { job }) => {
                // A worker that ends as it should has been dropped at its last message.
                self.hear(job, Message::Failed("a worker stopped without an answer".to_owned()))?;
            }
            Some(Event::Fault(fault)) => return Err(fault),
            None => {}
        }
        if let Some(changes) = self.saves.changes() {
            self.follow(changes)?;
        }
        self.follow_keys()?;
        if is_idle && self.work.is_none() {
            self.jobs.keep_ready(Role::Judge, None);
            if self.options.wants_pastes() {
                let (id, site) = (self.focus.current.clone(), self.options.site.clone());
                self.jobs.keep_ready(Role::Paste, Some(Task::PrepareToPaste { id, site }));
            }
        }
        Ok(())
    }

    fn import(&mut self, arrival: &Arrival) -> Result<()> {
        // An import may print a note of its own.
        self.screen.set_footer("")?;
        let imported = arrival.import(&self.options.extras);
        // The new files are taken in before the user learns of them, so that no save is lost.
        // New samples of a problem that was there before are a save like any other.
        let mut changes = None;
        if let Some(Imported { name, new_solution: Some(_), .. }) = &imported {
            let changes = changes.insert(self.saves.changes_now().unwrap_or_default());
            changes.saved.remove(name);
            changes.affected.remove(name);
            self.board.reset(name, State::New, self.saves.digest(name));
        }
        if let Some(editor) = &self.editor {
            let solution = imported
                .as_ref()
                .and_then(|it| it.new_solution.clone().or(it.archived_solution.clone()));
            editor.send(editor::Arrived { batch_size: arrival.task.batch.size, solution })?;
        }
        if let Some(imported) = imported {
            self.screen.print(&format!("{}\n", imported.summary))?;
        }
        let Some(changes) = changes else { return Ok(()) };
        self.follow(changes)?;
        self.log_board()
    }

    fn complain(&mut self, fault: &anyhow::Error) -> Result<()> {
        Ok(self.screen.announce("error", AnsiColor::Red, &format!("{fault:#}"))?)
    }

    /// A terminal has the footer in place of this line.
    fn log_board(&mut self) -> Result<()> {
        if !self.screen.is_terminal {
            self.screen.print(&self.board.in_one_line())?;
        }
        Ok(())
    }

    fn draw_footer(&mut self) -> Result<()> {
        if !self.screen.is_terminal || !terminal::is_in_foreground() {
            return Ok(());
        }
        let mut lines = vec![self.work.as_ref().map(Work::progress).unwrap_or_default()];
        lines.extend(self.board.in_short(screen::width()).lines().map(str::to_owned));
        lines.push(self.key_line());
        Ok(self.screen.set_footer(&lines.join("\n"))?)
    }
}
