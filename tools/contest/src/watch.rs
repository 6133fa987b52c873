//! `cargo judge --watch`: judging again on each save.

use crate::complain;
use crate::judge::Options;
use crate::saves::{SETTLE, Saves};
use anyhow::Result;
use std::sync::mpsc;
use workspace::Workspace;

/// Returns only on an error.
pub fn watch(options: &Options) -> Result<bool> {
    let workspace = Workspace::find()?;
    for name in &options.names {
        workspace.solution(name)?;
    }
    let (sender, events) = mpsc::channel();
    // The receiver is gone only when the program is ending.
    let on_save = move || sender.send(()).unwrap_or(());
    let mut saves = Saves::watch(&workspace, options.folder.as_deref(), on_save)?;
    loop {
        if let Err(error) = options.run() {
            complain(&error);
        }
        eprintln!("waiting for a save (Ctrl-C to stop)");
        events.recv()?;
        while events.recv_timeout(SETTLE).is_ok() {}
        saves.include_new_folders()?;
    }
}
