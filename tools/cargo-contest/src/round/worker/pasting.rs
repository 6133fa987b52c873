//! Making the paste of one save, as `cargo paste` would.

use anyhow::Result;
use judge::Problem;
use paste::Check;
use project::{Language, Profile, Project, Site, Solution};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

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
    pub fn run(&self, project: &Project) -> Result<Paste> {
        let solution = project.solution(&self.id)?;
        let mut problem = solution.problem()?;
        let site = super::site(project, &problem, self.site.as_deref())?;
        if self.runs_samples {
            project.build_helpers(solution, &mut problem, Profile::Release)?;
        }
        let check = if self.runs_samples { Check::Samples } else { Check::Compilation };
        let paste = paste::paste(&paste_request(project, solution, &problem, &site, check))?;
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
pub fn prepare(project: &Project, id: Option<&str>, site: Option<&str>) -> Result<()> {
    let solution = project.named_or_saved_last(id)?;
    let problem = solution.problem()?;
    let site = super::site(project, &problem, site)?;
    paste::prepare(&paste_request(project, solution, &problem, &site, Check::Samples));
    Ok(())
}

fn paste_request<'a>(
    project: &'a Project,
    solution: Solution<'a>,
    problem: &'a Problem,
    site: &'a Site,
    check: Check,
) -> paste::Request<'a> {
    let language = site.language;
    let use_crates = problem.settings.use_crates == Some(true) && language == Language::Rust;
    paste::Request { project, solution, problem, site, language, use_crates, check, compiler: None }
}
