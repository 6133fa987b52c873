//! `cargo judge --watch`: judging again on each save.

use super::{Arguments, Findings};
use crate::complain;
use crate::saves::{Saves, TICK};
use anyhow::Result;
use project::{Project, files_in};
use std::thread;
use std::time::SystemTime;

/// A folder of test data may hold thousands of files, so it is listed only every so many ticks.
const TICKS_A_LOOK_AT_DATA: u32 = 25;

impl Arguments {
    /// Returns only on an error.
    pub(super) fn judge_each_save(&self) -> Result<bool> {
        let mut saves = Saves::watch(Project::find(&self.names)?, self.names.clone());
        self.solutions(saves.project())?;
        let test_data = || self.dir.as_deref().map(files_in).unwrap_or_default();
        loop {
            let (started, data) = (SystemTime::now(), test_data());
            let mut findings = Findings::default();
            if let Err(error) = self.judge_once(saves.project(), &mut findings) {
                complain(&error);
            }
            let mut is_stale = false;
            for (id, sources) in &findings.sources {
                is_stale |= saves.watch_too(id, &[&sources[..], &data].concat(), started);
            }
            if is_stale {
                continue;
            }
            eprintln!("waiting for a save (Ctrl-C to stop)");
            for tick in 0.. {
                thread::sleep(TICK);
                if self.has_save(&mut saves)
                    || tick % TICKS_A_LOOK_AT_DATA == 0 && test_data() != data
                {
                    break;
                }
            }
        }
    }

    fn has_save(&self, saves: &mut Saves) -> bool {
        let Some(changes) = saves.changes() else { return false };
        if let Some(fault) = &changes.fault {
            complain(fault);
            return false;
        }
        let solutions = self.solutions(saves.project()).unwrap_or_default();
        solutions.iter().any(|solution| changes.affected.contains(solution.id))
    }
}
