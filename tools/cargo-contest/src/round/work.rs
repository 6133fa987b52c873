//! The way of one save from its verdict to its paste.

use crate::round::Round;
use crate::round::board::State;
use crate::round::job::Job;
use crate::round::worker::{JudgeRequest, Judgement, Message, Paste, PasteRequest, Task};
use anstyle::AnsiColor;
use anyhow::Result;
use std::time::{Instant, SystemTime};

/// What is being done for the current problem. Dropping it cancels that.
pub struct Work {
    id: String,
    started_at: Instant,
    /// The same moment, on the clock of the files' times.
    start_time: SystemTime,
    judging: Option<Job>,
    judgement: Option<Judgement>,
    pasting: Pasting,
    /// Whether the key `c` has asked for the paste, whatever the verdict.
    is_forced: bool,
}

enum Pasting {
    NotStarted,
    Running {
        job: Job,
        runs_samples: bool,
    },
    /// The paste waits for the verdict.
    Made(Paste),
    Delivered,
    Failed,
}

impl Work {
    fn new(id: &str) -> Work {
        Work {
            id: id.to_owned(),
            started_at: Instant::now(),
            start_time: SystemTime::now(),
            judging: None,
            judgement: None,
            pasting: Pasting::NotStarted,
            is_forced: false,
        }
    }

    pub fn progress(&self) -> String {
        let step = if self.judgement.is_none() { "judging" } else { "pasting" };
        match self.started_at.elapsed().as_secs() {
            0..2 => format!("{step} {}...", self.id),
            seconds => format!("{step} {}... {seconds} s", self.id),
        }
    }

    fn is_judged_by(&self, number: u64) -> bool {
        self.judging.as_ref().is_some_and(|job| job.number == number)
    }

    fn is_pasted_by(&self, number: u64) -> bool {
        matches!(&self.pasting, Pasting::Running { job, .. } if job.number == number)
    }
}

impl Round<'_> {
    /// Starts to judge the problem and, so that no time is lost if it passes, to paste it.
    pub(super) fn start(&mut self, id: &str) -> Result<()> {
        self.work = None;
        let mut work = Work::new(id);
        self.saves.follow_sources(id, work.start_time);
        self.board.reset(id, State::Edited, self.saves.digest(id));
        (self.last_run, self.last_run_id) = (String::new(), Some(id.to_owned()));
        self.screen.heading(id)?;
        let request = JudgeRequest {
            id: id.to_owned(),
            site: self.options.site.clone(),
            is_pasted: self.options.wants_pastes(),
            is_brief: self.screen.is_terminal,
        };
        work.judging = Some(self.jobs.start(&Task::Judge(request))?);
        if self.options.wants_pastes() {
            work.pasting = self.start_pasting(id, true)?;
        }
        self.work = Some(work);
        Ok(())
    }

    fn start_pasting(&mut self, id: &str, runs_samples: bool) -> Result<Pasting> {
        let request =
            PasteRequest { id: id.to_owned(), site: self.options.site.clone(), runs_samples };
        let job = self.jobs.start(&Task::Paste(request))?;
        Ok(Pasting::Running { job, runs_samples })
    }

    /// Delivers the paste of the current problem `id` as soon as there is one that compiles.
    pub(super) fn force_paste(&mut self, id: &str) -> Result<()> {
        if self.work.is_none() && !self.board.has_result(id) {
            self.start(id)?;
        }
        let mut work = self.work.take().unwrap_or_else(|| Work::new(id));
        if let Some(entry) = self.board.get(id) {
            work.judgement = work.judgement.or(entry.judgement.clone());
            if let Some(paste) = entry.paste.take() {
                work.pasting = Pasting::Made(paste);
            } else if entry.state == State::NoPaste && matches!(work.pasting, Pasting::NotStarted) {
                work.pasting = self.start_pasting(id, false)?;
            }
        }
        work.is_forced = true;
        self.work = Some(work);
        self.advance()
    }

    pub(super) fn hear(&mut self, job: u64, message: Message) -> Result<()> {
        let Some(work) = &mut self.work else { return Ok(()) };
        let is_from_judge = work.is_judged_by(job);
        if !is_from_judge && !work.is_pasted_by(job) {
            return Ok(());
        }
        match message {
            Message::Result(lines) => return Ok(self.screen.print(&lines)?),
            // Until the verdict, the pasting worker would repeat what the judging one says.
            Message::Remark(_) if !is_from_judge && work.judgement.is_none() => return Ok(()),
            Message::Remark(lines) => return Ok(self.screen.remark(&lines)?),
            Message::Details(lines) => self.last_run += &lines,
            Message::Built => return self.follow_sources(),
            Message::Judged(judgement) => (work.judging, work.judgement) = (None, Some(judgement)),
            Message::Pasted(paste) => {
                self.saves.add_sources(&work.id, &paste.files);
                work.pasting = Pasting::Made(paste);
                self.follow_sources()?;
            }
            Message::Failed(reason) if is_from_judge => {
                (work.judging, work.judgement) = (None, Some(Judgement::Failed));
                self.show_fault(&reason)?;
            }
            Message::Failed(reason) => self.follow_refusal(&reason)?,
        }
        self.advance()
    }

    fn show_fault(&mut self, reason: &str) -> Result<()> {
        self.last_run += &format!("error: {reason}\n");
        Ok(self.screen.announce("error", AnsiColor::Red, reason)?)
    }

    /// Watches the files that the work has read so far.
    fn follow_sources(&mut self) -> Result<()> {
        let Some(Work { id, start_time, .. }) = &self.work else { return Ok(()) };
        let id = id.clone();
        let start_time = *start_time;
        // The new digest must not take in a save that came after the start.
        if !self.is_up_to_date()? {
            return Ok(());
        }
        if self.saves.follow_sources(&id, start_time) {
            return self.start(&id);
        }
        if let Some(entry) = self.board.get(&id) {
            entry.digest = self.saves.digest(&id);
        }
        Ok(())
    }

    fn follow_refusal(&mut self, reason: &str) -> Result<()> {
        let Some(mut work) = self.work.take() else { return Ok(()) };
        let has_run_samples = matches!(work.pasting, Pasting::Running { runs_samples: true, .. });
        if work.is_forced && has_run_samples {
            work.pasting = self.start_pasting(&work.id, false)?;
        } else if work.is_forced || work.judgement.is_some() {
            work.pasting = Pasting::Failed;
            self.show_fault(reason)?;
        } else {
            // The verdict will most likely say why. If it is a pass, the paste is tried again, as
            // it may have lost a time limit to the judging that ran beside it.
            work.pasting = Pasting::NotStarted;
        }
        self.work = Some(work);
        Ok(())
    }

    /// Takes whatever step the verdict and the paste allow by now.
    fn advance(&mut self) -> Result<()> {
        let Some(mut work) = self.work.take() else { return Ok(()) };
        let has_passed = work.judgement.as_ref().is_some_and(Judgement::is_pass);
        let has_failed = work.judgement.is_some() && !has_passed;
        let is_wanted = work.is_forced || has_passed && self.options.wants_pastes();
        match &work.pasting {
            Pasting::Delivered | Pasting::Failed => {}
            _ if has_failed && !is_wanted || work.judgement == Some(Judgement::DoesNotCompile) => {
                work.pasting = Pasting::NotStarted;
            }
            Pasting::NotStarted if is_wanted => {
                work.pasting = self.start_pasting(&work.id, !has_failed)?;
            }
            _ => {}
        }
        let is_due = is_wanted && matches!(work.pasting, Pasting::Made(_));
        let is_over = work.judgement.is_some() && !matches!(work.pasting, Pasting::Running { .. });
        self.work = Some(work);
        if !is_due && !is_over || !self.is_up_to_date()? {
            return Ok(());
        }
        if is_due {
            self.deliver()?;
        }
        if is_over { self.conclude() } else { Ok(()) }
    }

    fn deliver(&mut self) -> Result<()> {
        let Some(work) = &mut self.work else { return Ok(()) };
        let Pasting::Made(paste) = std::mem::replace(&mut work.pasting, Pasting::Delivered) else {
            return Ok(());
        };
        let (id, file) = (work.id.clone(), self.options.output);
        let is_copied = self.options.is_copied || work.is_forced && file.is_none();
        let delivered = (self.options.deliver)(self.saves.project(), &paste.text, is_copied);
        if delivered.is_err() {
            work.pasting = Pasting::Failed;
        }
        for warning in &paste.warnings {
            self.screen.announce("warning", AnsiColor::Yellow, warning)?;
        }
        let description = format!("{}; {}", paste.summary, paste.checked);
        self.last_run += &format!("paste: {description}\n");
        if !self.screen.is_terminal {
            self.screen.announce(&id, AnsiColor::Green, &description)?;
        }
        if let Some(entry) = self.board.get(&id) {
            entry.paste = Some(paste);
        }
        match delivered {
            Ok(()) if is_copied || file.is_some() => self.board.note_delivery(&id, file, is_copied),
            Ok(()) => {}
            Err(fault) => self.complain(&fault)?,
        }
        Ok(())
    }

    /// Gives the problem its state, and says it in a line.
    fn conclude(&mut self) -> Result<()> {
        let Some(Work { id, judgement: Some(judgement), pasting, .. }) = self.work.take() else {
            return Ok(());
        };
        self.focus.settle();
        let Some(entry) = self.board.get(&id) else { return Ok(()) };
        let (state, words) = outcome(&judgement, &pasting, entry.paste.as_ref());
        (entry.state, entry.judgement) = (state, Some(judgement));
        if self.screen.is_terminal || matches!(state, State::Overflow | State::DebugError) {
            self.screen.announce(state.name(), state.colour(), &format!("{id}{words}"))?;
        }
        self.log_board()
    }
}

/// The state, and the words that follow the problem's name in the line about it.
fn outcome(judgement: &Judgement, pasting: &Pasting, paste: Option<&Paste>) -> (State, String) {
    let is_delivered = matches!(pasting, Pasting::Delivered);
    let (state, words): (State, &str) = match (judgement, paste) {
        (Judgement::DoesNotCompile, _) => (State::Failed, " does not compile"),
        (Judgement::NoSamples, _) if is_delivered => (State::Forced, " is pasted with no samples"),
        (Judgement::NoSamples, _) => (State::Failed, " has no samples; press c to paste it anyway"),
        (Judgement::Failed, _) if is_delivered => {
            (State::Forced, " is pasted, but did not pass its samples")
        }
        (Judgement::Failed, _) => (State::Failed, " did not pass its samples"),
        _ if matches!(pasting, Pasting::Failed) => (State::NoPaste, ", for the reason above"),
        (_, Some(paste)) if paste.has_skipped_samples => {
            (State::Forced, " is pasted, but that file did not pass the samples")
        }
        (Judgement::Overflow(finding), _) => {
            (State::Overflow, &format!(" passed despite {finding}"))
        }
        (Judgement::DebugError(finding), _) => {
            (State::DebugError, &format!(" passed only without the checks: {finding}"))
        }
        (Judgement::Passed, Some(paste)) => {
            (State::Passed, &format!(" is pasted as {}", paste.summary))
        }
        (Judgement::Passed, None) => (State::Passed, ""),
    };
    (state, words.to_owned())
}
