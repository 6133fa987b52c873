//! What the round does when files change.

use super::Round;
use super::board::State;
use crate::saves::Changes;
use anyhow::Result;
use judge::one_line;
use std::time::Instant;

impl Round<'_> {
    /// Marks what has become stale. Returns whether that ends or replaces the work in hand.
    pub(super) fn follow(&mut self, mut changes: Changes) -> Result<bool> {
        if changes.has_new_layout {
            self.jobs.dismiss_ready();
        }
        let states_before = self.board.in_one_line();
        self.mark_stale(&changes);
        self.set_brute_forces_aside(&mut changes)?;
        let before = self.focus.current.clone();
        let has_said_so = self.focus.is_undecided(Instant::now());
        self.focus.follow(&changes.saved, Instant::now());
        self.name_current();
        let current = self.focus.current.clone();
        let is_affected = current.as_ref().is_some_and(|id| changes.affected.contains(id));
        let is_outdated = is_affected || current != before || changes.fault.is_some();
        if is_outdated {
            self.drop_work()?;
        }

        if let Some(fault) = &changes.fault {
            self.complain(fault)?;
        } else if let Some(id) = &current
            && self.saves.project().by_id(id).is_ok()
            // A burst of changes may have taken the focus away for a moment, and ended its work.
            && (is_affected || current != before && !self.board.has_result(id))
        {
            self.judge(id, self.arguments.wants_pastes())?;
            return Ok(true);
        } else if !has_said_so && changes.saved.iter().any(|id| current.as_ref() != Some(id)) {
            self.note("several problems changed at once; save one alone to judge it")?;
        }
        if self.board.in_one_line() != states_before {
            self.log_board()?;
        }
        Ok(is_outdated)
    }

    fn mark_stale(&mut self, changes: &Changes) {
        for id in &changes.affected {
            if let Some(entry) = self.board.get(id) {
                entry.is_stale = self.saves.differs_from_mark(id);
            }
        }
    }

    /// A save of a brute force must not take the place of the problem that it serves.
    fn set_brute_forces_aside(&mut self, changes: &mut Changes) -> Result<()> {
        let is_bare = |id: &str| self.saves.project().by_id(id).is_ok_and(|it| it.is_bare());
        let Some(current) = self.focus.current.clone().filter(|id| !is_bare(id)) else {
            return Ok(());
        };
        let bare: Vec<String> = changes.saved.iter().filter(|id| is_bare(id)).cloned().collect();
        for id in &bare {
            changes.saved.remove(id);
            self.board.reset(id, State::Edited, true);
            self.note(&format!("{id} has no samples and no URL, so {current} stays current; the arrow keys change that"))?;
        }
        Ok(())
    }

    /// Looks up the title of the current problem, which the screen always shows.
    pub(super) fn name_current(&mut self) {
        let Some(id) = &self.focus.current else { return };
        let problem = self.saves.project().by_id(id).and_then(|solution| solution.problem());
        self.focus.title = match problem.ok().and_then(|it| it.settings.title.or(it.settings.url)) {
            Some(title) => format!("{id} ({})", one_line(&title)),
            None => id.clone(),
        };
    }

    /// Takes in the files that the round itself has just written for `id`, which are no save.
    pub(super) fn changes_apart_from(&mut self, id: &str) -> Changes {
        let mut changes = self.saves.changes_now().unwrap_or_default();
        self.mark_stale(&changes);
        changes.saved.remove(id);
        changes.affected.remove(id);
        changes
    }

    /// Makes sure that no save is still unseen. Returns whether the current problem is as before.
    pub(super) fn is_up_to_date(&mut self) -> Result<bool> {
        match self.saves.changes_now() {
            Some(changes) => Ok(!self.follow(changes)?),
            None => Ok(true),
        }
    }
}
