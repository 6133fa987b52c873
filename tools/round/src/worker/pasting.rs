//! Making the paste of one save, as `cargo paste` would.

use anyhow::Result;
use paste::Check;
use serde::{Deserialize, Serialize};
use workspace::{Language, Profile, Workspace};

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
        let language = site.language;
        let paste = paste::paste(&paste::Request {
            workspace,
            solution,
            problem: &problem,
            site: &site,
            language,
            use_crates: problem.settings.use_crates == Some(true) && language == Language::Rust,
            check: if self.runs_samples { Check::Samples } else { Check::Compilation },
            compiler: None,
        })?;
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
            has_skipped_samples: !self.runs_samples,
        })
    }
}
