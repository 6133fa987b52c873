//! Writing the files that a problem lacks.

use super::place::{Place, check_crates};
use super::samples::keep_other_samples;
use super::templates::{self, Template};
use super::variables::Variables;
use super::{Extras, names, write_new};
use anyhow::{Result, bail};
use judge::Settings;
use project::{Project, replace_file};
use std::path::{Path, PathBuf};
use toml::Table;

/// How a new problem begins.
pub struct Start<'a> {
    /// The comment that goes above the solution's template.
    pub heading: String,
    /// The text of `problem.toml`.
    pub settings: String,
    pub template: &'a str,
    pub title: &'a str,
    pub url: &'a str,
}

#[derive(Default)]
pub struct Changes {
    pub new_solution: Option<PathBuf>,
    pub created: Vec<PathBuf>,
    /// The `problem.toml` that was there before, if it got new keys.
    pub extended: Option<PathBuf>,
}

struct NewFile {
    path: PathBuf,
    text: String,
}

impl Start<'_> {
    /// Writes the files that the problem lacks, once it is clear that all of them can be written.
    pub fn create(&self, project: &Project, place: &Place, extras: &Extras) -> Result<Changes> {
        let name = &place.name;
        let settings_file = place.samples().join(Settings::FILE);
        let source_of =
            |binary: &str| place.home().join("src").join("bin").join(format!("{binary}.rs"));
        let fill = |template_name: &str| -> Result<String> {
            let template = Template::find(project, template_name)?;
            check_crates(place.package, template_name, &template)?;
            let text = template.text_for(place.package)?;
            Ok(Variables { name, title: self.title, url: self.url }.fill(&text))
        };

        let mut changes = Changes::default();
        let mut files = Vec::new();
        if place.existing.is_none() {
            let text = self.heading.clone() + &fill(self.template)?;
            files.push(NewFile { path: source_of(name), text });
            changes.new_solution = Some(source_of(name));
        }
        files.push(NewFile { path: settings_file.clone(), text: self.settings.clone() });
        if extras.stress && place.existing.and_then(|solution| solution.test()).is_none() {
            names::validate_test(name, project, place.package)?;
            let path = place.home().join("tests").join(format!("{name}.rs"));
            files.push(NewFile { path, text: fill(templates::STRESS)? });
        }
        let mut new_keys = String::new();
        for role in extras.helpers() {
            let binary = format!("{name}_{role}");
            // `problem.toml` has `/` on every system.
            let source = format!("src/bin/{binary}.rs");
            match judge::read_toml::<Table>(&settings_file)?.get(role) {
                Some(value) if value.as_str() == Some(&source) => {}
                Some(value) => bail!(
                    "{} already says `{role} = {value}`; remove that line first",
                    project.relative(&settings_file).display()
                ),
                None => {
                    names::validate(&binary, project, place.package)?;
                    new_keys += &format!("{role} = \"{source}\"\n");
                }
            }
            files.push(NewFile { path: source_of(&binary), text: fill(role)? });
        }

        if let Some(solution) = place.existing
            && !solution.samples().exists()
            && keep_other_samples(&solution.problem()?, &self.settings)?
        {
            changes.created.push(settings_file.clone());
        }
        for NewFile { path, text } in files {
            if write_new(&path, text.as_bytes())? {
                if path != settings_file {
                    place.advise_on_manifest(project, &path, &text)?;
                }
                changes.created.push(path);
            }
        }
        if !new_keys.is_empty() {
            append_lines(&settings_file, &new_keys)?;
            if !changes.created.contains(&settings_file) {
                changes.extended = Some(settings_file);
            }
        }
        Ok(changes)
    }
}

fn append_lines(file: &Path, lines: &str) -> Result<()> {
    let text = judge::read_text(file)?;
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    replace_file(file, format!("{text}{line_end}{lines}"))
}
