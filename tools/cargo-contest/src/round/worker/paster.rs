//! A thread that makes pastes, as `cargo paste` would.
//!
//! What a paste prepares ahead of time belongs to one thread, so all pastes are made on it.

use anyhow::{Context, Result};
use judge::Problem;
use paste::Check;
use project::{Language, Project, Sites, Solution};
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
    project: &'static Project,
    orders: Sender<Order>,
    pastes: Receiver<Result<Paste>>,
}

struct Order {
    id: String,
    problem: Problem,
    /// Without a check, the order only asks to load the problem's published crates.
    check: Option<Check>,
}

impl Paster {
    /// `site` is that of `--judge`.
    pub fn start(project: &'static Project, site: Option<String>) -> Result<Paster> {
        let ((orders, taken), (made, pastes)) = (mpsc::channel::<Order>(), mpsc::channel());
        thread::Builder::new().stack_size(crate::STACK_BYTES).spawn(move || {
            for order in taken {
                let paste = order.carry_out(project, site.as_deref());
                // A fault in a preparation comes again in the paste, unless the next save mends it.
                if order.check.is_some() && made.send(paste).is_err() {
                    return;
                }
            }
        })?;
        Ok(Paster { project, orders, pastes })
    }

    /// Gets ready for the problem `id`, or else for the one that was saved last.
    pub fn prepare(&self, id: &str) {
        if let Some(solution) = self.project.by_id(id).ok().or_else(|| self.project.saved_last())
            && let Ok(problem) = solution.problem()
        {
            self.send(Order { id: solution.id.to_owned(), problem, check: None });
        }
    }

    pub fn order(&self, solution: Solution, problem: &Problem, check: Check) {
        self.send(Order {
            id: solution.id.to_owned(),
            problem: problem.clone(),
            check: Some(check),
        });
    }

    fn send(&self, order: Order) {
        // If the thread has ended, `collect` says so.
        let _ = self.orders.send(order);
    }

    /// Waits for the paste that was ordered.
    pub fn collect(&self) -> Result<Paste> {
        self.pastes.recv().context("the paste stopped without an answer")?
    }
}

impl Order {
    fn carry_out(&self, project: &Project, site: Option<&str>) -> Result<Paste> {
        let (solution, problem) = (project.by_id(&self.id)?, &self.problem);
        let sites = Sites::load(project.root())?;
        let site = sites.for_problem(problem, site)?;
        let language = site.language;
        let use_crates = problem.settings.use_crates == Some(true) && language == Language::Rust;
        let check = self.check.unwrap_or(Check::Samples);
        let request = paste::Request {
            project,
            solution,
            problem,
            site,
            language,
            use_crates,
            check,
            compiler: None,
        };
        if self.check.is_none() {
            paste::prepare(&request);
            return Ok(Paste::default());
        }
        let paste = paste::paste(&request)?;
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
