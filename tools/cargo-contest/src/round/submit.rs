//! Submitting the current paste: the question, and then a command, the browser or a web page.

use super::Round;
use super::board::{Entry, State};
use super::browser::Offer;
use super::submit_command::Submission;
use super::worker::Paste;
use crate::paste::delivery;
use anstyle::AnsiColor;
use anyhow::{Context, Result, bail, ensure};
use judge::one_line;
use project::Sites;
use std::sync::mpsc::Sender;

/// How far a submission has come. There is at most one at a time.
pub enum Submitting {
    Nothing,
    /// The question is on the screen, and the key `y` confirms it.
    Asking,
    Command(Submission),
    /// The paste waits for the browser's extension to ask for it.
    Offered(Offer),
}

impl Submitting {
    pub fn running_command(&mut self) -> Option<&mut Submission> {
        if let Submitting::Command(submission) = self { Some(submission) } else { None }
    }
}

impl Round<'_> {
    pub(super) fn ask_to_submit(&mut self) -> Result<()> {
        ensure!(self.arguments.can_submit(), "start the round with --browser or --submit");
        ensure!(
            matches!(self.submitting, Submitting::Nothing),
            "the last paste still waits for the browser"
        );
        let (paste, state) = self.current_paste()?;
        let (title, site, state) = (&self.focus.title, one_line(&paste.site), state.name());
        let question = format!("{title} for {site}, in the state `{state}`; press y to confirm");
        self.submitting = Submitting::Asking;
        Ok(self.screen.announce("submit", AnsiColor::Yellow, &question)?)
    }

    /// The paste of the current problem as it is on disk, if it can be submitted.
    fn current_paste(&mut self) -> Result<(Paste, State)> {
        let id = self.current_id()?;
        let has_result = self.board.has_result(&id);
        let entry = self.board.get(&id).filter(|_| has_result);
        let Some(Entry { paste: Some(paste), state, .. }) = entry else {
            ensure!(self.work.is_none(), "{id} is not ready yet; press s again when it is");
            bail!("the last save of {id} has no paste; press c to make one");
        };
        if self.submit_command.as_ref().is_none_or(|command| command.needs_url) {
            check_url(&id, paste.url.as_deref())?;
        }
        Ok((paste.clone(), *state))
    }

    pub(super) fn submit(&mut self) -> Result<()> {
        self.submitting = Submitting::Nothing;
        let (id, (paste, _)) = (self.current_id()?, self.current_paste()?);
        let Some(command) = &self.submit_command else { return self.submit_in_browser(&id, paste) };
        self.screen.heading(&format!("submitting {id}"))?;
        if let Some(keys) = &mut self.keys {
            keys.lend();
        }
        self.submitting = Submitting::Command(command.start(&id, &paste)?);
        Ok(self.screen.hold()?)
    }

    fn submit_in_browser(&mut self, id: &str, paste: Paste) -> Result<()> {
        let sites = Sites::load(self.saves.project().root())?;
        let url = paste.url.as_deref().unwrap_or_default();
        let home = sites.of_url(url);
        if let Some(home) = home.filter(|site| site.is_served_by_browser(url)) {
            ensure!(
                home.name == paste.site,
                "{id} is on {}, but its paste is for {}; set `judge` in its problem.toml",
                home.name,
                paste.site
            );
            self.submitting = Submitting::Offered(Offer::of(id, &paste)?);
            return self.note(&format!("waiting for the browser to take {id}"));
        }
        let page = home.map_or(url.to_owned(), |site| site.submit_page(url));
        delivery::deliver(&paste.text, None, true)?;
        self.board.note_delivery(id, None, true);
        let shown = one_line(&page);
        open::that_detached(&page)
            .with_context(|| format!("{id} is copied, but {shown} cannot be opened"))?;
        self.note(&format!("{id} is copied as {}; paste it at {shown}", paste.language))
    }

    pub(super) fn answer_browser(&mut self, answer: Sender<String>) -> Result<()> {
        if matches!(self.submitting, Submitting::Offered(_)) {
            self.is_up_to_date()?;
            self.follow_submission()?;
        }
        let Submitting::Offered(offer) = &self.submitting else { return Ok(()) };
        let words = format!("the browser has {}; see its tab for the site's answer", offer.id);
        answer.send(offer.reply.clone())?;
        self.submitting = Submitting::Nothing;
        Ok(self.screen.announce("taken", AnsiColor::Green, &words)?)
    }

    /// Takes back a question or an offer, so that nothing is ever submitted late.
    pub(super) fn withdraw(&mut self, reason: &str) -> Result<()> {
        if matches!(self.submitting, Submitting::Asking | Submitting::Offered(_)) {
            self.submitting = Submitting::Nothing;
            let words = format!("nothing was submitted: {reason}");
            self.screen.announce("withdrawn", AnsiColor::Red, &words)?;
        }
        Ok(())
    }

    /// Ends an offer that is too old, or takes the terminal back from a command that has ended.
    pub(super) fn follow_submission(&mut self) -> Result<()> {
        if matches!(&self.submitting, Submitting::Offered(offer) if offer.has_expired()) {
            return self.withdraw(
                "the browser did not ask in time; is it open, with the cph-submit extension?",
            );
        }
        let Some(submission) = self.submitting.running_command() else { return Ok(()) };
        let Some(status) = submission.child.try_wait()? else { return Ok(()) };
        let words = format!("the submit command for {} ended ({status})", submission.id);
        self.submitting = Submitting::Nothing;
        self.signals.forget_interrupt();
        if let Some(keys) = &mut self.keys {
            keys.take_back();
        }
        let held = self.screen.resume();
        // The command may have left its last line unfinished.
        self.screen.print("\n")?;
        if status.success() {
            // Some such programs exit with 0 when they fail.
            self.note(&format!(
                "{words}; only its own output says whether the site took the file"
            ))?;
        } else {
            self.screen.announce("error", AnsiColor::Red, &words)?;
        }
        Ok(self.screen.print(&held)?)
    }
}

/// Any other text than a web address could be taken for an option or a file.
fn check_url(id: &str, url: Option<&str>) -> Result<()> {
    let url = url.with_context(|| format!("{id} has no `url` in its problem.toml"))?;
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    ensure!(is_web, "the `url` of {id} is not a web address: {}", one_line(url));
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_web_address_is_submitted_to() {
        let fault = |url| super::check_url("a", url).unwrap_err().to_string();
        super::check_url("a", Some("https://example.com/1")).unwrap();
        assert!(fault(None).contains("has no `url`"));
        assert!(fault(Some("--help")).contains("not a web address"));
    }
}
