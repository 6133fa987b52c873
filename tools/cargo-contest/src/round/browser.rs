//! The server that the cph-submit browser extension asks, every three seconds, for a paste.
//!
//! The extension fills in the site's form and submits it with no question, under the browser's own
//! login.

use super::events::Event;
use super::messages::Paste;
use crate::http::{self, Response};
use anyhow::{Context, Result, bail};
use serde_json::json;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, SystemTime};

pub const PORT: u16 = 27121;
const PATIENCE: Duration = Duration::from_secs(10);
const NOTHING: &str = r#"{"empty":true}"#;

pub struct Offer {
    pub id: String,
    pub reply: String,
    /// This clock also runs while the computer sleeps.
    made_at: SystemTime,
}

impl Offer {
    pub fn of(id: &str, paste: &Paste) -> Result<Offer> {
        // The extension takes Codeforces' numbers for every site.
        let language = match paste.language.as_str() {
            "rust2021" => 75,
            "rust2024" => 98,
            "c" => 43,
            other => bail!("the extension does not know the language {other}"),
        };
        let reply = json!({
            "empty": false,
            "url": paste.url,
            "problemName": id,
            "sourceCode": paste.made.text,
            "languageId": language,
        });
        Ok(Offer { id: id.to_owned(), reply: reply.to_string(), made_at: SystemTime::now() })
    }

    pub fn has_expired(&self) -> bool {
        self.made_at.elapsed().map_or(true, |age| age > PATIENCE)
    }
}

pub fn serve(port: u16, events: Sender<Event>) -> Result<()> {
    let served = http::serve(port, move |request| {
        let request = match request {
            Ok(request) => request,
            Err(refusal) => return Some(refusal),
        };
        if request.method != "GET" || request.path != "/getSubmit" || !request.is_from_cph_submit {
            return Some(Response::new("404 Not Found", "only the cph-submit extension is served"));
        }
        let (answer, answers) = mpsc::channel();
        events.send(Event::Polled(answer)).ok()?;
        Some(Response::new("200 OK", answers.recv().unwrap_or(NOTHING.to_owned())))
    });
    let address = served.with_context(|| {
        format!("--browser cannot listen on port {port}; the cph editor plug-in is the likely holder, so turn it off")
    })?;
    eprintln!("serving {address} for the cph-submit extension");
    Ok(())
}
