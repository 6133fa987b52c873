//! The line that shows each problem's state.

use crate::report::badge;
use std::fmt::{self, Display};

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    New,
    /// Saved, and not judged since.
    Edited,
    Failed,
    /// Its samples pass, but there is no paste of it.
    NoPaste,
    Passed,
}

/// The problems of this round, in the order that they came.
pub struct Board {
    states: Vec<(String, State)>,
    /// Whose paste was delivered last, and whether that problem has changed since.
    delivered: Option<(String, bool)>,
    /// Where pastes go.
    place: String,
}

impl Board {
    pub fn new(place: &str) -> Board {
        Board { states: Vec::new(), delivered: None, place: place.to_owned() }
    }

    pub fn set(&mut self, name: &str, state: State) {
        match self.states.iter_mut().find(|(known, _)| known == name) {
            Some(entry) => entry.1 = state,
            None => self.states.push((name.to_owned(), state)),
        }
        if let Some((_, is_old)) = self.delivered.as_mut().filter(|(holder, _)| holder == name) {
            *is_old = true;
        }
    }

    pub fn set_delivered(&mut self, name: &str) {
        self.set(name, State::Passed);
        self.delivered = Some((name.to_owned(), false));
    }
}

impl Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let entry = |(name, state): &(String, State)| match state {
            State::New => format!("{name} new"),
            State::Edited => format!("{name} edited"),
            State::Failed => format!("{name} {}", badge("failed", false)),
            State::NoPaste => format!("{name} {}", badge("no paste", false)),
            State::Passed => format!("{name} {}", badge("passed", true)),
        };
        write!(out, "[{}]", self.states.iter().map(entry).collect::<Vec<_>>().join(" | "))?;
        match &self.delivered {
            Some((name, false)) => write!(out, " in {}: {}", self.place, badge(name, true)),
            Some((name, true)) => write!(out, " in {}: an earlier save of {name}", self.place),
            None => Ok(()),
        }
    }
}
