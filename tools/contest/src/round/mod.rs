//! `cargo round`: importing, judging and pasting, driven by clicks and saves.
//!
//! One thread takes all events in turn. Judging and pasting are `cargo judge` and `cargo paste`
//! themselves, each in a process that the next save can end.

mod board;
mod editor;
mod job;
mod snapshot;

use crate::complain;
use crate::saves::{SETTLE, Saves};
use crate::scaffold::{Arrival, Extras, Imported, serve};
use anyhow::Result;
use board::{Board, State};
use job::Job;
use snapshot::Snapshot;
use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::Instant;
use std::{env, process};
use workspace::Workspace;

pub struct Options<'a> {
    pub port: u16,
    pub extras: Extras,
    /// The command that opens a file.
    pub open: Option<String>,
    pub site: Option<String>,
    /// Without one, saves are only judged.
    pub destination: Option<Destination<'a>>,
}

pub struct Destination<'a> {
    pub title: String,
    pub deliver: &'a dyn Fn(&str) -> Result<()>,
}

enum Event {
    Arrived(Box<Arrival>),
    Saved,
    /// The job of this number has ended, with this output.
    Ended(u64, String),
    Interrupted,
}

impl From<Arrival> for Event {
    fn from(arrival: Arrival) -> Event {
        Event::Arrived(Box::new(arrival))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Judge,
    Paste,
}

struct Round<'a> {
    options: &'a Options<'a>,
    /// Asked for once, because on Linux the answer is spoilt when the tools are built again.
    program: PathBuf,
    events: Sender<Event>,
    editor: Option<Sender<editor::Arrived>>,
    saves: Saves,
    seen: Snapshot,
    board: Board,
    /// The problem that was saved last.
    current: Option<String>,
    work: Option<(Step, Job)>,
    jobs_started: u64,
}

impl Options<'_> {
    /// Returns only on an error.
    pub fn run(&self) -> Result<()> {
        let workspace = Workspace::find()?;
        self.extras.check(&workspace)?;
        let (sender, events) = mpsc::channel();
        let signal = |event: fn() -> Event| {
            let sender = sender.clone();
            // The receiver is gone only when the program is ending.
            move || sender.send(event()).unwrap_or(())
        };
        ctrlc::set_handler(signal(|| Event::Interrupted))?;
        let mut round = Round {
            options: self,
            program: env::current_exe()?,
            events: sender.clone(),
            editor: self.open.as_deref().map(editor::start).transpose()?,
            saves: Saves::watch(&workspace, None, signal(|| Event::Saved))?,
            seen: Snapshot::take(&workspace),
            board: Board::new(self.destination.as_ref().map_or("", |it| &it.title)),
            current: None,
            work: None,
            jobs_started: 0,
        };
        serve(self.port, sender)?;
        match &self.destination {
            Some(Destination { title, .. }) => {
                eprintln!("each save is judged, and the paste of one that passes goes to {title}");
            }
            None => eprintln!("each save is judged; add --copy or -o FILE to get its paste too"),
        }

        let mut settled_at: Option<Instant> = None;
        loop {
            let event = match settled_at {
                Some(time) => events.recv_timeout(time - Instant::now()).ok(),
                None => Some(events.recv()?),
            };
            let handled = match event {
                Some(Event::Arrived(arrival)) => round.import(&arrival),
                Some(Event::Saved) => {
                    settled_at = Some(Instant::now() + SETTLE);
                    Ok(())
                }
                None => {
                    settled_at = None;
                    round.follow_saves().map(drop)
                }
                Some(Event::Ended(job, output)) if job == round.jobs_started => {
                    round.go_on(&output)
                }
                Some(Event::Ended(..)) => Ok(()),
                Some(Event::Interrupted) => {
                    drop(round);
                    process::exit(130);
                }
            };
            handled.unwrap_or_else(|error| complain(&error));
        }
    }
}

impl Round<'_> {
    fn import(&mut self, arrival: &Arrival) -> Result<()> {
        let imported = arrival.import(&self.options.extras);
        let new_solution = imported.as_ref().and_then(|it| it.new_solution.clone());
        if let Some(editor) = &self.editor {
            editor.send((arrival.task.batch.size, new_solution))?;
        }
        // New samples of a problem that was there before are a save like any other.
        if let Some(Imported { name, new_solution: Some(_), .. }) = imported {
            self.seen.accept(&name, Snapshot::take(&Workspace::find()?));
            self.board.set(&name, State::New);
            self.show()?;
        }
        Ok(())
    }

    /// Starts afresh if anything was saved, and says whether it did.
    fn follow_saves(&mut self) -> Result<bool> {
        self.saves.include_new_folders()?;
        let now = Snapshot::take(&Workspace::find().inspect_err(|_| self.work = None)?);
        let mut saved = now.saved_since(&self.seen);
        if saved.is_empty() && now.has_shared_change(&self.seen) {
            saved.extend(self.current.clone().filter(|name| now.has(name)));
        }
        self.seen = now;
        let Some(last) = saved.last() else { return Ok(false) };
        self.work = None;
        saved.iter().for_each(|name| self.board.set(name, State::Edited));
        self.current = Some(last.clone());
        self.start(Step::Judge, last)?;
        Ok(true)
    }

    fn start(&mut self, step: Step, name: &str) -> Result<()> {
        let arguments = match (step, &self.options.site) {
            (Step::Judge, _) => vec!["judge", name],
            (Step::Paste, None) => vec!["paste", name],
            (Step::Paste, Some(site)) => vec!["paste", name, "--judge", site],
        };
        self.jobs_started += 1;
        let (events, number) = (self.events.clone(), self.jobs_started);
        let on_end = move |output: String| events.send(Event::Ended(number, output)).unwrap_or(());
        self.work =
            Some((step, Job::start(&self.program, &arguments, step == Step::Paste, on_end)?));
        Ok(())
    }

    /// Takes the step after the one that has ended.
    fn go_on(&mut self, output: &str) -> Result<()> {
        let Some(((step, job), name)) = self.work.take().zip(self.current.clone()) else {
            return Ok(());
        };
        match (step, job.finish()?, &self.options.destination) {
            (Step::Judge, false, _) => self.board.set(&name, State::Failed),
            (Step::Paste, false, _) => self.board.set(&name, State::NoPaste),
            (_, true, None) => self.board.set(&name, State::Passed),
            (Step::Judge, true, Some(_)) => return self.start(Step::Paste, &name),
            (Step::Paste, true, Some(destination)) => {
                // A save's event may still be on its way.
                if self.follow_saves()? {
                    return Ok(());
                }
                match (destination.deliver)(output) {
                    Ok(()) => self.board.set_delivered(&name),
                    Err(error) => {
                        complain(&error);
                        self.board.set(&name, State::NoPaste);
                    }
                }
            }
        }
        self.show()
    }

    fn show(&self) -> Result<()> {
        Ok(writeln!(anstream::stdout(), "{}", self.board)?)
    }
}
