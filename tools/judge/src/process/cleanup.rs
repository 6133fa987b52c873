//! Processes and folders that go when their owner is dropped, or on Ctrl-C.

use super::Group;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io};
use tempfile::TempDir;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Lets the next Ctrl-C end only the programs that run, so that the caller can still report.
pub fn defer_interrupt() {
    IS_DEFERRED.store(true, Ordering::SeqCst);
}

/// Whether that Ctrl-C has come. The outcome of a run that it may have ended means nothing.
pub fn is_interrupted() -> bool {
    // The handler holds the lock from before it kills until it has set the flag.
    let _handler_is_done = leftovers();
    IS_INTERRUPTED.load(Ordering::SeqCst)
}

struct Leftovers {
    groups: Vec<Arc<Group>>,
    folders: Vec<PathBuf>,
}

fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> =
        Mutex::new(Leftovers { groups: Vec::new(), folders: Vec::new() });
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // This fails only if the process has a handler of its own, which then has the say.
        let _ = ctrlc::set_handler(|| {
            // The lock is held to the end, so that nothing new starts.
            let leftovers = leftovers();
            for group in &leftovers.groups {
                group.kill();
            }
            if IS_DEFERRED.swap(false, Ordering::SeqCst) {
                IS_INTERRUPTED.store(true, Ordering::SeqCst);
                return;
            }
            for folder in &leftovers.folders {
                let _ = fs::remove_dir_all(folder);
            }
            process::exit(130);
        });
    });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A group that Ctrl-C kills too. A terminal's Ctrl-C does not reach a group by itself.
pub struct WatchedGroup(pub Arc<Group>);

impl WatchedGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, WatchedGroup)> {
        let mut leftovers = leftovers();
        let (child, group) = Group::spawn(command)?;
        let group = Arc::new(group);
        leftovers.groups.push(Arc::clone(&group));
        Ok((child, WatchedGroup(group)))
    }
}

impl Drop for WatchedGroup {
    fn drop(&mut self) {
        self.0.kill();
        leftovers().groups.retain(|group| !Arc::ptr_eq(group, &self.0));
    }
}

/// A temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        Scratch::inside(&std::env::temp_dir())
    }

    pub fn inside(parent: &Path) -> io::Result<Scratch> {
        let mut leftovers = leftovers();
        let folder = tempfile::tempdir_in(parent)?;
        leftovers.folders.push(folder.path().to_owned());
        Ok(Scratch(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        leftovers().folders.retain(|folder| folder != self.0.path());
    }
}
