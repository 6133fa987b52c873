//! Finding a template: the user's own, or else the built-in one.

use super::place::has_crate;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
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
const BUILT_IN: [(&str, &str); 7] = [
    ("cases", include_str!("../../../templates/cases.rs")),
    ("checker", include_str!("../../../templates/checker.rs")),
    (INTERACTIVE, include_str!("../../../templates/interactive.rs")),
    ("interactor", include_str!("../../../templates/interactor.rs")),
    (LIB, include_str!("../../../templates/lib.rs")),
    (DEFAULT, include_str!("../../../templates/solution.rs")),
    (STRESS, include_str!("../../../templates/stress.rs")),
];
const LIB_HEAD: &str = "#[macro_use]\nextern crate cplib;\n";
const PLAIN_HEAD: &str = "\
// For faster input and output, run `cargo add cplib --git URL` before you scaffold.
use proconio::input;
";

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

    /// The text for a package that may lack the lib, which the built-in solutions start with.
    pub fn text_for(&self, package: &Package) -> Result<String> {
        match self {
            Template::BuiltIn(text) if !has_crate(package, "cplib") => {
                Ok(text.replace(LIB_HEAD, PLAIN_HEAD))
            }
            _ => self.text(),
        }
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
        templates.insert(name.to_owned(), Template::BuiltIn(text));
    }
    let mut folders = Vec::new();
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
