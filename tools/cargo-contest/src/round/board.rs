//! The state of each problem, and the lines that show it.

use super::messages::Paste;
use super::screen::{fill, time_of_day};
use super::state::State;
use crate::report::coloured;
use anstyle::AnsiColor;
use std::path::Path;

/// The end of a name, such as the `a` of `cf_954_a`, stands for it if it is at most this long.
const LONGEST_LETTER: usize = 2;

pub struct Entry {
    pub id: String,
    pub state: State,
    /// Whether the files differ from those that `state` and `paste` are about.
    pub is_stale: bool,
    pub paste: Option<Paste>,
}

impl Entry {
    pub fn shown_state(&self) -> State {
        if self.is_stale { State::Edited } else { self.state }
    }
}

/// The paste that was handed over last.
struct Delivery {
    id: String,
    /// Where it went, for the line of a log.
    place: String,
    /// What was done, for the screen.
    sentence: String,
    /// Whether a different save of the problem has been judged since.
    is_superseded: bool,
}

/// The problems of this round, in the order that they came.
#[derive(Default)]
pub struct Board {
    entries: Vec<Entry>,
    delivery: Option<Delivery>,
}

impl Board {
    pub fn get(&mut self, id: &str) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.id == id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.id.as_str())
    }

    pub fn retain(&mut self, exists: impl Fn(&str) -> bool) {
        self.entries.retain(|entry| exists(&entry.id));
        if let Some(delivery) = &mut self.delivery {
            delivery.is_superseded |= !exists(&delivery.id);
        }
    }

    /// Whether the problem has been judged as it is now.
    pub fn has_result(&mut self, id: &str) -> bool {
        self.get(id).is_some_and(|entry| entry.shown_state() < State::Edited)
    }

    /// Forgets what was known of the problem, or adds it. `is_different` says that its files have changed.
    pub fn reset(&mut self, id: &str, state: State, is_different: bool) {
        let entry = Entry { id: id.to_owned(), state, is_stale: false, paste: None };
        let Some(known) = self.get(id) else { return self.entries.push(entry) };
        *known = entry;
        if let Some(delivery) = &mut self.delivery
            && delivery.id == id
        {
            delivery.is_superseded |= is_different;
        }
    }

    pub fn note_delivery(&mut self, id: &str, file: Option<&Path>, is_copied: bool) {
        let time = time_of_day();
        let (place, sentence) = match file.map(Path::display) {
            None => (format!("copied at {time}"), format!("copied {id} at {time}")),
            Some(file) if is_copied => (
                format!("in {file}, and copied at {time}"),
                format!("copied {id} and wrote it to {file} at {time}"),
            ),
            Some(file) => (format!("in {file}"), format!("wrote {id} to {file} at {time}")),
        };
        self.delivery = Some(Delivery { id: id.to_owned(), place, sentence, is_superseded: false });
    }

    fn is_old(&self, delivery: &Delivery) -> bool {
        let is_stale = |entry: &Entry| entry.id == delivery.id && entry.is_stale;
        delivery.is_superseded || self.entries.iter().any(is_stale)
    }

    /// The one line for a log or a script, with every name in full.
    pub fn in_one_line(&self) -> String {
        let entry = |entry: &Entry| format!("{} {}", entry.id, entry.shown_state().name());
        let entries: Vec<String> = self.entries.iter().map(entry).collect();
        let mut line = format!("[{}]", entries.join(" | "));
        if let Some(delivery) = &self.delivery {
            let age = if self.is_old(delivery) { "an earlier save of " } else { "" };
            line += &format!(" {}: {age}{}", delivery.place, delivery.id);
        }
        line + "\n"
    }

    /// The problems by state, and the last delivery, in lines of at most `width` columns.
    pub fn in_short(&self, width: usize) -> String {
        let mut entries: Vec<&Entry> = self.entries.iter().collect();
        entries.sort_by_key(|entry| entry.shown_state());
        let mut groups = Vec::new();
        for group in entries.chunk_by(|a, b| a.shown_state().name() == b.shown_state().name()) {
            let state = group[0].shown_state();
            let label = coloured(format!("{}:", state.name()), state.colour());
            let names = group.iter().map(|entry| self.short_name(&entry.id));
            groups.push(fill([label.as_str()].into_iter().chain(names), " ", width));
        }
        let mut text = fill(groups.iter().map(String::as_str), "  ", width);
        if let Some(delivery) = &self.delivery {
            let mut line = delivery.sentence.clone();
            if self.is_old(delivery) {
                line = format!("{} {line}", coloured("stale:", AnsiColor::Red));
            }
            text += &format!("\n{}", fill(line.split(' '), " ", width));
        }
        text
    }

    /// The problem's letter, unless another problem has the same.
    fn short_name<'a>(&self, id: &'a str) -> &'a str {
        fn ending(id: &str) -> &str {
            id.rsplit(['_', '-', ':']).next().unwrap_or(id)
        }
        let letter = ending(id);
        let owners = self.entries.iter().filter(|entry| ending(&entry.id) == letter);
        let is_letter = (1..=LONGEST_LETTER).contains(&letter.len());
        if is_letter && owners.count() == 1 { letter } else { id }
    }
}

#[cfg(test)]
mod tests {
    use super::State::*;
    use super::*;
    use anstream::adapter::strip_str;

    fn board(entries: &[(&str, State)]) -> Board {
        let mut board = Board::default();
        entries.iter().for_each(|&(id, state)| board.reset(id, state, false));
        board
    }

    fn short(board: &Board, width: usize) -> String {
        strip_str(&board.in_short(width)).to_string()
    }

    #[test]
    fn a_dozen_problems_fit_in_80_columns() {
        let states =
            [Passed, Passed, Overflow, Failed, Forced, Edited, New, New, New, New, Passed, New];
        let ids: Vec<_> = ('a'..='l').map(|letter| format!("cf_104976_{letter}")).collect();
        let entries: Vec<_> = ids.iter().map(String::as_str).zip(states).collect();
        assert_eq!(
            short(&board(&entries), 79),
            "failed: d  forced: e  overflow: c  passed: a b k  edited: f  new: g h i j l"
        );
    }

    #[test]
    fn names_that_a_letter_cannot_tell_apart_stay_whole() {
        let names = ["abc300_a", "cf_1_a", "cf_1_b2", "two_sum", "hello_world"];
        let mut board = board(&names.map(|name| (name, New)));
        board.reset("cf_1_c", Failed, false);
        assert_eq!(short(&board, 30), "failed: c\nnew: abc300_a cf_1_a b2\ntwo_sum hello_world");
    }
}
