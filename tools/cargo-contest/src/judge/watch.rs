//! `cargo judge --watch`: judging again on each save.

use crate::complain;
use crate::judge::Options;
use crate::saves::{Saves, Stamps, TICK};
use anyhow::Result;
use project::{Project, Solution};
use std::thread;
use std::time::SystemTime;

/// A folder of test data may hold thousands of files, so it is looked at only every so many ticks.
const TICKS_A_LOOK_AT_DATA: u32 = 25;

/// Returns only on an error.
pub fn watch(options: &Options) -> Result<bool> {
    let mut saves = Saves::watch(Project::find()?);
    for name in &options.names {
        saves.project().solution(name)?;
    }
    let test_data = || options.folder.as_deref().map(Stamps::of_all_in);
    loop {
        let (started, data) = (SystemTime::now(), test_data());
        if let Err(error) = options.run() {
            complain(&error);
        }
        let mut is_stale = false;
        for id in judged(options, saves.project()) {
            is_stale |= saves.follow_sources(&id, started);
        }
        if is_stale {
            continue;
        }
        eprintln!("waiting for a save (Ctrl-C to stop)");
        for tick in 0.. {
            thread::sleep(TICK);
            if has_save(options, &mut saves)
                || tick % TICKS_A_LOOK_AT_DATA == 0 && test_data() != data
            {
                break;
            }
        }
    }
}

fn has_save(options: &Options, saves: &mut Saves) -> bool {
    let Some(changes) = saves.changes() else { return false };
    judged(options, saves.project()).iter().any(|id| changes.affected.contains(id))
}

/// The ids of the problems that `options` choose, as far as they exist.
fn judged(options: &Options, project: &Project) -> Vec<String> {
    let id = |solution: Solution| solution.id.to_owned();
    if options.names.is_empty() {
        return project.active().map(id).collect();
    }
    options.names.iter().flat_map(|name| project.solution(name)).map(id).collect()
}
