//! Finding a template: the user's own, else that of `tools/templates`, else the built-in copy.

use anyhow::{Context, Result, ensure};
use project::{Project, unknown};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub const DEFAULT: &str = "solution";
pub const INTERACTIVE: &str = "interactive";
pub const LIB: &str = "lib";
pub const STRESS: &str = "stress";
const USERS_FOLDER: &str = "templates";
/// Each of these templates has a flag of its name.
const NOT_SOLUTIONS: [&str; 3] = [STRESS, "checker", "interactor"];
/// The name and the text of each file that was in `tools/templates` when this program was built.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

pub enum Template {
    BuiltIn(&'static str),
    File(PathBuf),
}

impl Template {
    pub fn find(project: &Project, name: &str) -> Result<Template> {
        let mut templates = all(project);
        templates.remove(name).ok_or_else(|| {
            let names = templates.keys().map(String::as_str);
            unknown("template", name, names.filter(|name| !NOT_SOLUTIONS.contains(name)))
        })
    }

    /// Like [`Template::find`], but refuses the template of a test, a checker or an interactor.
    pub fn for_solution(project: &Project, name: &str) -> Result<Template> {
        ensure!(
            !NOT_SOLUTIONS.contains(&name),
            "`{name}` is no template for a solution; use --{name}"
        );
        Template::find(project, name)
    }

    pub fn text(&self) -> Result<String> {
        match self {
            Template::BuiltIn(text) => Ok((*text).to_owned()),
            Template::File(path) => String::from_utf8(judge::read_lines(path)?)
                .with_context(|| format!("{} is not UTF-8", path.display())),
        }
    }
}

/// Every template by its name. A later folder wins over an earlier one.
fn all(project: &Project) -> BTreeMap<String, Template> {
    let mut templates: BTreeMap<String, Template> = BTreeMap::new();
    for (name, text) in BUILT_IN {
        templates.insert((*name).to_owned(), Template::BuiltIn(text));
    }
    let mut folders = vec![project.shipped_templates()];
    // Each contest of cargo-compete is a workspace of its own, below the folder of `compete.toml`.
    let is_compete_top = |folder: &&Path| folder.join("compete.toml").is_file();
    if let Some(top) = project.root().ancestors().find(is_compete_top) {
        folders.push(top.join(USERS_FOLDER));
    }
    folders.push(project.root().join(USERS_FOLDER));
    for folder in folders {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".rs") {
                templates.insert(name.to_owned(), Template::File(entry.path()));
            }
        }
    }
    templates
}
