//! The work on one save, which runs in a process of its own so that the next save can end it.
//!
//! A worker is the round's own program, started ahead of time. It reads the project, takes one
//! [`Task`] on stdin, and answers with [`Message`]s on stdout. Each is one line of JSON. Whatever
//! else it prints goes to the round's log.

mod paster;
mod save;

pub use paster::Paste;

use super::Arguments;
use super::board::State;
use crate::stress;
use anyhow::Result;
use paster::Paster;
use save::Save;
use serde::{Deserialize, Serialize};
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

/// A round that is started with this variable is a worker. The value is `:` and then the id of the
/// problem that is likely to come. The `:` keeps the value from being empty when there is no id.
pub const VARIABLE: &str = "CARGO_ROUND_WORKER";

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

/// This is `None` unless the process is a worker.
pub fn likely_problem() -> Option<String> {
    Some(env::var(VARIABLE).ok()?.strip_prefix(':')?.to_owned())
}

pub fn work(arguments: &Arguments, likely_problem: &str) -> Result<()> {
    // The round removes the colours if they are not wanted.
    anstream::ColorChoice::AlwaysAnsi.write_global();
    // The paster's thread may outlive this function, and it needs the project.
    let project = match paste::project(&[]) {
        Ok(project) => &*Box::leak(Box::new(project)),
        Err(fault) => return send(Message::Failed(format!("{fault:#}"))),
    };
    let site = arguments.judge.as_deref();
    let paster = Paster::start(site.map(str::to_owned))?;
    if arguments.wants_pastes()
        && let Some(solution) = project.by_id(likely_problem).ok().or_else(|| project.saved_last())
        && let Ok(problem) = solution.problem()
    {
        paster.order(solution, &problem, None);
    }
    // After the last message this waits to be stopped, which also ends a paste that nobody wants.
    for line in io::stdin().lines() {
        let task: Task = serde_json::from_str(&line?)?;
        let run = || -> Result<Option<Conclusion>> {
            let solution = project.by_id(&task.id)?;
            let save = Save { solution, paster: &paster, site, is_brief: task.is_brief };
            match task.kind {
                Kind::Judge => save.judge(false).map(Some),
                Kind::JudgeAndPaste => save.judge(true).map(Some),
                Kind::PasteAnyway => save.paste_anyway().map(Some),
                Kind::Stress => stress::Arguments::in_round().stress(solution).map(|_| None),
            }
        };
        send(run().map_or_else(|fault| Message::Failed(format!("{fault:#}")), Message::Done))?;
    }
    Ok(())
}

fn send(message: Message) -> Result<()> {
    // One write keeps the line whole beside what other threads print on stderr.
    Ok(io::stdout().write_all((serde_json::to_string(&message)? + "\n").as_bytes())?)
}
