//! The one rule that pairs inputs with answers.
//!
//! Files belong to one case if their paths are the same apart from words such as `in` and `out`. Of
//! those files, the one with more words such as `out` is the answer.

use super::words::{Reading, Scope};
use std::collections::BTreeMap;
use std::path::Path;

/// What makes files the same case.
#[derive(Clone, Copy)]
struct Likeness {
    scope: Scope,
    ignores_letter_case: bool,
}

/// Where one likeness brings too many files together, as `zoom.in` with `zoom_in.in`, the next is
/// tried on them.
const LIKENESSES: [Likeness; 4] = [
    Likeness { scope: Scope::WholePath, ignores_letter_case: true },
    Likeness { scope: Scope::Folders, ignores_letter_case: true },
    Likeness { scope: Scope::Extension, ignores_letter_case: true },
    Likeness { scope: Scope::Extension, ignores_letter_case: false },
];

pub enum Found<'a> {
    Pair {
        input: &'a Path,
        answer: &'a Path,
    },
    LoneInput(&'a Path),
    LoneAnswer(&'a Path),
    /// Files of one case, with more than one input or more than one answer among them.
    Ambiguous(Vec<&'a Path>),
}

pub fn pair<'a>(files: &[&'a Path]) -> Vec<Found<'a>> {
    pair_by(files, &LIKENESSES)
}

/// The name of a case: what its files have in common, and of that as much as possible.
pub fn name_of(input: &Path, answer: Option<&Path>) -> String {
    for scope in [Scope::Extension, Scope::Folders, Scope::WholePath] {
        let reading = Reading::of(input, scope);
        let is_enough = match answer {
            Some(answer) => {
                Reading::of(answer, scope).rest.to_lowercase() == reading.rest.to_lowercase()
            }
            None => reading.input_words > 0,
        };
        if is_enough && !reading.rest.is_empty() {
            return reading.rest;
        }
    }
    Reading::of(input, Scope::Extension).rest
}

fn pair_by<'a>(files: &[&'a Path], likenesses: &[Likeness]) -> Vec<Found<'a>> {
    let Some((likeness, stricter)) = likenesses.split_first() else {
        return vec![Found::Ambiguous(files.to_vec())];
    };
    let mut groups: BTreeMap<String, Vec<&Path>> = BTreeMap::new();
    for file in files {
        let rest = Reading::of(file, likeness.scope).rest;
        let key = if likeness.ignores_letter_case { rest.to_lowercase() } else { rest };
        groups.entry(key).or_default().push(file);
    }
    let mut found = Vec::new();
    for group in groups.into_values() {
        if let Some(settled) = settle(&group) {
            found.extend(settled);
            continue;
        }
        let parts = pair_by(&group, stricter);
        let is_case = |part: &Found| matches!(part, Found::Pair { .. } | Found::LoneInput(_));
        if parts.iter().all(is_case) {
            found.extend(parts);
        } else {
            found.push(Found::Ambiguous(group));
        }
    }
    found
}

/// What the files of one case are, or `None` if that is ambiguous.
fn settle<'a>(group: &[&'a Path]) -> Option<Vec<Found<'a>>> {
    let fewest = group.iter().map(|file| answer_words(file)).min()?;
    let (mut inputs, answers): (Vec<&Path>, Vec<&Path>) =
        group.iter().partition(|file| answer_words(file) == fewest);
    if answers.is_empty() {
        return Some(inputs.into_iter().filter_map(alone).collect());
    }
    // Polygon's `01` is an input, but `01.txt` beside `01.in` is none.
    if inputs.iter().any(|file| has_input_word(file)) {
        inputs.retain(|file| has_input_word(file));
    }
    let answer = match answers[..] {
        [answer] => answer,
        // Where a Kattis package has both, the `.out` is only for show.
        [ans, out] if *ans == out.with_extension("ans") && *out == ans.with_extension("out") => ans,
        _ => return None,
    };
    let [input] = inputs[..] else { return None };
    Some(vec![Found::Pair { input, answer }])
}

/// `time_out.in` has none that count, but `out/01.in` has, since some sites keep the input's name.
fn answer_words(file: &Path) -> usize {
    let outer = Reading::of(file, Scope::Folders);
    if outer.answer_words == 0 && Reading::of(file, Scope::Extension).input_words > 0 {
        return 0;
    }
    Reading::of(file, Scope::WholePath).answer_words
}

fn has_input_word(file: &Path) -> bool {
    Reading::of(file, Scope::WholePath).input_words > 0
}

fn alone(file: &Path) -> Option<Found<'_>> {
    for scope in [Scope::Folders, Scope::WholePath] {
        let reading = Reading::of(file, scope);
        if reading.answer_words > 0 {
            return Some(Found::LoneAnswer(file));
        } else if reading.input_words > 0 {
            return Some(Found::LoneInput(file));
        }
    }
    // Polygon's `01` has no `01.a` until the package's script has run.
    let is_test = file.parent()?.iter().next_back().is_none_or(|folder| folder == "tests");
    let is_number = file.file_name()?.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    if is_test && is_number { Some(Found::LoneInput(file)) } else { None }
}
