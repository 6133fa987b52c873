//! What the keys do.

use super::submit::Submitting;
use super::terminal::{Key, Keys};
use super::worker::Kind;
use super::{Round, editor};
use crate::scaffold::{add_sample, unwritten_generator};
use anstyle::Style;
use anyhow::{Context, Result, anyhow, bail, ensure};
use project::Solution;
use std::path::PathBuf;

impl Round<'_> {
    pub(super) fn key_line(&self) -> String {
        let mut keys = vec![
            ("←→", "choose"),
            ("c", "paste now"),
            ("v", "view"),
            ("a", "add case"),
            ("t", "stress"),
        ];
        if self.arguments.can_submit() {
            keys.push(("s", "submit"));
        }
        keys.push(("Ctrl-C", "stop"));
        if let Submitting::Asking = self.submitting {
            keys = vec![("y", "submit"), ("any other key", "do not submit")];
        }
        let bold = Style::new().bold();
        let keys: Vec<_> =
            keys.iter().map(|(key, effect)| format!("{bold}{key}{bold:#} {effect}")).collect();
        keys.join(", ")
    }

    pub(super) fn follow_keys(&mut self) -> Result<()> {
        // A submit command has the terminal to itself.
        if self.submitting.running_command().is_some() {
            return Ok(());
        }
        let Some(key) = self.keys.as_mut().and_then(Keys::pressed) else { return Ok(()) };
        self.is_up_to_date()?;
        let is_asking = matches!(self.submitting, Submitting::Asking);
        match key {
            Key::Alone('y') if is_asking => self.submit().context("nothing was submitted"),
            _ if is_asking => self.withdraw("the key was not y"),
            Key::Previous | Key::Next => self.choose(key == Key::Next),
            Key::Alone('c') => self.force_paste(&self.current_id()?),
            Key::Alone('v') => self.view(),
            Key::Alone('a') => self.add_case(),
            Key::Alone('t') => self.stress(),
            Key::Alone('s') => self.ask_to_submit().context("nothing was submitted"),
            Key::Alone(_) | Key::Text => Ok(()),
        }
    }

    fn current(&self) -> Result<Solution<'_>> {
        let Some(id) = &self.focus.current else {
            bail!("no problem is current yet; save one, or press an arrow key");
        };
        self.saves.project().by_id(id).map_err(|_| anyhow!("the current problem, {id}, is gone"))
    }

    pub(super) fn current_id(&self) -> Result<String> {
        Ok(self.current()?.id.to_owned())
    }

    /// Steps through the problems of this round, and then through the other active ones. That
    /// delivers nothing, because a shell's user presses these keys too.
    fn choose(&mut self, is_forward: bool) -> Result<()> {
        let project = self.saves.project();
        let mut ids: Vec<&str> = self.board.ids().filter(|id| project.by_id(id).is_ok()).collect();
        for solution in project.active() {
            if !ids.contains(&solution.id) {
                ids.push(solution.id);
            }
        }
        if !is_forward {
            ids.reverse();
        }
        let position = ids.iter().position(|id| Some(*id) == self.focus.current.as_deref());
        let next = ids.get(position.map_or(0, |position| position + 1)).or(ids.first());
        self.focus.current = Some((*next.context("there is no problem yet")?).to_owned());
        self.focus.settle();
        self.name_current();
        self.drop_work()
    }

    fn view(&mut self) -> Result<()> {
        ensure!(!self.last_run.is_empty(), "nothing has run yet; save a solution first");
        self.screen.heading("the last run in full")?;
        Ok(self.screen.print(&self.last_run)?)
    }

    fn add_case(&mut self) -> Result<()> {
        let case = add_sample(&self.current()?.problem()?, "", b"", Some(b""))?;
        self.drop_work()?;
        self.open("fill in", &[case.input, case.expected])
    }

    fn stress(&mut self) -> Result<()> {
        if let Some(file) = unwritten_generator(self.current()?)? {
            return self
                .open("write the generator and the brute force, and press t again:", &[file]);
        }
        self.screen.heading(&format!("stressing {}", self.focus.title))?;
        self.start(&self.current_id()?, Kind::Stress)
    }

    /// Hands the user `files` that the round has made for the current problem.
    fn open(&mut self, advice: &str, files: &[PathBuf]) -> Result<()> {
        let changes = self.changes_apart_from(&self.current_id()?);
        self.follow(changes)?;
        let mut names = Vec::new();
        for file in files {
            names.push(self.saves.project().relative(file).display().to_string());
            if let Some(editor) = &self.editor {
                editor
                    .send(editor::Request { batch_size: files.len(), file: Some(file.clone()) })?;
            }
        }
        self.note(&format!("{advice} {}", names.join(" and ")))
    }
}
