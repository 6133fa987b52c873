//! The work on one save, which runs in a process of its own so that the next save can end it.

mod pasting;
mod save;

use super::messages::{Conclusion, Kind, Message, Task};
use super::state::State;
use crate::stress;
use anyhow::Result;
use paste::Check;
use project::Project;
use save::Save;
use std::io::{self, Write};

/// `site` is that of `--judge`.
pub fn work(task: Task, site: Option<String>) -> Result<()> {
    // The round removes the colours if they are not wanted.
    anstream::ColorChoice::AlwaysAnsi.write_global();
    let ending = carry_out(&task, site);
    send(ending.map_or_else(|fault| Message::Failed(format!("{fault:#}")), Message::Done))?;
    // This waits to be stopped, which also ends a paste that nobody wants.
    io::read_to_string(io::stdin())?;
    Ok(())
}

fn carry_out(task: &Task, site: Option<String>) -> Result<Option<Conclusion>> {
    let order = pasting::Order { id: task.id.clone(), site };
    if task.kind == Kind::PasteAnyway {
        send(Message::Pasted(Box::new(order.make(Check::Compilation)?)))?;
        return Ok(Some(Conclusion::new(
            State::Forced,
            " is pasted, but did not pass its samples",
        )));
    }
    // The paste is made meanwhile, so that no time is lost if the samples pass.
    let pasting = (task.kind == Kind::JudgeAndPaste).then(|| order.clone().start()).transpose()?;
    let project = Project::find(&[])?;
    let solution = project.by_id(&task.id)?;
    if task.kind == Kind::Stress {
        return stress::Arguments::in_round(order.site).stress(solution).map(|_| None);
    }
    Save::new(solution, order.site.as_deref(), task.is_brief)?.take_through(pasting).map(Some)
}

fn send(message: Message) -> Result<()> {
    // One write keeps the line whole beside what other threads print on stderr.
    Ok(io::stdout().write_all((serde_json::to_string(&message)? + "\n").as_bytes())?)
}
