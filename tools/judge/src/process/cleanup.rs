//! Processes and folders that go when their owner is dropped, or on Ctrl-C.

use super::platform;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io};
use tempfile::TempDir;

struct Leftovers {
    groups: Vec<u32>,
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
            leftovers.groups.iter().copied().for_each(platform::kill_group);
            for folder in &leftovers.folders {
                let _ = fs::remove_dir_all(folder);
            }
            process::exit(130);
        });
    });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A program and all that it started. A terminal's Ctrl-C does not reach them by itself.
pub struct Group {
    pub id: u32,
}

pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
    let mut leftovers = leftovers();
    let child = command.spawn()?;
    let id = child.id();
    leftovers.groups.push(id);
    Ok((child, Group { id }))
}

impl Drop for Group {
    fn drop(&mut self) {
        // Only Unix can still find the children of a program that has ended.
        if cfg!(unix) {
            platform::kill_group(self.id);
        }
        leftovers().groups.retain(|&id| id != self.id);
    }
}

/// A temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let mut leftovers = leftovers();
        let folder = tempfile::tempdir()?;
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
