//! Noticing which problems were saved, by looking at their files again and again.
//!
//! The system's own events would miss saves on network folders, under WSL's `/mnt/c`, and in a
//! folder that was removed and restored. Only a change of contents is a save.

mod formatting;
mod layout;
mod snapshot;

use anyhow::Result;
use formatting::is_only_formatted;
use judge::Settings;
use layout::Layout;
use project::{Project, Solution};
use snapshot::{Snapshot, Stamp};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};
use std::{mem, thread};

/// How often to ask for [`Saves::changes`]. It is also the time that an editor gets to finish a save.
pub const TICK: Duration = Duration::from_millis(20);
/// The pause after a look is this many times as long as the look, to spare a slow disk.
const PAUSE_FACTOR: u32 = 20;
/// The longest pause. Archived problems, which may be hundreds, always get it until they are used.
const LONG_PAUSE: Duration = Duration::from_secs(1);
/// When more problems than this change at once, it does not matter which were only formatted.
const FEW_PROBLEMS: usize = 3;

pub struct Saves {
    project: Project,
    /// The names that the project was opened for.
    names: Vec<String>,
    layout: Layout,
    /// The keys are the problems' ids.
    problems: BTreeMap<String, Files>,
    /// The files that have gone. One that comes with such a stamp was moved, and not saved.
    departed: BTreeSet<Stamp>,
    next_look: Instant,
    next_look_at_archive: Instant,
}

#[derive(Default)]
struct Files {
    /// The problem's own files and folders: its source, samples, test, checker and interactor.
    own: Vec<PathBuf>,
    /// All else that its verdict rests on, as far as [`Saves::watch_too`] was told.
    shared: BTreeSet<PathBuf>,
    /// All of them at the last look.
    seen: Snapshot,
    /// All of them at [`Saves::mark`].
    marked: Snapshot,
    /// The file of its generator, which no verdict and no paste rests on.
    test: Option<PathBuf>,
    is_archived: bool,
}

#[derive(Default)]
pub struct Changes {
    /// The problems into whose own files the user has written.
    pub saved: BTreeSet<String>,
    /// The problems of which any file has changed, and those that are gone.
    pub affected: BTreeSet<String>,
    /// Why cargo could not read the project. The problems are then those that it knew last.
    pub fault: Option<anyhow::Error>,
}

impl Saves {
    pub fn watch(project: Project, names: Vec<String>) -> Saves {
        let mut saves = Saves {
            layout: Layout::of(&project),
            project,
            names,
            problems: BTreeMap::new(),
            departed: BTreeSet::new(),
            next_look: Instant::now(),
            next_look_at_archive: Instant::now(),
        };
        saves.list_problems(&mut Changes::default());
        for files in saves.problems.values_mut() {
            files.seen = files.now();
        }
        saves
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What has changed since the last call. It does not look if the last look was too recent.
    pub fn changes(&mut self) -> Option<Changes> {
        if Instant::now() < self.next_look { None } else { self.changes_now() }
    }

    pub fn changes_now(&mut self) -> Option<Changes> {
        let started = Instant::now();
        let with_archive = started >= self.next_look_at_archive;
        let mut has_changed = self.layout.has_changed();
        for files in self.problems.values_mut() {
            if with_archive || !files.is_archived || !files.shared.is_empty() {
                let now = files.now();
                if now == files.seen {
                    // The stamps may be new, and keeping them spares the next look a read.
                    files.seen = now;
                } else {
                    has_changed = true;
                }
            }
        }
        let pause = started.elapsed() * PAUSE_FACTOR;
        if with_archive {
            self.next_look_at_archive = Instant::now() + pause.max(LONG_PAUSE);
        } else {
            self.next_look = started + pause.min(LONG_PAUSE);
        }
        if !has_changed {
            return None;
        }
        // Some editors remove or empty the file before they write it.
        thread::sleep(TICK);
        Some(self.take_changes())
    }

    fn take_changes(&mut self) -> Changes {
        let mut changes = Changes::default();
        // The settings name a problem's checker, which is then no problem of its own.
        let is_settings_file =
            |file: &&PathBuf| file.ends_with(Settings::FILE) || file.ends_with("Cargo.toml");
        let has_new_settings =
            |it: &Files| it.now().changed_since(&it.seen).iter().any(is_settings_file);
        if self.problems.values().any(has_new_settings) || self.layout.has_changed() {
            // Git removes files before it writes them, so a fault may be over already.
            if let Err(fault) = self.read_project()
                && !self.layout.has_changed()
            {
                changes.fault = Some(fault);
            }
            self.list_problems(&mut changes);
        }

        let mut before = BTreeMap::new();
        for (id, files) in &mut self.problems {
            let now = files.now();
            let earlier = mem::replace(&mut files.seen, now);
            if earlier != files.seen {
                let gone = earlier.0.iter().filter(|(file, _)| !files.seen.0.contains_key(*file));
                self.departed.extend(gone.map(|(_, version)| version.stamp));
                changes.affected.insert(id.clone());
                before.insert(id.clone(), earlier);
            }
        }
        before.retain(|id, earlier| self.is_saved(id, earlier, false));
        if before.len() <= FEW_PROBLEMS {
            before.retain(|id, earlier| self.is_saved(id, earlier, true));
        }
        changes.saved = before.into_keys().collect();
        changes
    }

    /// Whether one of the problem's own files has contents that the user wrote since `earlier`.
    fn is_saved(&self, id: &str, earlier: &Snapshot, asks_rustfmt: bool) -> bool {
        let (files, Ok(solution)) = (&self.problems[id], self.project.by_id(id)) else {
            return false;
        };
        let edition = solution.target.edition.as_str();
        let is_written = |file: &PathBuf| match (earlier.0.get(file), files.seen.0.get(file)) {
            (_, None) => false,
            (None, Some(new)) => !self.departed.contains(&new.stamp),
            (Some(old), Some(new)) => match (&old.contents, &new.contents) {
                (Some(old), Some(new)) if asks_rustfmt => {
                    !is_only_formatted(file, edition, old, new)
                }
                _ => true,
            },
        };
        let is_own = |file: &&PathBuf| files.own.iter().any(|place| file.starts_with(place));
        files.seen.changed_since(earlier).into_iter().filter(is_own).any(is_written)
    }

    fn read_project(&mut self) -> Result<()> {
        // The layout is taken first, so that a change while cargo reads is seen by the next look.
        self.layout = Layout::of(&self.project);
        self.project = Project::find(&self.names)?;
        self.layout.move_to(&self.project);
        Ok(())
    }

    fn list_problems(&mut self, changes: &mut Changes) {
        let mut earlier = mem::take(&mut self.problems);
        for solution in self.project.solutions() {
            let mut files = earlier.remove(solution.id).unwrap_or_default();
            (files.own, files.is_archived) = (own_places(solution), solution.is_archived);
            files.test = solution.test().map(|test| test.src_path.clone().into());
            self.problems.insert(solution.id.to_owned(), files);
        }
        for (id, files) in earlier {
            self.departed.extend(files.seen.0.values().map(|version| version.stamp));
            changes.affected.insert(id);
        }
    }

    /// From now on, watches `sources` for the problem too. Returns whether one that was not watched
    /// so far has been written since `read_at`, so that what was made of it may be stale.
    pub fn watch_too(&mut self, id: &str, sources: &[PathBuf], read_at: SystemTime) -> bool {
        let Some(files) = self.problems.get_mut(id) else { return false };
        let root = self.project.root();
        let settings = [root.join("judges.toml"), root.join(".cargo").join("config.toml")];
        let mut unwatched: Vec<&PathBuf> = sources.iter().chain(&settings).collect();
        unwatched.retain(|file| {
            !self.project.is_generated(file) && files.shared.insert((*file).clone())
        });
        let mut added = Snapshot::default().retake(unwatched).0;
        added.retain(|file, _| !files.seen.0.contains_key(file));
        let is_stale = added.values().any(|version| version.stamp.modified >= read_at);
        files.marked.0.extend(added.clone());
        files.seen.0.extend(added);
        is_stale
    }

    /// Remembers the problem's files as they were at the last look.
    pub fn mark(&mut self, id: &str) {
        if let Some(files) = self.problems.get_mut(id) {
            files.marked = files.seen.clone();
        }
    }

    pub fn differs_from_mark(&self, id: &str) -> bool {
        let Some(files) = self.problems.get(id) else { return true };
        files
            .seen
            .changed_since(&files.marked)
            .iter()
            .any(|&file| Some(file) != files.test.as_ref())
    }
}

impl Files {
    fn now(&self) -> Snapshot {
        self.seen.retake(self.own.iter().chain(&self.shared))
    }
}

fn own_places(solution: Solution) -> Vec<PathBuf> {
    let mut places = solution.parts();
    // `parts` lists only what exists. The samples and the source are watched even while missing.
    places.extend([solution.samples(), solution.source().into()]);
    if !solution.samples().exists() {
        places.extend(solution.other_sample_places());
    }
    places.sort();
    places.dedup();
    places
}
