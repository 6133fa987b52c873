//! Making the paste of one save, as `cargo paste` would.

use anyhow::Result;
use judge::Problem;
use paste::Check;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use workspace::{Language, Profile, Site, Solution, Workspace};

#[derive(Deserialize, Serialize)]
pub struct Request {
    pub id: String,
    pub site: Option<String>,
    /// Otherwise the paste only has to compile.
    pub runs_samples: bool,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Paste {
    pub text: String,
    /// The problem's name, with the extension of the paste's language.
    pub file_name: String,
    pub url: Option<String>,
    pub warnings: Vec<String>,
    /// Its size, language and site, such as "9000 bytes of Rust for codeforces".
    pub summary: String,
    /// How far it was checked, in words.
    pub checked: String,
    /// The user's source files that went into it. Under a site's `cfg`, no build here reads some.
    pub files: Vec<PathBuf>,
    pub has_skipped_samples: bool,
}

impl Request {
    pub fn run(&self, workspace: &Workspace) -> Result<Paste> {
        let solution = workspace.solution(&self.id)?;
        let mut problem = solution.problem()?;
        let site = super::site(workspace, &problem, self.site.as_deref())?;
        if self.runs_samples {
            workspace.build_helpers(solution, &mut problem, Profile::Release)?;
        }
        let check = if self.runs_samples { Check::Samples } else { Check::Compilation };
        let paste = paste::paste(&paste_request(workspace, solution, &problem, &site, check))?;
        let language = site.language;
        let extension = match language {
            Language::Rust => "rs",
            Language::C => "c",
        };
        Ok(Paste {
            summary: format!("{} bytes of {language:?} for {}", paste.text.len(), site.name),
            text: paste.text,
            file_name: format!("{}.{extension}", solution.name),
            url: problem.settings.url,
            warnings: paste.warnings,
            checked: paste.checked,
            files: paste.files,
            has_skipped_samples: !self.runs_samples,
        })
    }
}

/// Loads the published crates of the problem `id`, or else of the one that was saved last.
pub fn prepare(workspace: &Workspace, id: Option<&str>, site: Option<&str>) -> Result<()> {
    let solution = workspace.named_or_saved_last(id)?;
    let problem = solution.problem()?;
    let site = super::site(workspace, &problem, site)?;
    paste::prepare(&paste_request(workspace, solution, &problem, &site, Check::Samples));
    Ok(())
}

fn paste_request<'a>(
    workspace: &'a Workspace,
    solution: Solution<'a>,
    problem: &'a Problem,
    site: &'a Site,
    check: Check,
) -> paste::Request<'a> {
    let language = site.language;
    let use_crates = problem.settings.use_crates == Some(true) && language == Language::Rust;
    paste::Request {
        workspace,
        solution,
        problem,
        site,
        language,
        use_crates,
        check,
        compiler: None,
    }
}
