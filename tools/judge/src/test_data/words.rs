//! What the words in a file's path say of it: `test_out/01.txt` is an answer of the case `test/01`.

use std::ffi::OsStr;
use std::path::Path;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 9] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "sol", "ok"];
/// Polygon's extension for an answer. Anywhere else, this is the name of a problem or of a case.
const POLYGON_ANSWER: &str = "a";
/// Extensions that say nothing of a file's role.
const PLAIN_EXTENSIONS: [&str; 2] = ["txt", "dat"];
pub const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

/// How much of a path is searched for the words. Each scope includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scope {
    Extension,
    Folders,
    WholePath,
}

/// A path, taken apart.
#[derive(Default)]
pub struct Reading {
    /// The path without the words that were counted, and with `/` between its parts.
    pub rest: String,
    pub input_words: usize,
    pub answer_words: usize,
}

impl Reading {
    pub fn of(file: &Path, scope: Scope) -> Reading {
        let mut reading = Reading::default();
        let mut parts = Vec::new();
        for folder in file.parent().unwrap_or(file).iter().map(OsStr::to_string_lossy) {
            let is_searched = scope >= Scope::Folders;
            parts.push(if is_searched { reading.take_words(&folder) } else { folder.into() });
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let mut stem = without_plain_extension(&name);
        if let Some((start, extension)) = stem.rsplit_once('.') {
            let is_polygons = extension.eq_ignore_ascii_case(POLYGON_ANSWER);
            if reading.count(if is_polygons { ANSWER_WORDS[0] } else { extension }) {
                stem = without_plain_extension(start);
            }
        }
        parts.push(if scope == Scope::WholePath { reading.take_words(stem) } else { stem.into() });
        parts.retain(|part| !part.is_empty());
        Reading { rest: parts.join("/"), ..reading }
    }

    /// Counts `word` if it names a role, and says whether it does.
    fn count(&mut self, word: &str) -> bool {
        let (is_input, is_answer) = (is_among(word, &INPUT_WORDS), is_among(word, &ANSWER_WORDS));
        self.input_words += usize::from(is_input);
        self.answer_words += usize::from(is_answer);
        is_input || is_answer
    }

    /// `text` without the words that name a role, and without the separators that they leave over.
    fn take_words(&mut self, text: &str) -> String {
        let characters: Vec<char> = text.chars().collect();
        let (mut rest, mut follows_role) = (String::new(), false);
        for run in characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
            let run = String::from_iter(run);
            let is_role = self.count(&run);
            if follows_role && (rest.is_empty() || rest.ends_with(SEPARATORS)) {
                rest += run.trim_start_matches(SEPARATORS);
            } else if !is_role {
                rest += &run;
            }
            follows_role = is_role;
        }
        if follows_role { rest.trim_end_matches(SEPARATORS).to_owned() } else { rest }
    }
}

/// Whether the extension lets `file` be an input or an answer. That of `input.tex` does not.
pub fn may_be_data(file: &Path) -> bool {
    let Some(extension) = file.extension().map(OsStr::to_string_lossy) else { return true };
    let lists: [&[&str]; 4] = [&INPUT_WORDS, &ANSWER_WORDS, &[POLYGON_ANSWER], &PLAIN_EXTENSIONS];
    extension.starts_with(|first: char| first.is_ascii_digit())
        || lists.iter().any(|list| is_among(extension.trim_end_matches(char::is_numeric), list))
}

fn without_plain_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if is_among(extension, &PLAIN_EXTENSIONS) => stem,
        _ => name,
    }
}

pub fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}
