//! Makes one file that a judge can compile from a solution and the crates that it uses.
//!
//! Each step is a folder, and uses only `text` and the steps before it:
//!
//! 1. `load` finds the crates, and makes one text of each;
//! 2. `merge` makes them modules of one file;
//! 3. `shake` cuts what the solution cannot reach;
//! 4. `rust` or `c` writes the file;
//! 5. `check` compiles and runs it as the site would.
//!
//! `draft` takes the first three steps, and `finish` takes the rest. When the result is faulty,
//! `draft::search` tries again in another way. Every step may use `refusal` and `rustc`.

mod c;
mod check;
mod draft;
mod finish;
mod load;
mod merge;
mod refusal;
mod rust;
mod rustc;
mod shake;
mod text;

pub use refusal::Rejected;

use anyhow::Result;
use judge::{Language, Problem, Site};
use project::{Project, SIGNATURE, Solution};
use std::path::{Path, PathBuf};

pub struct Request<'a> {
    /// The workspace as [`project()`] reads it.
    pub project: &'a Project,
    pub solution: Solution<'a>,
    pub problem: &'a Problem,
    pub site: &'a Site,
    pub language: Language,
    /// Whether to leave out the crates that the site has.
    pub use_crates: bool,
    pub check: Check,
    /// The compiler that the check uses in place of the usual one for the language.
    pub compiler: Option<&'a Path>,
}

impl<'a> Request<'a> {
    /// The request that no flag has changed.
    pub fn new(
        solution: Solution<'a>,
        problem: &'a Problem,
        site: &'a Site,
        language: Language,
    ) -> Self {
        let use_crates = problem.settings.use_crates == Some(true) && language == Language::Rust;
        let (project, check) = (solution.project, Check::Samples);
        Request { project, solution, problem, site, language, use_crates, check, compiler: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Nothing,
    Compilation,
    Samples,
}

#[derive(Clone, serde::Deserialize, serde::Serialize)]
pub struct Paste {
    pub text: String,
    /// Its size, language and site, such as "9000 bytes of Rust for codeforces".
    pub summary: String,
    pub warnings: Vec<String>,
    /// The site's crates that the paste uses, each with its version.
    pub site_crates: Vec<String>,
    /// The edition of Rust that the paste was checked for.
    pub edition: String,
    /// How far the paste was checked, in words.
    pub checked: String,
    /// The user's own files that have a line in the paste. Under a site's `cfg`, no build reads some.
    pub files: Vec<PathBuf>,
}

/// [`Project::open`], with the dependencies that [`paste`] needs.
pub fn project(names: &[String]) -> Result<Project> {
    let mut command = cargo_metadata::MetadataCommand::new();
    // Without the filter, cargo would download the tools' crates for every other platform.
    let host = rustc::describe(None, "host")?;
    Project::open(names, command.other_options(["--filter-platform".to_owned(), host]))
}

/// Whether `text` is a whole paste, and not a file that mentions or quotes one.
pub fn is_paste(text: &str) -> bool {
    let is_c = text.starts_with("/* ")
        && text.lines().nth(1).is_some_and(|line| line.starts_with(SIGNATURE));
    is_c || rust::is_paste(text)
}

pub fn paste(request: &Request) -> Result<Paste> {
    let graph = load::Graph::new(&request.project.metadata, request.solution);
    draft::search(request, &graph)
}
