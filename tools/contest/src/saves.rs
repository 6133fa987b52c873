//! Noticing that a file of the workspace was saved.

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::time::Duration;
use workspace::{ARCHIVE, Workspace};

/// One save is several events.
pub const SETTLE: Duration = Duration::from_millis(50);

/// Reports saves until it is dropped.
pub struct Saves {
    watcher: RecommendedWatcher,
    /// Folders that did not exist when they were last looked for.
    missing: Vec<PathBuf>,
}

impl Saves {
    /// Watches the sources, the samples, the archive and `extra`.
    pub fn watch(
        workspace: &Workspace,
        extra: Option<&Path>,
        on_save: impl Fn() + Send + 'static,
    ) -> Result<Saves> {
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_save(&event)) {
                on_save();
            }
        })
        .context("cannot watch for saves")?;
        // Editors save by renaming, which ends a watch on the file itself, so watch its folder.
        watcher.watch(workspace.root(), RecursiveMode::NonRecursive)?;
        let folders = ["src", "samples", ARCHIVE].map(|folder| workspace.root().join(folder));
        let missing = folders.into_iter().chain(extra.map(Path::to_owned)).collect();
        let mut saves = Saves { watcher, missing };
        saves.include_new_folders()?;
        Ok(saves)
    }

    pub fn include_new_folders(&mut self) -> Result<()> {
        for folder in self.missing.extract_if(.., |folder| folder.is_dir()) {
            let watched = self.watcher.watch(&folder, RecursiveMode::Recursive);
            watched.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(())
    }
}

/// Reads are events too. A new folder counts, because its first files can come before its watch.
fn is_save(Event { kind, paths, .. }: &Event) -> bool {
    let is_new = matches!(kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)));
    !kind.is_access() && paths.iter().any(|path| is_watched_file(path) || is_new && path.is_dir())
}

/// Leaves out editors' swap and lock files, and a checker's caches.
pub fn is_watched_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_kind = |kind: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind));
    !is_hidden && ["rs", "in", "out", "ans", "toml"].iter().any(is_kind)
}
