//! Finding cases: a problem's samples, and test data as judges publish it.

use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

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

    /// The input as a solution gets it.
    pub fn read_input(&self) -> Result<Vec<u8>> {
        crate::saved::read(&self.input)
    }
}

/// The cases in a folder and all folders under it.
pub struct TestData {
    pub cases: Vec<Case>,
    /// The files that are part of no case, from the folder.
    pub skipped: Vec<PathBuf>,
}

impl TestData {
    pub fn find(folder: &Path) -> Result<TestData> {
        let mut files = entries(folder, usize::MAX, false)?;
        // Where a Kattis package has both, the `.out` is only for show.
        files.sort_by_key(|file| role_of(file.extension()) != Some(Role::Answer("ans")));
        let mut cases = pair(folder, &files);
        // Kattis keeps what its validators must refuse in `invalid_input` and the like.
        let is_invalid =
            |case: &Case| case.name.rsplit('/').skip(1).any(|part| part.starts_with("invalid_"));
        cases.retain(|case| case.input.exists() && !is_invalid(case));
        let used: BTreeSet<&PathBuf> =
            cases.iter().flat_map(|case| [&case.input, &case.expected]).collect();
        files.retain(|file| !used.contains(&folder.join(file)));
        Ok(TestData { cases, skipped: files })
    }
}

/// The cases in `folder` itself. A missing folder has none.
pub fn find_cases(folder: &Path) -> Result<Vec<Case>> {
    let mut files = entries(folder, 1, false)?;
    files.sort_by_key(|file| role_of(file.extension()) != Some(Role::Answer("out")));
    Ok(pair(folder, &files))
}

/// The names of the folders in `samples`.
pub fn find_problems(samples: &Path) -> Result<Vec<String>> {
    Ok(entries(samples, 1, true)?.iter().map(|name| name.to_string_lossy().into()).collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer(&'static str),
}

/// What an extension or a folder's name says of a file.
fn role_of(word: Option<&OsStr>) -> Option<Role> {
    match word?.to_str()?.to_lowercase().as_str() {
        "in" => Some(Role::Input),
        "out" => Some(Role::Answer("out")),
        "ans" => Some(Role::Answer("ans")),
        _ => None,
    }
}

/// The case that a file belongs to: `a/1.in` and `a/in/1.txt` are both the input of `a/1`.
fn classify(file: &Path) -> Option<(String, Role)> {
    let mut folder = file.parent()?;
    let (by_folder, by_extension) = (role_of(folder.file_name()), role_of(file.extension()));
    if by_folder.is_some() {
        folder = folder.parent()?;
    }
    let is_plain = file.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("txt"));
    let role = by_extension.or(by_folder.filter(|_| is_plain))?;
    let parts: Vec<_> = folder.iter().chain(file.file_stem()).map(OsStr::to_string_lossy).collect();
    Some((parts.join("/"), role))
}

/// The cases among `files`, with `2` before `10`. Of two files for one place, the first is taken.
fn pair(folder: &Path, files: &[PathBuf]) -> Vec<Case> {
    let (mut inputs, mut answers) = (BTreeMap::new(), BTreeMap::new());
    for file in files {
        let Some((name, role)) = classify(file) else { continue };
        let side = if role == Role::Input { &mut inputs } else { &mut answers };
        side.entry(name).or_insert(folder.join(file));
    }
    let mut cases = Vec::new();
    let mut unanswered = BTreeMap::new();
    for (name, input) in inputs {
        let mut case = Case { input, ..Case::new(folder, &name) };
        match answers.remove(&name) {
            Some(answer) => case.expected = answer,
            None => drop(unanswered.insert(name.to_lowercase(), cases.len())),
        }
        cases.push(case);
    }
    for (name, expected) in answers {
        match unanswered.remove(&name.to_lowercase()) {
            Some(index) => cases[index].expected = expected,
            None => cases.push(Case { expected, ..Case::new(folder, &name) }),
        }
    }
    cases.sort_by_cached_key(|Case { name, .. }| {
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        (stem.to_owned(), name.len(), name.clone())
    });
    cases
}

/// The files or the folders down to `depth`, from `folder` and in order, without the hidden ones
/// that editors and file managers leave.
fn entries(folder: &Path, depth: usize, wants_folders: bool) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut paths = Vec::new();
    for entry in walk.follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = match entry {
            // A link that leads nowhere, such as an editor's lock, or in a circle.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            entry => entry.with_context(|| format!("cannot list {}", folder.display()))?,
        };
        if entry.file_type().is_dir() == wants_folders {
            paths.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// Each case as `name: input answer`, then the skipped files.
    fn found(files: &str) -> (Vec<String>, String) {
        let folder = tempfile::tempdir().unwrap();
        for file in files.split(' ').map(|file| folder.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let show = |file: &PathBuf| {
            let file = folder.path().join(file);
            let name = file.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
            if file.exists() { name } else { "-".to_owned() }
        };
        let case =
            |case: &Case| format!("{}: {} {}", case.name, show(&case.input), show(&case.expected));
        let TestData { cases, skipped } = TestData::find(folder.path()).unwrap();
        (cases.iter().map(case).collect(), skipped.iter().map(show).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_kattis_package() {
        let (cases, skipped) = found(
            "sample/1.in sample/1.ans sample/1.out secret/a/1.in secret/a/1.ans secret/a/1.desc \
             invalid_input/1.in .git/1.in a.out",
        );
        assert_eq!(
            cases,
            ["sample/1: sample/1.in sample/1.ans", "secret/a/1: secret/a/1.in secret/a/1.ans"]
        );
        assert_eq!(skipped, "a.out invalid_input/1.in sample/1.out secret/a/1.desc");
    }

    #[test]
    fn inputs_beside_outputs_in_any_letter_case() {
        let (cases, skipped) =
            found("In/x10.in OUT/x10.out In/x2.txt OUT/x2.txt In/gen.py A.IN a.Ans b.in");
        assert_eq!(
            cases,
            [
                "A: A.IN a.Ans",
                "b: b.in -",
                "x2: In/x2.txt OUT/x2.txt",
                "x10: In/x10.in OUT/x10.out"
            ]
        );
        assert_eq!(skipped, "In/gen.py");
    }
}
