//! The round's loop, and what it does about a click, a save and a worker's message.

use super::Arguments;
use super::editor::Editor;
use super::events::Event;
use super::messages::{Conclusion, Kind, Message, Paste, Task};
use super::problems::Problems;
use super::screen::{self, Screen};
use super::signals::{self, Signals};
use super::state::State;
use super::submit::Submitter;
use super::workers::{Work, Workers};
use crate::paste::delivery;
use crate::saves::{Changes, TICK};
use crate::scaffold::{Arrival, Imported};
use anstyle::AnsiColor;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;

/// The fields are dropped in this order, so the terminal is restored once all programs have ended.
pub struct Round<'a> {
    pub arguments: &'a Arguments,
    pub problems: Problems,
    pub editor: Editor,
    pub submitter: Submitter,
    pub workers: Workers,
    pub signals: Signals,
    pub screen: Screen,
}

impl Round<'_> {
    /// Returns when the user stops the round.
    pub fn take_events(&mut self, events: &Receiver<Event>) -> Result<()> {
        loop {
            let event = events.recv_timeout(TICK).ok();
            if self.signals.should_stop(self.submitter.running_command()) {
                return Ok(());
            }
            if self.signals.should_suspend() {
                self.screen.lend()?;
                signals::suspend()?;
            }
            // The round outlives any fault that it can still print.
            if let Err(fault) = self.step(event) {
                self.screen.complain(&fault)?;
            }
            let mut lines = vec![self.workers.progress()];
            if self.problems.current().is_ok() {
                lines.push(format!("current: {}", self.problems.title));
            }
            lines.extend(self.problems.board.in_short(screen::width()).lines().map(str::to_owned));
            lines.push(self.key_line());
            self.screen.draw_footer(&lines.join("\n"))?;
        }
    }

    fn step(&mut self, event: Option<Event>) -> Result<()> {
        match event {
            Some(Event::Arrived(arrival)) => self.import(&arrival)?,
            Some(Event::Said(worker, message)) if worker == self.workers.newest => {
                self.hear(message)?
            }
            Some(Event::Polled(answer)) => {
                self.is_up_to_date()?;
                self.submitter.answer_browser(answer, &mut self.screen)?;
            }
            Some(Event::Fault(fault)) => return Err(fault),
            Some(Event::Said(..)) | None => {}
        }
        if let Some(changes) = self.problems.saves.changes() {
            self.react_to(changes)?;
        }
        self.submitter.poll(&mut self.screen, &self.signals)?;
        self.take_key()
    }

    fn import(&mut self, arrival: &Arrival) -> Result<()> {
        // An import may print a note of its own.
        self.screen.draw_footer("")?;
        let imported = arrival.import(&self.arguments.extras());
        // The new files are taken in before the user learns of them, so that no save is lost.
        // New samples of a problem that was there before are a save like any other.
        let mut changes = None;
        if let Some(Imported { name, is_new: true, .. }) = &imported {
            changes = Some(self.problems.changes_apart_from(name));
            self.problems.start_afresh(name, State::New);
        }
        self.editor.open(
            imported.as_ref().and_then(|it| it.file_to_open.clone()),
            arrival.task.batch.size,
        );
        if let Some(imported) = imported {
            self.screen.print(&format!("{}\n", imported.summary))?;
        }
        let Some(changes) = changes else { return Ok(()) };
        self.react_to(changes)?;
        self.screen.log(&self.problems.board.in_one_line())
    }

    /// Returns whether the changes end or replace the work in hand.
    pub fn react_to(&mut self, mut changes: Changes) -> Result<bool> {
        let states_before = self.problems.board.in_one_line();
        let reaction = self.problems.take(&mut changes);
        for note in &reaction.notes {
            self.screen.note(note)?;
        }
        if reaction.ends_work {
            self.drop_work()?;
        }
        if let Some(fault) = &changes.fault {
            self.screen.complain(fault)?;
        }
        if reaction.judges_current {
            self.judge(self.arguments.wants_pastes())?;
        } else if self.problems.board.in_one_line() != states_before {
            self.screen.log(&self.problems.board.in_one_line())?;
        }
        Ok(reaction.ends_work)
    }

    /// Makes sure that no save is still unseen. Returns whether the current problem is as before.
    pub fn is_up_to_date(&mut self) -> Result<bool> {
        let changes = self.problems.saves.changes_now();
        changes.map_or(Ok(true), |changes| Ok(!self.react_to(changes)?))
    }

    pub fn judge(&mut self, is_pasted: bool) -> Result<()> {
        let id = self.problems.current_id()?;
        self.drop_work()?;
        self.problems.start_afresh(&id, State::Edited);
        self.workers.last_run.clear();
        self.screen.heading(if self.screen.is_terminal { &self.problems.title } else { &id })?;
        self.start(if is_pasted { Kind::JudgeAndPaste } else { Kind::Judge })
    }

    pub fn start(&mut self, kind: Kind) -> Result<()> {
        self.workers.start(Task {
            id: self.problems.current_id()?,
            kind,
            is_brief: self.screen.is_terminal,
        })
    }

    /// Ends all that is about the current problem as it was.
    pub fn drop_work(&mut self) -> Result<()> {
        self.workers.work = None;
        self.submitter.withdraw("the current problem has changed", &mut self.screen)
    }

    fn hear(&mut self, message: Message) -> Result<()> {
        let Some(kind) = self.workers.work.as_ref().map(|work| work.task.kind) else {
            return Ok(());
        };
        match message {
            Message::Result(lines) => self.screen.print(&lines)?,
            Message::Remark(lines) => self.screen.remark(&lines)?,
            Message::Details(lines) => self.workers.last_run += &lines,
            Message::Sources(files) => drop(self.is_still_current(&files)?),
            Message::Pasted(paste) => self.take_paste(*paste)?,
            Message::Done(conclusion) => self.conclude(conclusion)?,
            Message::Failed(reason) => {
                self.screen.complain(&anyhow!(reason))?;
                let failed = Conclusion::new(State::Failed, " could not be judged");
                self.conclude(matches!(kind, Kind::Judge | Kind::JudgeAndPaste).then_some(failed))?;
            }
        }
        Ok(())
    }

    /// Watches the `files` that the work has read. If anything has changed meanwhile, the work has
    /// been dropped or started again.
    fn is_still_current(&mut self, files: &[PathBuf]) -> Result<bool> {
        let (true, Some(Work { task, started_at, is_forced, .. })) =
            (self.is_up_to_date()?, &self.workers.work)
        else {
            return Ok(false);
        };
        let is_stale = self.problems.saves.watch_too(&task.id, files, *started_at);
        if is_stale {
            let is_forced = *is_forced;
            self.judge(task.kind != Kind::Judge)?;
            self.workers.work.iter_mut().for_each(|work| work.is_forced = is_forced);
        }
        Ok(!is_stale)
    }

    fn take_paste(&mut self, paste: Paste) -> Result<()> {
        if !self.is_still_current(&paste.made.files)? {
            return Ok(());
        }
        for warning in &paste.made.warnings {
            self.screen.announce("warning", AnsiColor::Yellow, warning)?;
        }
        let id = self.problems.current_id()?;
        let description = format!("{}; {}", paste.made.summary, paste.made.checked);
        self.workers.last_run += &format!("paste: {description}\n");
        if let Some(entry) = self.problems.board.get(&id) {
            entry.paste = Some(paste.clone());
        }
        if let Err(fault) =
            self.deliver(&paste, self.workers.work.as_ref().is_some_and(|it| it.is_forced))
        {
            self.screen.complain(&fault)?;
            return self.conclude(Some(Conclusion::new(State::NoPaste, ", for the reason above")));
        }
        if !self.screen.is_terminal {
            self.screen.announce(&id, AnsiColor::Green, &description)?;
        }
        Ok(())
    }

    pub fn deliver(&mut self, paste: &Paste, is_forced: bool) -> Result<()> {
        let file = self.arguments.output.as_deref();
        let is_copied = self.arguments.copy || is_forced && file.is_none();
        if is_copied || file.is_some() {
            self.arguments.check_output(self.problems.saves.project())?;
            delivery::deliver(&paste.made.text, file, is_copied)?;
            self.problems.board.note_delivery(&self.problems.current_id()?, file, is_copied);
        }
        Ok(())
    }

    /// Gives the problem its state, and says it in a line.
    fn conclude(&mut self, conclusion: Option<Conclusion>) -> Result<()> {
        if !self.is_up_to_date()? {
            return Ok(());
        }
        let Some(work) = self.workers.work.take() else { return Ok(()) };
        self.problems.focus.settle();
        let Some((Conclusion { state, words }, entry)) =
            conclusion.zip(self.problems.board.get(&work.task.id))
        else {
            return Ok(());
        };
        entry.state = state;
        let still_wants_paste =
            work.is_forced && entry.paste.is_none() && state != State::CompileError;
        if self.screen.is_terminal || matches!(state, State::Overflow | State::DebugError) {
            self.screen.announce(
                state.name(),
                state.colour(),
                &format!("{}{words}", work.task.id),
            )?;
        }
        self.screen.log(&self.problems.board.in_one_line())?;
        if still_wants_paste { self.paste_now() } else { Ok(()) }
    }
}
