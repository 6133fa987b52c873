//! A thread that makes pastes, as `cargo paste` would.
//!
//! What a paste prepares ahead of time belongs to one thread, so all pastes are made on it.

use anyhow::{Context, Result};
use judge::Problem;
use paste::Check;
use project::{Language, Sites, Solution};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Paste {
    pub text: String,
    /// The problem's name, with the extension of the paste's language.
    pub file_name: String,
    /// The language that it was checked for: `rust2021`, `rust2024` or `c`.
    pub language: String,
    pub site: String,
    pub url: Option<String>,
    pub warnings: Vec<String>,
    /// Its size, language and site, such as "9000 bytes of Rust for codeforces".
    pub summary: String,
    /// How far it was checked, in words.
    pub checked: String,
    /// The user's source files that went into it. Under a site's `cfg`, no build here reads some.
    pub files: Vec<PathBuf>,
}

pub struct Paster {
    orders: Sender<Order>,
    pastes: Receiver<Result<Paste>>,
}

struct Order {
    solution: Solution<'static>,
    problem: Problem,
    check: Option<Check>,
}

impl Paster {
    /// `site` is that of `--judge`.
    pub fn start(site: Option<String>) -> Result<Paster> {
        let ((orders, taken), (made, pastes)) = (mpsc::channel::<Order>(), mpsc::channel());
        thread::Builder::new().stack_size(crate::STACK_BYTES).spawn(move || {
            for order in taken {
                let paste = order.carry_out(site.as_deref());
                // A fault in a preparation comes again in the paste, unless the next save mends it.
                if order.check.is_some() && made.send(paste).is_err() {
                    return;
                }
            }
        })?;
        Ok(Paster { orders, pastes })
    }

    /// Without a `check`, this only loads the problem's published crates ahead of time.
    pub fn order(&self, solution: Solution<'static>, problem: &Problem, check: Option<Check>) {
        // If the thread has ended, `collect` says so.
        let _ = self.orders.send(Order { solution, problem: problem.clone(), check });
    }

    /// Waits for the paste that was ordered.
    pub fn collect(&self) -> Result<Paste> {
        self.pastes.recv().context("the paste stopped without an answer")?
    }
}

impl Order {
    fn carry_out(&self, site: Option<&str>) -> Result<Paste> {
        let Order { solution, problem, check } = self;
        let sites = Sites::load(solution.project.root())?;
        let site = sites.for_problem(problem, site)?;
        let language = site.language;
        let request = crate::paste::usual_request(*solution, problem, site, language);
        let Some(check) = *check else {
            paste::prepare(&request);
            return Ok(Paste::default());
        };
        let paste = paste::paste(&paste::Request { check, ..request })?;
        let (extension, checked_language) = match language {
            Language::Rust => ("rs", format!("rust{}", paste.edition)),
            Language::C => ("c", "c".to_owned()),
        };
        Ok(Paste {
            summary: format!("{} bytes of {language:?} for {}", paste.text.len(), site.name),
            text: paste.text,
            file_name: format!("{}.{extension}", solution.name),
            language: checked_language,
            site: site.name.clone(),
            url: problem.settings.url.clone(),
            warnings: paste.warnings,
            checked: paste.checked,
            files: paste.files,
        })
    }
}
