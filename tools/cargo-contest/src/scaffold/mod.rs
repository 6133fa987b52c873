//! `cargo scaffold`: starting a problem's files. Nothing here ever overwrites a file.

mod companion;
pub mod flags;
mod http;
mod known;
mod listen;
mod names;
mod place;
mod start;
mod templates;
mod variables;

pub use companion::Imported;
pub use listen::{Arrival, DEFAULT_PORT, listen, serve};

use anyhow::{Context, Result, ensure};
use judge::Case;
use place::{Place, check_crates};
use project::{Project, as_typed};
use start::{Changes, Start};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Once;
use templates::Template;

/// With more active problems than this, `cargo test` has become slow.
const MANY_PROBLEMS: usize = 30;
const INTERACTIVE_KEY: &str = "interactive = true\n";
const SETTINGS_HINT: &str = "\
# Every key is optional; docs/judging.md lists them all.
# judge = \"codeforces\"
# time_limit_ms = 2000
# memory_limit_mb = 256
# tolerance = 1e-6
";

/// What the user wants beyond a plain solution.
#[derive(Default)]
pub struct Extras {
    pub template: Option<String>,
    pub stress: bool,
    pub checker: bool,
    pub interactor: bool,
}

impl Extras {
    /// Refuses a wish that the current package could not meet, before any problem comes.
    pub fn check(&self, project: &Project) -> Result<()> {
        let name = self.template.as_deref().unwrap_or(templates::DEFAULT);
        let template = Template::for_solution(project, name)?;
        if let Ok(package) = project.current_package() {
            check_crates(package, name, &template)?;
            if self.stress {
                let template = Template::find(project, templates::STRESS)?;
                check_crates(package, templates::STRESS, &template)?;
            }
        }
        Ok(())
    }

    /// Each helper's role is a key of `problem.toml`, a template and the end of a binary's name.
    fn helpers(&self) -> Vec<&'static str> {
        let mut roles = Vec::new();
        if self.checker {
            roles.push("checker");
        }
        if self.interactor {
            roles.push("interactor");
        }
        roles
    }
}

/// Starts each problem, or adds what it lacks. One bad name stops them all.
pub fn scaffold(arguments: &[String], extras: &Extras) -> Result<()> {
    let project = Project::find()?;
    extras.check(&project)?;
    let places = choose(&project, arguments)?;

    let is_interactive =
        extras.interactor || extras.template.as_deref() == Some(templates::INTERACTIVE);
    let settings = SETTINGS_HINT.to_owned() + if is_interactive { INTERACTIVE_KEY } else { "" };
    let unasked = if is_interactive { templates::INTERACTIVE } else { templates::DEFAULT };
    let template = extras.template.as_deref().unwrap_or(unasked);
    let mut unchanged = Vec::new();
    for place in &places {
        let (heading, settings) = (String::new(), settings.clone());
        let start = Start { heading, settings, template, title: &place.name, url: "" };
        let Changes { created, extended, .. } = start.create(&project, place, extras)?;
        if created.is_empty() && extended.is_none() {
            let whereabouts = if place.is_archived() { " in the archive" } else { "" };
            unchanged.push(format!("the problem `{}` already exists{whereabouts}", place.name));
        }
        for file in created {
            writeln!(io::stdout(), "created {}", project.relative(&file).display())?;
        }
        if let Some(file) = extended {
            writeln!(io::stdout(), "added to {}", project.relative(&file).display())?;
        }
    }
    ensure!(unchanged.len() < places.len(), "{}; nothing was changed", unchanged.join("; "));
    for note in unchanged {
        eprintln!("{note}");
    }
    suggest_archive(&project, places.iter().filter(|place| place.existing.is_none()).count());
    Ok(())
}

fn choose<'a>(project: &'a Project, arguments: &[String]) -> Result<Vec<Place<'a>>> {
    let mut places = Vec::new();
    for given in project.expand(arguments)? {
        let place = Place::of_argument(project, &given)?;
        let name = &place.name;
        let is_alike = |other: &&Place| {
            other.package.id == place.package.id
                && names::folded(&other.name) == names::folded(name)
        };
        match places.iter().find(is_alike) {
            Some(Place { name: other, .. }) => {
                ensure!(other == name, "`{name}` and `{other}` are one name to cargo");
            }
            None => places.push(place),
        }
    }
    Ok(places)
}

/// `added` counts the problems that were made after `workspace` was read.
fn suggest_archive(project: &Project, added: usize) {
    static SAID: Once = Once::new();
    let active = project.active().count() + added;
    if active > MANY_PROBLEMS && project.is_fork() {
        let advice = as_typed("`cargo archive NAME...` puts finished ones away");
        SAID.call_once(|| eprintln!("note: `cargo test` builds all {active} problems; {advice}"));
    }
}

/// Writes a file unless it exists, and says whether it did.
fn write_new(path: &Path, contents: &[u8]) -> Result<bool> {
    let written =
        fs::create_dir_all(path.with_file_name("")).and_then(|()| match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            file => file?.write_all(contents).map(|()| true),
        });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Adds a case named `prefix` and the first free number.
pub(crate) fn add_sample(folder: &Path, prefix: &str, input: &[u8], output: &[u8]) -> Result<Case> {
    let mut cases = (1..=u32::MAX).map(|number| Case::new(folder, &format!("{prefix}{number}")));
    let case = cases
        .find(|case| !case.input.exists() && !case.expected.exists())
        .context("no free name")?;
    ensure!(
        write_new(&case.input, input)? && write_new(&case.expected, output)?,
        "{} appeared meanwhile",
        case.input.display()
    );
    Ok(case)
}
