//! Finding the cases in test data as sites publish it.

mod pairing;
mod words;

use crate::samples::{Case, NO_ANSWER, entries, sort_by_name};
use crate::{Problem, one_line};
use anyhow::{Result, bail, ensure};
use pairing::Found;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const SOURCE_EXTENSIONS: [&str; 8] = ["c", "cc", "cpp", "h", "java", "py", "rs", "sh"];
const PACKED_EXTENSIONS: [&str; 8] = ["zip", "7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];

/// The cases in a folder and all folders under it.
pub struct TestData {
    pub cases: Vec<Case>,
    /// The files that are part of no case, from the folder.
    pub skipped: Vec<PathBuf>,
    /// Why some inputs are not compared with their answers, if that is so.
    pub fault: Option<String>,
}

impl TestData {
    /// Refuses a path that is no folder, and says what to do with a zip file.
    pub fn check_folder(folder: &Path) -> Result<()> {
        if folder.is_file() && is_packed(folder) {
            bail!("{} is packed; unpack it, and give --dir the folder", shown(folder));
        }
        ensure!(folder.is_dir(), "{} is not a folder", shown(folder));
        Ok(())
    }

    /// Refuses answers that only hold a place, since a program that prints nothing would match them.
    pub fn check_answers(problem: &Problem) -> Result<()> {
        let is_empty = |case: &Case| case.expected.metadata().is_ok_and(|file| file.len() == 0);
        ensure!(
            !problem.settings.helpers().is_empty() || !problem.other_cases.iter().all(is_empty),
            "every answer is an empty file, so the problem needs an `interactor` or a `checker`"
        );
        Ok(())
    }

    pub fn find(folder: &Path) -> Result<TestData> {
        Ok(TestData::among(folder, entries(folder, usize::MAX, false)?))
    }

    /// The pairs beside `source` that have its name and at most a number, as `a.in1` and `a.ans1`.
    pub fn beside(source: &Path) -> Result<Vec<Case>> {
        let stem_of = |file: &Path| file.file_stem().unwrap_or_default().display().to_string();
        let rest = |file: &Path, stem: &str| {
            let rest = file.to_str()?.strip_prefix(stem)?;
            rest.starts_with(words::SEPARATORS).then(|| rest.to_owned())
        };
        let (folder, own) = (source.with_file_name(""), stem_of(source));
        let listed = folder.read_dir()?.flatten().map(|entry| PathBuf::from(entry.file_name()));
        let mut files: Vec<PathBuf> = listed.filter(|file| rest(file, &own).is_some()).collect();
        // `a_2.in` belongs to `a_2.rs` or `a_2.cpp`, if there is one.
        let sources = files.iter().filter(|file| has_extension(file, &SOURCE_EXTENSIONS));
        let rivals: Vec<String> =
            sources.map(|file| stem_of(file)).filter(|it| *it != own).collect();
        files.retain(|file| {
            folder.join(file).is_file() && rivals.iter().all(|it| rest(file, it).is_none())
        });
        files.sort();
        let mut cases = TestData::among(&folder, files).cases;
        cases.retain(|case| {
            // `a.out` is also what a C compiler calls its program.
            case.name.strip_prefix(&own).is_some_and(|rest| !rest.contains(char::is_alphabetic))
                && crate::read_lines(&case.expected).is_ok_and(|answer| !answer.contains(&0))
        });
        Ok(cases)
    }

    fn among(folder: &Path, mut files: Vec<PathBuf>) -> TestData {
        let mut data: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
        data.retain(|file| words::may_be_data(file) && !is_for_validators(file));
        let mut found = pairing::pair(&data);
        drop_parts_of_programs(&mut found, &files);

        let mut cases = Vec::new();
        let mut used = BTreeSet::new();
        for each in &found {
            let (input, answer) = match *each {
                Found::Pair { input, answer } => (input, Some(answer)),
                Found::LoneInput(input) => (input, None),
                Found::LoneAnswer(_) | Found::Ambiguous(_) => continue,
            };
            let name = pairing::name_of(input, answer);
            let expected = answer.unwrap_or(Path::new(NO_ANSWER));
            cases.push(Case { name, input: folder.join(input), expected: folder.join(expected) });
            used.extend([input.to_owned(), expected.to_owned()]);
        }
        sort_by_name(&mut cases);
        let fault = fault_in(folder, &found, &files);
        files.retain(|file| !used.contains(file));
        TestData { cases, skipped: files, fault }
    }
}

fn fault_in(folder: &Path, found: &[Found], files: &[PathBuf]) -> Option<String> {
    let (mut has_pair, mut lone_input, mut lone_answer) = (false, None, None);
    for each in found {
        match each {
            Found::Pair { .. } => has_pair = true,
            Found::LoneInput(file) => lone_input = lone_input.or(Some(*file)),
            Found::LoneAnswer(file) => lone_answer = lone_answer.or(Some(*file)),
            Found::Ambiguous(group) => {
                let names: Vec<String> = group.iter().map(|file| shown(file)).collect();
                return Some(format!(
                    "{} are files of one case, which needs one input and one answer; \
                     move the others away",
                    names.join(", ")
                ));
            }
        }
    }
    let Some(input) = lone_input else {
        if has_pair {
            return None;
        }
        return Some(match files.iter().find(|file| is_packed(file)) {
            Some(file) => format!("{} is packed; unpack it first", shown(&folder.join(file))),
            None => format!(
                "{} has no cases; a case is two files such as 1.in and 1.out, or 01 and 01.a",
                shown(folder)
            ),
        });
    };
    if lone_answer.is_none() && !has_pair {
        // The answers may have an extension that the rule does not know.
        let is_namesake =
            |file: &&Path| *file != input && file.with_extension("") == input.with_extension("");
        lone_answer = files.iter().map(PathBuf::as_path).find(is_namesake);
    }
    Some(format!(
        "{} has no answer, and {} has no input; \
         the paths of a pair may differ only in words such as `in` and `out`",
        shown(input),
        shown(lone_answer?)
    ))
}

/// A problem's repository keeps files such as `gen/example.in` and the compiled `sol/correct` beside
/// its programs' sources. In such a folder, a file with no partner is no case.
fn drop_parts_of_programs(found: &mut Vec<Found>, files: &[PathBuf]) {
    let is_source = |file: &&PathBuf| has_extension(file, &SOURCE_EXTENSIONS);
    let mut folders: BTreeSet<_> = files.iter().filter(is_source).map(|it| it.parent()).collect();
    // The top folder is the one that the user named as data.
    folders.remove(&Some(Path::new("")));
    for each in found.iter() {
        if let Found::Pair { input, answer } = each {
            folders.remove(&input.parent());
            folders.remove(&answer.parent());
        }
    }
    found.retain(|each| match each {
        Found::LoneInput(file) | Found::LoneAnswer(file) => !folders.contains(&file.parent()),
        _ => true,
    });
}

/// A Kattis package has `invalid_input` and the like for what its validators must refuse, and
/// `input_validators` and `output_validator` for those programs.
fn is_for_validators(file: &Path) -> bool {
    let mut folders = file.parent().unwrap_or(file).iter().map(OsStr::to_string_lossy);
    folders.any(|folder| folder.starts_with("invalid_") || folder.contains("put_validator"))
}

fn is_packed(file: &Path) -> bool {
    has_extension(file, &PACKED_EXTENSIONS)
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    words::is_among(&file.extension().unwrap_or_default().to_string_lossy(), extensions)
}

fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}
