//! The server that Competitive Companion posts to.

use super::Extras;
use super::companion::{Imported, Task};
use crate::http::{self, Request, Response};
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

/// One of the ports that the extension tries unasked.
pub const DEFAULT_PORT: u16 = 10043;

/// A problem whose sender waits for an answer. One thread imports them all, so that the problems
/// of a contest cannot race for a name.
pub struct Arrival {
    pub task: Task,
    answer: Sender<Response>,
}

impl Arrival {
    /// Imports the problem, and tells the sender how it went.
    pub fn import(&self, extras: &Extras) -> Option<Imported> {
        let imported = self.task.import(extras);
        let response = match &imported {
            Ok(Imported { summary, .. }) => Response::new("200 OK", summary),
            Err(error) => Response::new("500 Internal Server Error", format!("{error:#}")),
        };
        let _ = self.answer.send(response);
        imported.ok()
    }
}

/// `cargo scaffold --listen`. Returns only on an error.
pub fn listen(port: u16, extras: &Extras) -> Result<()> {
    let (sender, arrivals) = mpsc::channel();
    serve(port, sender, |arrival| arrival)?;
    loop {
        if let Some(Imported { summary, .. }) = arrivals.recv()?.import(extras) {
            // The problem is on disk whether or not anyone still reads stdout.
            let _ = writeln!(io::stdout(), "{summary}");
        }
    }
}

/// Starts serving in the background. Port 0 takes any free one.
pub fn serve<E: Send + 'static>(
    port: u16,
    events: Sender<E>,
    event: fn(Arrival) -> E,
) -> Result<()> {
    let address = http::serve(port, move |request| {
        let response = match request.and_then(parse) {
            Ok(task) => {
                let (answer, answers) = mpsc::channel();
                events.send(event(Arrival { task, answer })).ok()?;
                answers.recv().ok()?
            }
            Err(refusal) => refusal,
        };
        if !response.status.starts_with("200") {
            eprintln!("refused a request: {}", judge::one_line(&response.message));
        }
        Some(response)
    });
    let address = address
        .with_context(|| format!("cannot listen on port {port}; pick another with --port"))?;
    eprintln!("listening on {address} for Competitive Companion (Ctrl-C to stop)");
    Ok(())
}

fn parse(request: Request) -> Result<Task, Response> {
    if request.method != "POST" {
        return Err(Response::new("405 Method Not Allowed", "only POST is served"));
    }
    serde_json::from_slice(&request.body)
        .map_err(|it| Response::bad_request(format!("bad JSON: {it}")))
}
