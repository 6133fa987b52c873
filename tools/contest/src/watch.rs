//! Judging again on each save.

use crate::judge::Options;
use anyhow::Result;
use notify::{Event, RecursiveMode, Watcher};
use std::sync::mpsc;
use std::time::Duration;
use workspace::Workspace;

/// One save is several events.
const SETTLE: Duration = Duration::from_millis(100);

/// Returns only on an error.
pub fn watch(options: &Options) -> Result<bool> {
    let workspace = Workspace::find()?;
    for name in &options.names {
        workspace.binary(name)?;
    }
    let (sender, saves) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| is_save(&event)) {
            // The receiver is gone only when the program is ending.
            let _ = sender.send(());
        }
    })?;
    let folders = ["src", "samples"].map(|folder| workspace.root().join(folder));
    for folder in folders.iter().chain(&options.folder).filter(|folder| folder.is_dir()) {
        watcher.watch(folder, RecursiveMode::Recursive)?;
    }
    // Editors save by renaming, which ends a watch on the file itself, so watch its folder.
    watcher.watch(workspace.root(), RecursiveMode::NonRecursive)?;
    loop {
        if let Err(error) = options.run() {
            eprintln!("error: {error:#}");
        }
        eprintln!("waiting for a save (Ctrl-C to stop)");
        saves.recv()?;
        while saves.recv_timeout(SETTLE).is_ok() {}
    }
}

/// Reads are events too, and so are editors' swap files and a checker's caches.
fn is_save(event: &Event) -> bool {
    let matters = |extension: &std::ffi::OsStr| {
        ["rs", "in", "out", "toml"].iter().any(|known| extension == *known)
    };
    !event.kind.is_access() && event.paths.iter().any(|path| path.extension().is_some_and(matters))
}
