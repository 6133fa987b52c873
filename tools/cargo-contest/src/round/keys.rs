//! What the keys do.

use crate::round::Round;
use crate::round::terminal::Keys;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, bail, ensure};

impl Round<'_> {
    pub(super) fn key_line(&self) -> String {
        let mut keys = vec![("c", "paste now"), ("v", "view the run in full")];
        if self.submitter.is_some() {
            keys.push(("s", "submit"));
        }
        keys.push(("Ctrl-C", "stop"));
        let bold = Style::new().bold();
        let describe = |(key, effect): (&str, &str)| format!("{bold}{key}{bold:#} {effect}");
        let keys: Vec<String> = keys.into_iter().map(describe).collect();
        format!("keys: {}", keys.join(", "))
    }

    pub(super) fn follow_keys(&mut self) -> Result<()> {
        if self.submission.is_some() {
            return self.follow_submission();
        }
        match self.keys.as_mut().and_then(Keys::pressed) {
            Some('c') => {
                self.is_up_to_date()?;
                let id = self.current()?;
                self.force_paste(&id)
            }
            Some('v') => self.view(),
            Some('s') => self.submit().context("nothing was submitted"),
            _ => Ok(()),
        }
    }

    fn current(&self) -> Result<String> {
        let id = self.focus.current.clone().context("no problem is current yet; save one first")?;
        ensure!(self.saves.has(&id), "the current problem, {id}, is gone");
        Ok(id)
    }

    fn view(&mut self) -> Result<()> {
        let id = self.last_run_id.as_ref().context("nothing has run yet; save a solution first")?;
        self.screen.heading(&format!("{id} in full"))?;
        Ok(self.screen.print(&self.last_run)?)
    }

    fn submit(&mut self) -> Result<()> {
        let is_up_to_date = self.is_up_to_date()?;
        let Some(submitter) = &self.submitter else {
            bail!("start the round with a command, as in --submit 'oj submit -y {{url}} {{file}}'");
        };
        let id = self.current()?;
        let paste = match self.board.get(&id) {
            Some(entry) if is_up_to_date && !entry.is_stale => entry.paste.as_ref(),
            _ => None,
        };
        let Some(paste) = paste else {
            ensure!(self.work.is_none(), "{id} is not pasted yet; press s again when it is");
            bail!("the last save of {id} has no paste; press c to make one");
        };
        submitter.check(&id, paste)?;
        self.screen.heading(&format!("submitting {id}"))?;
        if let Some(keys) = &mut self.keys {
            keys.lend();
        }
        self.submission = Some(submitter.start(&id, paste)?);
        Ok(self.screen.hold()?)
    }

    /// Takes the terminal back if the submit command has ended.
    fn follow_submission(&mut self) -> Result<()> {
        let Some(submission) = &mut self.submission else { return Ok(()) };
        let Some(status) = submission.ending()? else { return Ok(()) };
        let id = submission.id.clone();
        self.submission = None;
        self.signals.forget_interrupt();
        if let Some(keys) = &mut self.keys {
            keys.take_back();
        }
        let held = self.screen.resume();
        // The command may have left its last line unfinished.
        self.screen.print("\n")?;
        // Only the command knows whether the site has taken the file.
        let (label, colour) =
            if status.success() { ("done", AnsiColor::Green) } else { ("error", AnsiColor::Red) };
        self.screen.announce(
            label,
            colour,
            &format!("the submit command for {id} ended ({status})"),
        )?;
        Ok(self.screen.print(&held)?)
    }
}
