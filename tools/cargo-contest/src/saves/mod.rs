//! Noticing which problems were saved, by looking at their files again and again.
//!
//! The system's own events would miss saves on network folders, under WSL's `/mnt/c`, and in a
//! folder that was removed and restored. A file's time and length change everywhere.

mod layout;
mod stamps;

pub(crate) use stamps::Stamps;

use anyhow::Result;
use judge::Settings;
use layout::Layout;
use project::{Project, Solution};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};
use std::{mem, thread};

/// How often to ask for [`Saves::changes`]. It is also the time that an editor gets to finish a save.
pub const TICK: Duration = Duration::from_millis(20);
/// The pause after a look is this many times as long as the look, to spare a slow disk.
const PAUSE_FACTOR: u32 = 20;
/// The longest pause. Archived problems, which may be hundreds, always get it until they are used.
const LONG_PAUSE: Duration = Duration::from_secs(1);

pub struct Saves {
    project: Project,
    layout: Layout,
    /// The keys are the problems' ids.
    problems: BTreeMap<String, Files>,
    next_look: Instant,
    next_look_at_archive: Instant,
}

#[derive(Default)]
struct Files {
    /// The problem's own files and folders: its source, samples, test, checker and interactor.
    parts: Vec<PathBuf>,
    part_stamps: Stamps,
    /// All else that it is built from. This is empty until [`Saves::follow_sources`] is called.
    shared: Vec<PathBuf>,
    shared_stamps: Stamps,
    /// The files of [`Saves::add_sources`].
    added: BTreeSet<PathBuf>,
    is_archived: bool,
}

#[derive(Default)]
pub struct Changes {
    /// The problems whose own files have changed.
    pub saved: BTreeSet<String>,
    /// The problems that are built from any file that has changed, and those that are gone.
    pub affected: BTreeSet<String>,
    /// Whether a Rust file that belongs to no problem has changed, such as one of the lib.
    pub has_shared_code: bool,
    /// Whether cargo was asked about the workspace again.
    pub has_new_layout: bool,
    /// Why cargo could not read the workspace. The problems are then those that it knew last.
    pub fault: Option<anyhow::Error>,
}

impl Saves {
    pub fn watch(project: Project) -> Saves {
        let mut saves = Saves {
            layout: Layout::of(&project),
            project,
            problems: BTreeMap::new(),
            next_look: Instant::now(),
            next_look_at_archive: Instant::now(),
        };
        saves.list_problems(&mut Changes::default());
        for files in saves.problems.values_mut() {
            files.part_stamps = Stamps::of(&files.parts);
        }
        saves
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn has(&self, id: &str) -> bool {
        self.problems.contains_key(id)
    }

    /// What has changed since the last call. It does not look if the last look was too recent.
    pub fn changes(&mut self) -> Option<Changes> {
        if Instant::now() < self.next_look { None } else { self.changes_now() }
    }

    pub fn changes_now(&mut self) -> Option<Changes> {
        let started = Instant::now();
        let with_archive = started >= self.next_look_at_archive;
        let has_changed = self.layout.has_changed()
            || self.problems.values().any(|files| {
                (with_archive || !files.is_archived || !files.shared.is_empty()) && files.differ()
            });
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
        let has_new_settings = self.problems.values().any(|files| {
            let stamps = Stamps::of(&files.parts);
            let changed = stamps.changed_since(&files.part_stamps);
            changed.iter().any(|file| file.ends_with(Settings::FILE))
        });
        if has_new_settings || self.layout.has_changed() {
            changes.has_new_layout = true;
            // Git removes files before it writes them, so a fault may be over already.
            if let Err(fault) = self.read_project()
                && !self.layout.has_changed()
            {
                changes.fault = Some(fault);
            }
            self.list_problems(&mut changes);
        }

        let mut own_files: BTreeSet<PathBuf> = BTreeSet::new();
        let mut shared_files: BTreeSet<PathBuf> = BTreeSet::new();
        for (id, files) in &mut self.problems {
            let parts = mem::replace(&mut files.part_stamps, Stamps::of(&files.parts));
            for file in files.part_stamps.changed_since(&parts) {
                own_files.insert(file.clone());
                changes.saved.insert(id.clone());
                changes.affected.insert(id.clone());
            }
            let shared = mem::replace(&mut files.shared_stamps, Stamps::of(&files.shared));
            for file in files.shared_stamps.changed_since(&shared) {
                shared_files.insert(file.clone());
                changes.affected.insert(id.clone());
            }
        }
        let is_code = |file: &PathBuf| file.extension().unwrap_or_default() == "rs";
        changes.has_shared_code = shared_files.difference(&own_files).any(is_code);
        changes
    }

    fn read_project(&mut self) -> Result<()> {
        // The layout is taken first, so that a change while cargo reads is seen by the next look.
        self.layout = Layout::of(&self.project);
        self.project = Project::find()?;
        self.layout.follow(&self.project);
        Ok(())
    }

    fn list_problems(&mut self, changes: &mut Changes) {
        let mut earlier = mem::take(&mut self.problems);
        for solution in self.project.solutions() {
            let known = earlier.remove(solution.id);
            let has_moved = known.as_ref().is_some_and(|it| it.is_archived != solution.is_archived);
            let mut files = known.unwrap_or_default();
            files.parts = parts(solution);
            files.is_archived = solution.is_archived;
            // Archiving a problem or restoring it is no save.
            if has_moved {
                files.part_stamps = Stamps::of(&files.parts);
            }
            self.problems.insert(solution.id.to_owned(), files);
        }
        changes.affected.extend(earlier.into_keys());
    }

    /// Names files of the problem that a build may not list, for the next [`Saves::follow_sources`].
    pub fn add_sources(&mut self, id: &str, sources: &[PathBuf]) {
        if let Some(files) = self.problems.get_mut(id) {
            files.added.extend(sources.iter().cloned());
        }
    }

    /// From now on, watches all that the problem's last build read. Returns whether a file that
    /// was not watched so far has been written since `build_start`, so that the build may be stale.
    pub fn follow_sources(&mut self, id: &str, build_start: SystemTime) -> bool {
        let (Ok(solution), Some(files)) = (self.project.solution(id), self.problems.get_mut(id))
        else {
            return false;
        };
        let root = self.project.root();
        let mut shared = BTreeSet::from([
            root.join("Cargo.toml"),
            root.join("judges.toml"),
            root.join(".cargo").join("config.toml"),
        ]);
        shared.extend(files.added.iter().cloned());
        for target in &solution.package.targets {
            let is_own = target.name == solution.name || solution.helpers.contains(&target.name);
            if is_own && target.is_bin() {
                shared.extend(self.project.last_built_from(target));
            }
        }
        // Files that were watched keep their stamps, so that the next look sees their changes.
        let unwatched: Vec<PathBuf> =
            shared.iter().filter(|file| !files.shared.contains(file)).cloned().collect();
        let unwatched = Stamps::of(&unwatched);
        let is_stale = unwatched.has_addition_after(&files.part_stamps, build_start);
        files.shared = shared.into_iter().collect();
        files.shared_stamps.extend(unwatched);
        files.shared_stamps.keep_only(&files.shared);
        is_stale
    }

    /// A number that changes with the contents of any file of the problem that is watched.
    pub fn digest(&self, id: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        if let Some(files) = self.problems.get(id) {
            files.part_stamps.hash_contents(&mut hasher);
            files.shared_stamps.hash_contents(&mut hasher);
        }
        hasher.finish()
    }
}

impl Files {
    fn differ(&self) -> bool {
        Stamps::of(&self.parts) != self.part_stamps
            || Stamps::of(&self.shared) != self.shared_stamps
    }
}

fn parts(solution: Solution) -> Vec<PathBuf> {
    // The last two are left out of `parts` while they do not exist.
    let parts = solution.parts().into_iter().chain([solution.samples(), solution.source().into()]);
    parts.collect::<BTreeSet<PathBuf>>().into_iter().collect()
}
