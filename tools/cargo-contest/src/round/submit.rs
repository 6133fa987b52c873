//! Submitting a paste: the question, and then a command, the browser or a web page.

use super::browser::Offer;
use super::messages::Paste;
use super::screen::Screen;
use super::signals::Signals;
use super::submit_command::{Submission, SubmitCommand};
use crate::paste::delivery;
use anstyle::AnsiColor;
use anyhow::{Context, Result, ensure};
use judge::{Sites, one_line};
use std::path::Path;
use std::sync::mpsc::Sender;

pub struct Submitter {
    /// Without a command, pastes go through the browser.
    command: Option<SubmitCommand>,
    stage: Stage,
}

/// How far a submission has come. There is at most one at a time.
enum Stage {
    Idle,
    /// The question is on the screen, and the key `y` confirms it.
    Asking,
    Running(Submission),
    /// The paste waits for the browser's extension to ask for it.
    Offered(Offer),
}

#[derive(PartialEq)]
pub enum Way {
    Direct,
    Clipboard,
}

impl Submitter {
    pub fn new(command: Option<&str>) -> Result<Submitter> {
        Ok(Submitter {
            command: command.map(SubmitCommand::parse).transpose()?,
            stage: Stage::Idle,
        })
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.stage, Stage::Asking)
    }

    pub fn running_command(&mut self) -> Option<&mut Submission> {
        if let Stage::Running(submission) = &mut self.stage { Some(submission) } else { None }
    }

    /// Starts the question, unless `paste` cannot be submitted.
    pub fn ask(&mut self, id: &str, paste: &Paste, root: &Path) -> Result<()> {
        ensure!(matches!(self.stage, Stage::Idle), "the last paste still waits for the browser");
        if self.command.as_ref().is_none_or(|command| command.needs_url) {
            check_url(id, paste.url.as_deref(), &Sites::load(root)?)?;
        }
        self.stage = Stage::Asking;
        Ok(())
    }

    pub fn submit(
        &mut self,
        id: &str,
        paste: &Paste,
        root: &Path,
        screen: &mut Screen,
    ) -> Result<Way> {
        self.stage = Stage::Idle;
        if let Some(command) = &self.command {
            screen.heading(&format!("submitting {id}"))?;
            screen.lend()?;
            self.stage = Stage::Running(command.start(id, paste)?);
            screen.hold();
            return Ok(Way::Direct);
        }
        let (sites, url) = (Sites::load(root)?, paste.url.as_deref().unwrap_or_default());
        let home = sites.of_url(url);
        if let Some(home) = home.filter(|site| site.is_served_by_browser(url)) {
            ensure!(
                home.name == paste.site,
                "{id} is on {}, but its paste is for {}; set `judge` in its problem.toml",
                home.name,
                paste.site
            );
            self.stage = Stage::Offered(Offer::of(id, paste)?);
            screen.note(&format!("waiting for the browser to take {id}"))?;
            return Ok(Way::Direct);
        }
        let page = home.map_or(url.to_owned(), |site| site.submit_page(url));
        delivery::deliver(&paste.made.text, None, true)?;
        screen.note(&format!(
            "{id} is copied as {}; paste it at {}",
            paste.language,
            one_line(&page)
        ))?;
        if let Err(fault) = open::that_detached(&page) {
            screen.complain(&anyhow::Error::new(fault).context("that page cannot be opened"))?;
        }
        Ok(Way::Clipboard)
    }

    pub fn answer_browser(&mut self, answer: Sender<String>, screen: &mut Screen) -> Result<()> {
        let Stage::Offered(offer) = &self.stage else { return Ok(()) };
        if offer.has_expired() {
            return Ok(());
        }
        let words = format!("the browser has {}; see its tab for the site's answer", offer.id);
        answer.send(offer.reply.clone())?;
        self.stage = Stage::Idle;
        screen.announce("taken", AnsiColor::Green, &words)
    }

    /// Takes back a question or an offer, so that nothing is ever submitted late.
    pub fn withdraw(&mut self, reason: &str, screen: &mut Screen) -> Result<()> {
        if matches!(self.stage, Stage::Asking | Stage::Offered(_)) {
            self.stage = Stage::Idle;
            screen.announce(
                "withdrawn",
                AnsiColor::Red,
                &format!("nothing was submitted: {reason}"),
            )?;
        }
        Ok(())
    }

    /// Ends an offer that is too old, or takes the terminal back from a command that has ended.
    pub fn poll(&mut self, screen: &mut Screen, signals: &Signals) -> Result<()> {
        if matches!(&self.stage, Stage::Offered(offer) if offer.has_expired()) {
            let reason =
                "the browser did not ask in time; is it open, with the cph-submit extension?";
            return self.withdraw(reason, screen);
        }
        let Some(submission) = self.running_command() else { return Ok(()) };
        let Some(status) = submission.child.try_wait()? else { return Ok(()) };
        let words = format!("the submit command for {} ended ({status})", submission.id);
        self.stage = Stage::Idle;
        signals.forget_interrupt();
        let held = screen.resume();
        // The command may have left its last line unfinished.
        screen.print("\n")?;
        if status.success() {
            // Some such programs exit with 0 when they fail.
            screen.note(&format!(
                "{words}; only its own output says whether the site took the file"
            ))?;
        } else {
            screen.announce("error", AnsiColor::Red, &words)?;
        }
        screen.print(&held)
    }
}

/// Any other text than a web address could be taken for an option or a file.
fn check_url(id: &str, url: Option<&str>, sites: &Sites) -> Result<()> {
    let url = url.with_context(|| format!("{id} has no `url` in its problem.toml"))?;
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    ensure!(is_web, "the `url` of {id} is not a web address: {}", one_line(url));
    ensure!(
        !sites.of_url(url).is_some_and(|site| site.needs_title(url)),
        "the `url` of {id} must end with the problem's index in capitals, as in /problem/A: {}",
        one_line(url)
    );
    Ok(())
}
