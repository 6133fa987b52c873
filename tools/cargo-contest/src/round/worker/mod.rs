//! The work on one save, which runs in processes of its own so that the next save can end it.
//!
//! A worker is the round's own program, started ahead of time. It reads the workspace, takes
//! [`Task`]s on stdin, and answers with [`Message`]s on stdout. Each is one line of JSON.

mod judging;
mod pasting;

pub use judging::{Judgement, Request as JudgeRequest};
pub use pasting::{Paste, Request as PasteRequest};

use anyhow::Result;
use project::{Project, Site, Sites};
use serde::{Deserialize, Serialize};
use std::env;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Judge,
    Paste,
}

#[derive(Deserialize, Serialize)]
pub enum Task {
    Judge(judging::Request),
    Paste(pasting::Request),
    /// Asks to do ahead of time what the next paste is likely to need. There is no answer.
    PrepareToPaste {
        id: Option<String>,
        site: Option<String>,
    },
}

#[derive(Deserialize, Serialize)]
pub enum Message {
    /// A build has ended, so the files that it read are known.
    Built,
    /// Lines for the log that are a result.
    Result(String),
    /// Lines for the log that are no result, such as the compiler's errors.
    Remark(String),
    /// Lines for the key `v`.
    Details(String),
    /// The last message of a judging worker.
    Judged(Judgement),
    /// The last message of a pasting worker that succeeds.
    Pasted(Paste),
    /// The last message of a worker that fails, with the reason.
    Failed(String),
}

impl Role {
    /// A round that is started with this environment variable is a worker.
    pub(super) const VARIABLE: &str = "CARGO_ROUND_WORKER";

    pub(super) fn name(self) -> &'static str {
        match self {
            Role::Judge => "judge",
            Role::Paste => "paste",
        }
    }

    /// The role of this process, if it is a worker.
    pub fn own() -> Option<Role> {
        let name = env::var_os(Role::VARIABLE)?;
        [Role::Judge, Role::Paste].into_iter().find(|role| name == role.name())
    }

    /// Takes tasks up to the first that has an answer. The round may end before it sends one.
    pub fn work(self) -> Result<()> {
        let read_project = || match self {
            Role::Judge => Project::find(),
            Role::Paste => paste::project(),
        };
        let mut known = read_project();
        for line in io::stdin().lines() {
            let task = serde_json::from_str(&line?)?;
            // What went wrong before the task came, such as a download, may work now.
            known = known.or_else(|_| read_project());
            let answer = match (task, &known) {
                (Task::PrepareToPaste { id, site }, Ok(project)) => {
                    // A fault here comes again in the paste, unless the next save mends it.
                    let _ = pasting::prepare(project, id.as_deref(), site.as_deref());
                    continue;
                }
                (Task::PrepareToPaste { .. }, Err(_)) => continue,
                (Task::Judge(request), Ok(project)) => request.run(project).map(Message::Judged),
                (Task::Paste(request), Ok(project)) => request.run(project).map(Message::Pasted),
                (_, Err(fault)) => Ok(failed(fault)),
            };
            return send(answer.unwrap_or_else(|fault| failed(&fault)));
        }
        Ok(())
    }
}

fn failed(fault: &anyhow::Error) -> Message {
    Message::Failed(format!("{fault:#}"))
}

fn send(message: Message) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&message)?)?)
}

/// The site that `problem` is pasted for. `chosen` is that of `--judge`.
fn site(project: &Project, problem: &judge::Problem, chosen: Option<&str>) -> Result<Site> {
    let name = chosen.or(problem.settings.judge.as_deref()).unwrap_or(Sites::GENERIC);
    Ok(Sites::load(project.root())?.get(name)?.clone())
}
