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
//! `draft` drives the first three, and `finish` the rest. `refusal` and `rustc` lie under all of them, as `text` does.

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
use judge::Problem;
use std::path::Path;
use workspace::{Language, Site, Solution, Workspace};

/// Every paste has a line that starts with this.
const SIGNATURE: &str = "Made by `cargo paste`";

pub struct Request<'a> {
    /// From [`workspace()`].
    pub workspace: &'a Workspace,
    pub solution: Solution<'a>,
    pub problem: &'a Problem,
    pub site: &'a Site,
    pub language: Language,
    /// Whether to leave out the crates that the site has.
    pub use_crates: bool,
    pub check: Check,
    /// Replaces the usual compiler for the language in the check.
    pub compiler: Option<&'a Path>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Nothing,
    Compilation,
    Samples,
}

pub struct Paste {
    pub text: String,
    pub warnings: Vec<String>,
    /// The site's crates that it uses, each with its version.
    pub site_crates: Vec<String>,
    /// How far it was checked, in words.
    pub checked: String,
}

/// The workspace around the current folder, with the dependencies that [`paste`] needs.
pub fn workspace() -> Result<Workspace> {
    let mut command = cargo_metadata::MetadataCommand::new();
    // Without the filter, cargo would download the tools' crates for every other platform.
    Workspace::read(command.other_options(["--filter-platform".to_owned(), rustc::host()?]))
}

/// Whether `text` is a whole paste, and not a file that mentions or quotes one.
pub fn is_paste(text: &str) -> bool {
    let is_c = text.starts_with("/* ")
        && text.lines().nth(1).is_some_and(|line| line.starts_with(SIGNATURE));
    is_c || rust::is_paste(text)
}

pub fn paste(request: &Request) -> Result<Paste> {
    let graph = load::Graph::new(&request.workspace.metadata, request.solution.package);
    let draft = request.best_draft(&graph)?;
    let mut result = request.finish(&draft)?;
    if let Err(refusal) = &result
        && draft.fault.is_none()
        && let Some(uncut) = request.uncut(&draft, refusal.lines().next().unwrap_or_default())
    {
        // The cut is to blame only if the uncut file compiles, whether or not that fits.
        let mut roomy = request.site.clone();
        roomy.size_limit = usize::MAX;
        let trial = Request { site: &roomy, check: Check::Compilation, ..*request };
        if matches!(trial.finish(&uncut), Ok(Ok(_))) {
            result = request.finish(&uncut)?;
        }
    }
    result.map_err(|refusal| Rejected(refusal).into())
}
