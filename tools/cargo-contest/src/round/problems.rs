//! The round's problems: their files, which one is current, and the state of each.

use super::board::Board;
use super::focus::Focus;
use super::messages::Paste;
use super::state::State;
use crate::saves::{Changes, Saves};
use anyhow::{Context, Result, anyhow};
use judge::one_line;
use project::Solution;
use std::time::Instant;

pub struct Problems {
    pub saves: Saves,
    pub focus: Focus,
    pub board: Board,
    /// The id and the title of the current problem, as the screen shows them.
    pub title: String,
}

/// What the round must do about some changes.
#[derive(Default)]
pub struct Reaction {
    pub ends_work: bool,
    pub judges_current: bool,
    pub notes: Vec<String>,
}

impl Problems {
    pub fn new(saves: Saves) -> Problems {
        Problems { saves, focus: Focus::default(), board: Board::default(), title: String::new() }
    }

    pub fn current(&self) -> Result<Solution<'_>> {
        let id = self.focus.current.as_ref();
        let id = id.context("no problem is current yet; save one, or press an arrow key")?;
        self.saves.project().by_id(id).map_err(|_| anyhow!("the current problem, {id}, is gone"))
    }

    pub fn current_id(&self) -> Result<String> {
        Ok(self.current()?.id.to_owned())
    }

    /// The paste of the problem as it is on disk, with its state.
    pub fn paste_of(&mut self, id: &str) -> Option<(Paste, State)> {
        let entry = self.board.get(id).filter(|entry| !entry.is_stale)?;
        Some((entry.paste.clone()?, entry.state))
    }

    /// Forgets the problem's result, and remembers the files that the next one is about.
    pub fn start_afresh(&mut self, id: &str, state: State) {
        self.board.reset(id, state, self.saves.differs_from_mark(id));
        self.saves.mark(id);
    }

    /// Marks what has become stale, and chooses the current problem.
    pub fn take(&mut self, changes: &mut Changes) -> Reaction {
        self.mark_stale(changes);
        let mut notes = self.set_brute_forces_aside(changes);
        let (before, has_said_so) =
            (self.focus.current.clone(), self.focus.is_undecided(Instant::now()));
        self.focus.note_saves(&changes.saved, Instant::now());
        self.look_up_title();
        let current = self.focus.current.clone();
        let is_affected = current.as_ref().is_some_and(|id| changes.affected.contains(id));
        // A burst of changes may have taken the focus away for a moment, and ended its work.
        let judges_current = self.current_id().is_ok_and(|id| {
            changes.fault.is_none()
                && (is_affected || current != before && !self.board.has_result(&id))
        });
        if !judges_current
            && !has_said_so
            && changes.saved.iter().any(|id| current.as_ref() != Some(id))
        {
            notes.push("several problems changed at once; save one alone to judge it".to_owned());
        }
        let ends_work = is_affected || current != before || changes.fault.is_some();
        Reaction { ends_work, judges_current, notes }
    }

    /// The changes since the last look, without the files that the round has just written for `id`.
    pub fn changes_apart_from(&mut self, id: &str) -> Changes {
        let mut changes = self.saves.changes_now().unwrap_or_default();
        self.mark_stale(&changes);
        changes.saved.remove(id);
        changes.affected.remove(id);
        changes
    }

    /// Steps through the problems of this round, and then through the other active ones.
    pub fn choose(&mut self, is_forward: bool) -> Result<()> {
        let project = self.saves.project();
        let mut ids: Vec<&str> = self.board.ids().collect();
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
        self.look_up_title();
        Ok(())
    }

    fn mark_stale(&mut self, changes: &Changes) {
        self.board.retain(|id| self.saves.project().solutions().any(|solution| solution.id == id));
        for id in &changes.affected {
            if let Some(entry) = self.board.get(id) {
                entry.is_stale = self.saves.differs_from_mark(id);
            }
        }
    }

    /// A save of a brute force must not take the place of the problem that it serves.
    fn set_brute_forces_aside(&mut self, changes: &mut Changes) -> Vec<String> {
        let is_bare = |id: &str| self.saves.project().by_id(id).is_ok_and(|it| it.is_bare());
        let mut notes = Vec::new();
        if let Some(current) = self.focus.current.as_ref().filter(|id| !is_bare(id)) {
            for id in changes.saved.clone().iter().filter(|id| is_bare(id)) {
                changes.saved.remove(id);
                self.board.reset(id, State::Edited, true);
                notes.push(format!("{id} has no samples and no URL, so {current} stays current; the arrow keys change that"));
            }
        }
        notes
    }

    fn look_up_title(&mut self) {
        let id = self.focus.current.as_deref().unwrap_or_default();
        let problem = self.current().and_then(|solution| solution.problem());
        self.title = match problem.ok().and_then(|it| it.settings.title.or(it.settings.url)) {
            Some(title) => format!("{id} ({})", one_line(&title)),
            None => id.to_owned(),
        };
    }
}
