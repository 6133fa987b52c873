//! What the keys do.

use super::messages::{Kind, Paste};
use super::session::Round;
use super::state::State;
use super::submit::Way;
use super::terminal::Key;
use crate::scaffold::{add_sample, unwritten_generator};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

impl Round<'_> {
    pub fn key_line(&self) -> String {
        let mut keys = vec!["←→ choose", "c paste now", "v view", "a add case", "t stress"];
        keys.extend(self.arguments.can_submit().then_some("s submit"));
        keys.push("Ctrl-C stop");
        let bold = Style::new().bold();
        if self.submitter.is_asking() {
            return format!("{bold}y{bold:#} submit, {bold}any other key{bold:#} do not submit");
        }
        let shown = |key: &&str| format!("{bold}{}", key.replacen(' ', &format!("{bold:#} "), 1));
        Vec::from_iter(keys.iter().map(shown)).join(", ")
    }

    pub fn take_key(&mut self) -> Result<()> {
        let Some(key) = self.screen.pressed_key() else { return Ok(()) };
        self.is_up_to_date()?;
        let is_asking = self.submitter.is_asking();
        match key {
            Key::Alone('y') if is_asking => self.submit().context("nothing was submitted"),
            _ if is_asking => self.submitter.withdraw("the key was not y", &mut self.screen),
            // This delivers nothing, because a shell's user presses these keys too.
            Key::Previous | Key::Next => {
                self.problems.choose(key == Key::Next)?;
                self.drop_work()
            }
            Key::Alone('c') => self.paste_now(),
            Key::Alone('v') => self.view(),
            Key::Alone('a') => self.add_case(),
            Key::Alone('t') => self.stress(),
            Key::Alone('s') => self.ask_to_submit().context("nothing was submitted"),
            Key::Alone(_) | Key::Text => Ok(()),
        }
    }

    /// Delivers the paste of the current problem as soon as there is one that compiles.
    pub fn paste_now(&mut self) -> Result<()> {
        let id = self.problems.current_id()?;
        if let Some((paste, _)) = self.problems.paste_of(&id) {
            return self.deliver(&paste, true);
        }
        let is_in_hand = self.workers.work.as_ref().is_some_and(|it| it.task.kind != Kind::Stress);
        match self.problems.board.get(&id).map(|entry| entry.shown_state()) {
            _ if is_in_hand => {}
            Some(State::CompileError) => {
                return self.screen.announce(
                    "failed",
                    AnsiColor::Red,
                    &format!("{id} does not compile"),
                );
            }
            Some(State::Failed | State::NoPaste) => self.start(Kind::PasteAnyway)?,
            _ => self.judge(true)?,
        }
        self.workers.work.iter_mut().for_each(|work| work.is_forced = true);
        Ok(())
    }

    fn view(&mut self) -> Result<()> {
        ensure!(!self.workers.last_run.is_empty(), "nothing has run yet; save a solution first");
        self.screen.heading("the last run in full")?;
        self.screen.print(&self.workers.last_run)
    }

    fn add_case(&mut self) -> Result<()> {
        let case = add_sample(&self.problems.current()?.problem()?, "", b"", None)?;
        self.drop_work()?;
        self.open("fill in the input, and the answer if you know it:", &[case.input, case.expected])
    }

    fn stress(&mut self) -> Result<()> {
        if let Some(file) = unwritten_generator(self.problems.current()?)? {
            return self
                .open("write the generator and the brute force, and press t again:", &[file]);
        }
        self.screen.heading(&format!("stressing {}", self.problems.title))?;
        self.start(Kind::Stress)
    }

    /// Hands the user `files` that the round has made for the current problem.
    fn open(&mut self, advice: &str, files: &[PathBuf]) -> Result<()> {
        let changes = self.problems.changes_apart_from(&self.problems.current_id()?);
        self.react_to(changes)?;
        let mut names = Vec::new();
        for file in files {
            names.push(self.problems.saves.project().relative(file).display().to_string());
            self.editor.open(Some(file.clone()), files.len());
        }
        self.screen.note(&format!("{advice} {}", names.join(" and ")))
    }

    fn ask_to_submit(&mut self) -> Result<()> {
        ensure!(self.arguments.can_submit(), "start the round with --browser or --submit");
        let (id, (paste, state)) = (self.problems.current_id()?, self.paste_to_submit()?);
        self.submitter.ask(&id, &paste, self.problems.saves.project().root())?;
        let (title, site, state) =
            (&self.problems.title, judge::one_line(&paste.site), state.name());
        let question = format!("{title} for {site}, in the state `{state}`; press y to confirm");
        self.screen.announce("submit", AnsiColor::Yellow, &question)
    }

    fn submit(&mut self) -> Result<()> {
        let (id, (paste, _)) = (self.problems.current_id()?, self.paste_to_submit()?);
        let root = self.problems.saves.project().root();
        if self.submitter.submit(&id, &paste, root, &mut self.screen)? == Way::Clipboard {
            self.problems.board.note_delivery(&id, None, true);
        }
        Ok(())
    }

    fn paste_to_submit(&mut self) -> Result<(Paste, State)> {
        let id = self.problems.current_id()?;
        match self.problems.paste_of(&id) {
            Some(found) if self.problems.board.has_result(&id) => Ok(found),
            _ if self.workers.work.is_some() => {
                bail!("{id} is not ready yet; press s again when it is")
            }
            _ => bail!("the last save of {id} has no paste; press c to make one"),
        }
    }
}
