//! What the round does when files change.

use crate::round::Round;
use crate::saves::Changes;
use anstyle::AnsiColor;
use anyhow::Result;
use std::time::{Instant, SystemTime};

impl Round<'_> {
    /// Marks what has become stale. Returns whether that ends or replaces the work in hand.
    pub(super) fn follow(&mut self, changes: Changes) -> Result<bool> {
        if changes.has_new_layout {
            self.jobs.dismiss_ready();
        }
        let mut has_new_states = false;
        for id in &changes.affected {
            let Some(entry) = self.board.get(id) else { continue };
            // A problem that was removed and has come back is watched from scratch.
            if entry.judgement.is_some() && self.focus.current.as_ref() != Some(id) {
                self.saves.follow_sources(id, SystemTime::now());
            }
            let is_stale = entry.digest != self.saves.digest(id);
            has_new_states |= is_stale != entry.is_stale;
            entry.is_stale = is_stale;
        }
        let before = self.focus.current.clone();
        self.focus.follow(&changes, Instant::now());
        let current = self.focus.current.clone();
        let is_affected = current.as_ref().is_some_and(|id| changes.affected.contains(id));
        let is_outdated = is_affected || current != before || changes.fault.is_some();
        if is_outdated {
            self.work = None;
        }

        if let Some(fault) = &changes.fault {
            self.complain(fault)?;
        } else if let Some(id) = &current
            && self.saves.has(id)
            && (is_affected || self.work.is_none() && !self.board.has_result(id))
        {
            self.start(id)?;
            return Ok(true);
        } else if changes.saved.iter().any(|id| current.as_ref() != Some(id)) {
            let note = "several problems changed at once; save one alone to judge it";
            self.screen.announce("note", AnsiColor::Cyan, note)?;
        }
        if has_new_states {
            self.log_board()?;
        }
        Ok(is_outdated)
    }

    /// Makes sure that no save is still unseen. Returns whether the current problem is as before.
    pub(super) fn is_up_to_date(&mut self) -> Result<bool> {
        if let Some(changes) = self.saves.changes_now()
            && self.follow(changes)?
        {
            return Ok(false);
        }
        // On a disk that keeps times coarsely, only the contents tell two quick saves apart.
        let Some(id) = self.focus.current.clone() else { return Ok(true) };
        let digest = self.saves.digest(&id);
        if self.saves.has(&id) && self.board.get(&id).is_some_and(|entry| entry.digest != digest) {
            self.start(&id)?;
            return Ok(false);
        }
        Ok(true)
    }
}
