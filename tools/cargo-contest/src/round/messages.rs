//! What the round and its worker tell each other, as JSON.

use super::state::State;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// A round that is started with a [`Task`] in this variable is a worker.
pub const TASK_VARIABLE: &str = "CARGO_ROUND_WORKER";

#[derive(Deserialize, Serialize)]
pub struct Task {
    pub id: String,
    pub kind: Kind,
    /// Whether there is a key that shows what is left out.
    pub is_brief: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub enum Kind {
    Judge,
    JudgeAndPaste,
    /// The paste only has to compile.
    PasteAnyway,
    Stress,
}

/// One line on a worker's stdout. Whatever else it prints goes to the round's log.
#[derive(Deserialize, Serialize)]
pub enum Message {
    /// Files that the work has read.
    Sources(Vec<PathBuf>),
    /// Lines for the log that are a result.
    Result(String),
    /// Lines for the log that are no result, such as the compiler's errors.
    Remark(String),
    /// Lines for the key `v`.
    Details(String),
    Pasted(Box<Paste>),
    /// The last message. A stress test gives the problem no new state.
    Done(Option<Conclusion>),
    /// The last message of a worker that cannot do its job, with the reason.
    Failed(String),
}

#[derive(Deserialize, Serialize)]
pub struct Conclusion {
    pub state: State,
    /// What follows the problem's name in the line about it.
    pub words: String,
}

impl Conclusion {
    pub fn new(state: State, words: &str) -> Conclusion {
        Conclusion { state, words: words.to_owned() }
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Paste {
    pub made: paste::Paste,
    /// The problem's name, with the extension of the paste's language.
    pub file_name: String,
    /// The language that it was checked for: `rust2021`, `rust2024` or `c`.
    pub language: String,
    pub site: String,
    pub url: Option<String>,
}
