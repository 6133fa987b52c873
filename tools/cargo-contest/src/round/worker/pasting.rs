//! Making a paste as `cargo paste` would, on a thread beside the judging.

use crate::round::messages::Paste;
use anyhow::{Result, anyhow};
use judge::{Language, Sites};
use paste::{Check, Rejected, Request};
use project::Profile;
use std::thread::{self, JoinHandle};

#[derive(Clone)]
pub struct Order {
    pub id: String,
    /// The site of `--judge`.
    pub site: Option<String>,
}

pub struct Pasting {
    order: Order,
    thread: JoinHandle<Result<Paste>>,
}

impl Order {
    pub fn start(self) -> Result<Pasting> {
        let (order, thread) = (self.clone(), thread::Builder::new().stack_size(crate::STACK_BYTES));
        Ok(Pasting { order, thread: thread.spawn(move || self.make(Check::Samples))? })
    }

    pub fn make(&self, check: Check) -> Result<Paste> {
        let project = paste::project(&[])?;
        let (solution, sites) = (project.by_id(&self.id)?, Sites::load(project.root())?);
        let mut problem = solution.problem_on(self.site.as_deref())?;
        if check == Check::Samples {
            solution.build_helpers(&mut problem, Profile::Release)?;
        }
        let site = sites.for_problem(&problem, self.site.as_deref())?;
        let made = paste::paste(&Request {
            check,
            ..Request::new(solution, &problem, site, site.language)
        })?;
        let (extension, language) = match site.language {
            Language::Rust => ("rs", format!("rust{}", made.edition)),
            Language::C => ("c", "c".to_owned()),
        };
        let (file_name, url) = (format!("{}.{extension}", solution.name), problem.settings.url);
        Ok(Paste { made, file_name, language, site: site.name.clone(), url })
    }
}

impl Pasting {
    pub fn finish(self) -> Result<Paste> {
        match self.thread.join().map_err(|_| anyhow!("the paste stopped without an answer"))? {
            // It may have lost a time limit to the build that ran beside it.
            Err(fault) if fault.downcast_ref().is_some_and(Rejected::is_for_time) => {
                self.order.make(Check::Samples)
            }
            paste => paste,
        }
    }
}
