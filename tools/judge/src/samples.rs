//! Finding a problem's samples.

use anyhow::{Context, Result, anyhow};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// No file is named so, and judging then finds no answer.
pub const NO_ANSWER: &str = ".no answer";

/// An input and its expected output. Either file may be missing, which judging reports.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: PathBuf,
}

impl Case {
    pub fn new(folder: &Path, name: &str) -> Case {
        let file = |extension: &str| folder.join(format!("{name}.{extension}"));
        Case { name: name.to_owned(), input: file("in"), expected: file("out") }
    }

    pub fn forget_answer(&mut self) {
        self.expected = self.input.with_file_name(NO_ANSWER);
    }

    /// The input as a solution gets it.
    pub fn read_input(&self) -> Result<Vec<u8>> {
        crate::saved::read(&self.input)
    }
}

/// The cases in `folder` itself. A missing folder has none.
pub fn find_cases(folder: &Path) -> Result<Vec<Case>> {
    let files = entries(folder, 1, false)?;
    let (mut inputs, mut answers) = (BTreeMap::new(), BTreeMap::new());
    // Of two files for one place, the first is taken.
    for wanted in ["in", "out", "ans"] {
        let side = if wanted == "in" { &mut inputs } else { &mut answers };
        for file in &files {
            if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted)) {
                let name = file.file_stem().unwrap_or_default().to_string_lossy();
                side.entry(name.into_owned()).or_insert(folder.join(file));
            }
        }
    }
    let mut cases = Vec::new();
    // An answer that is left over may be that of an input in another letter case.
    let mut unanswered = BTreeMap::new();
    for (name, input) in inputs {
        let mut case = Case { input, ..Case::new(folder, &name) };
        if let Some(answer) = answers.remove(&name) {
            case.expected = answer;
        } else {
            unanswered.insert(name.to_lowercase(), cases.len());
        }
        cases.push(case);
    }
    for (name, expected) in answers {
        match unanswered.remove(&name.to_lowercase()) {
            Some(index) => cases[index].expected = expected,
            None => cases.push(Case { expected, ..Case::new(folder, &name) }),
        }
    }
    sort_by_name(&mut cases);
    Ok(cases)
}

/// The names of the folders in `samples`.
pub fn find_problems(samples: &Path) -> Result<Vec<String>> {
    Ok(entries(samples, 1, true)?.iter().map(|name| name.to_string_lossy().into()).collect())
}

/// Puts `2` before `10`, wherever in the names the numbers stand.
pub fn sort_by_name(cases: &mut [Case]) {
    const WIDEST_NUMBER: usize = 20;
    cases.sort_by_cached_key(|case| {
        let mut padded = Vec::new();
        let is_same_kind = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
        for run in case.name.as_bytes().chunk_by(is_same_kind) {
            if run[0].is_ascii_digit() {
                padded.resize(padded.len() + WIDEST_NUMBER.saturating_sub(run.len()), b'0');
            }
            padded.extend(run);
        }
        padded
    });
}

/// The files or the folders down to `depth`, from `folder` and in order, without the hidden ones
/// that editors and file managers leave.
pub fn entries(folder: &Path, depth: usize, wants_folders: bool) -> Result<Vec<PathBuf>> {
    let broken = |link: &Path| anyhow!("{} is a link that leads nowhere", link.display());
    if !folder.exists() {
        return if folder.is_symlink() { Err(broken(folder)) } else { Ok(Vec::new()) };
    }
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
    let mut paths = Vec::new();
    for entry in walk.follow_links(true).into_iter().filter_entry(|it| !is_hidden(it.path())) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() == wants_folders => entry.into_path(),
            Ok(_) => continue,
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|path| path.is_symlink()) {
                // An editor's lock is a hidden link that leads nowhere.
                Some(link) if is_hidden(link) => continue,
                // The fault is told when this one problem is judged.
                Some(link) if wants_folders => link.to_owned(),
                Some(link) => return Err(broken(link)),
                None => return Err(error).context(format!("cannot list {}", folder.display())),
            },
        };
        paths.push(path.strip_prefix(folder)?.to_owned());
    }
    Ok(paths)
}
