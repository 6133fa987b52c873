//! Starting the work on the current problem, and taking in what its worker says.
//!
//! The [worker](super::worker) judges and then pastes. A newer save drops the [`Work`], which ends
//! both, so an old paste never arrives late.

use super::Round;
use super::board::State;
use super::job::Job;
use super::worker::{Conclusion, Kind, Message, Paste, Task};
use crate::paste::delivery;
use anstyle::AnsiColor;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::time::SystemTime;

pub struct Work {
    id: String,
    kind: Kind,
    started_at: SystemTime,
    job: Job,
    /// Whether the key `c` has asked for the paste, whatever the verdict.
    is_forced: bool,
}

impl Work {
    pub fn progress(&self) -> String {
        let step = match self.kind {
            Kind::Judge | Kind::JudgeAndPaste => "judging",
            Kind::PasteAnyway => "pasting",
            Kind::Stress => "stressing",
        };
        match self.started_at.elapsed().unwrap_or_default().as_secs() {
            0..2 => format!("{step} {}...", self.id),
            seconds => format!("{step} {}... {seconds} s", self.id),
        }
    }
}

impl Round<'_> {
    pub(super) fn judge(&mut self, id: &str, is_pasted: bool) -> Result<()> {
        self.drop_work()?;
        self.board.reset(id, State::Edited, self.saves.differs_from_mark(id));
        self.saves.mark(id);
        self.last_run.clear();
        self.screen.heading(if self.screen.is_terminal { &self.focus.title } else { id })?;
        self.start(id, if is_pasted { Kind::JudgeAndPaste } else { Kind::Judge })
    }

    pub(super) fn start(&mut self, id: &str, kind: Kind) -> Result<()> {
        self.work = None;
        let (id, started_at) = (id.to_owned(), SystemTime::now());
        let job =
            self.jobs.start(&Task { id: id.clone(), kind, is_brief: self.screen.is_terminal })?;
        self.work = Some(Work { id, kind, started_at, job, is_forced: false });
        Ok(())
    }

    /// Ends all that is about the current problem as it was.
    pub(super) fn drop_work(&mut self) -> Result<()> {
        self.work = None;
        self.withdraw("the current problem has changed")
    }

    /// Delivers the paste of the current problem `id` as soon as there is one that compiles.
    pub(super) fn force_paste(&mut self, id: &str) -> Result<()> {
        let has_result = self.board.has_result(id);
        let is_in_hand = self.work.as_ref().is_some_and(|work| work.kind != Kind::Stress);
        match self.board.get(id).filter(|entry| !entry.is_stale) {
            Some(entry) if entry.paste.is_some() => return self.deliver(id, true),
            _ if is_in_hand => {}
            Some(entry) if entry.state == State::CompileError => {
                let words = format!("{id} does not compile");
                return Ok(self.screen.announce("failed", AnsiColor::Red, &words)?);
            }
            Some(entry) if has_result && matches!(entry.state, State::Failed | State::NoPaste) => {
                self.start(id, Kind::PasteAnyway)?
            }
            _ => self.judge(id, true)?,
        }
        if let Some(work) = &mut self.work {
            work.is_forced = true;
        }
        Ok(())
    }

    pub(super) fn hear(&mut self, job: u64, message: Message) -> Result<()> {
        let Some(work) = self.work.as_ref().filter(|work| work.job.number == job) else {
            return Ok(());
        };
        let (id, kind) = (work.id.clone(), work.kind);
        match message {
            Message::Result(lines) => self.screen.print(&lines)?,
            Message::Remark(lines) => self.screen.remark(&lines)?,
            Message::Details(lines) => self.last_run += &lines,
            Message::Sources(files) => drop(self.is_still_current(&files)?),
            Message::Pasted(paste) => self.take_paste(&id, *paste)?,
            Message::Done(conclusion) => self.conclude(conclusion)?,
            Message::Failed(reason) => {
                self.complain(&anyhow!(reason))?;
                let failed = Conclusion::new(State::Failed, " could not be judged");
                let was_judging = matches!(kind, Kind::Judge | Kind::JudgeAndPaste);
                self.conclude(was_judging.then_some(failed))?;
            }
        }
        Ok(())
    }

    /// Watches the `files` that the work has read. If anything has changed meanwhile, the work has
    /// been dropped or started again.
    fn is_still_current(&mut self, files: &[PathBuf]) -> Result<bool> {
        if !self.is_up_to_date()? {
            return Ok(false);
        }
        let Some(Work { id, kind, started_at, is_forced, .. }) = &self.work else {
            return Ok(false);
        };
        if !self.saves.follow(id, files, *started_at) {
            return Ok(true);
        }
        let (id, is_pasted, is_forced) = (id.clone(), *kind != Kind::Judge, *is_forced);
        self.judge(&id, is_pasted)?;
        if is_forced {
            self.force_paste(&id)?;
        }
        Ok(false)
    }

    fn take_paste(&mut self, id: &str, paste: Paste) -> Result<()> {
        if !self.is_still_current(&paste.files)? {
            return Ok(());
        }
        for warning in &paste.warnings {
            self.screen.announce("warning", AnsiColor::Yellow, warning)?;
        }
        let description = format!("{}; {}", paste.summary, paste.checked);
        self.last_run += &format!("paste: {description}\n");
        if let Some(entry) = self.board.get(id) {
            entry.paste = Some(paste);
        }
        let is_forced = self.work.as_ref().is_some_and(|work| work.is_forced);
        if let Err(fault) = self.deliver(id, is_forced) {
            self.complain(&fault)?;
            return self.conclude(Some(Conclusion::new(State::NoPaste, ", for the reason above")));
        }
        if !self.screen.is_terminal {
            self.screen.announce(id, AnsiColor::Green, &description)?;
        }
        Ok(())
    }

    fn deliver(&mut self, id: &str, is_forced: bool) -> Result<()> {
        let file = self.arguments.output.as_deref();
        let is_copied = self.arguments.copy || is_forced && file.is_none();
        if let Some(paste) = self.board.get(id).and_then(|entry| entry.paste.as_ref())
            && (is_copied || file.is_some())
        {
            self.arguments.check_output(self.saves.project())?;
            delivery::deliver(&paste.text, file, is_copied)?;
            self.board.note_delivery(id, file, is_copied);
        }
        Ok(())
    }

    /// Gives the problem its state, and says it in a line.
    fn conclude(&mut self, conclusion: Option<Conclusion>) -> Result<()> {
        if !self.is_up_to_date()? {
            return Ok(());
        }
        let Some(Work { id, is_forced, .. }) = self.work.take() else {
            return Ok(());
        };
        self.focus.settle();
        let Some(Conclusion { state, words }) = conclusion else { return Ok(()) };
        let Some(entry) = self.board.get(&id) else { return Ok(()) };
        entry.state = state;
        let still_wants_paste = is_forced && entry.paste.is_none() && state != State::CompileError;
        if self.screen.is_terminal || matches!(state, State::Overflow | State::DebugError) {
            self.screen.announce(state.name(), state.colour(), &format!("{id}{words}"))?;
        }
        self.log_board()?;
        if still_wants_paste { self.force_paste(&id) } else { Ok(()) }
    }
}
