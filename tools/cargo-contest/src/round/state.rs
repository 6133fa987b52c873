//! How far a problem has come.

use anstyle::AnsiColor;
use serde::{Deserialize, Serialize};

/// The order is that on the screen, where what needs attention comes first.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub enum State {
    CompileError,
    Failed,
    /// Its samples pass, but there is no paste of it.
    NoPaste,
    /// It was pasted with the key `c`, although its samples did not pass.
    Forced,
    /// Its samples pass, but the checked build overflows.
    Overflow,
    /// Its samples pass, but the checked build panics in another way, or does not compile.
    DebugError,
    /// It runs, but none of its cases has an answer.
    NotCompared,
    Passed,
    /// It has changed since it was judged or imported.
    Edited,
    New,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            State::CompileError | State::Failed => "failed",
            State::NoPaste => "no paste",
            State::Forced => "forced",
            State::Overflow => "overflow",
            State::DebugError => "debug error",
            State::NotCompared => "not compared",
            State::Passed => "passed",
            State::Edited => "edited",
            State::New => "new",
        }
    }

    pub fn colour(self) -> AnsiColor {
        match self {
            State::CompileError | State::Failed | State::NoPaste => AnsiColor::Red,
            State::Forced | State::Overflow | State::DebugError | State::NotCompared => {
                AnsiColor::Yellow
            }
            State::Passed => AnsiColor::Green,
            State::Edited | State::New => AnsiColor::Cyan,
        }
    }
}
