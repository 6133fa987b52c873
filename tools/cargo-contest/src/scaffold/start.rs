//! Writing the files that a problem lacks.

use super::place::Place;
use super::samples::keep_other_samples;
use super::variables::Variables;
use super::{Extras, names, templates, write_new};
use anyhow::{Result, bail, ensure};
use judge::Settings;
use project::{Project, replace_file};
use std::path::PathBuf;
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

struct NewFile {
    path: PathBuf,
    text: String,
}

impl Start<'_> {
    /// Writes the files that the problem lacks, once it is clear that all of them can be written.
    /// Returns a line for each file that has changed.
    pub fn create(&self, project: &Project, place: &Place, extras: &Extras) -> Result<Vec<String>> {
        let name = &place.name;
        let settings_file = place.samples().join(Settings::FILE);
        let fill = |template: &str| -> Result<String> {
            let text = templates::text(project, Some(place.package), template)?;
            Ok(Variables { name, title: self.title, url: self.url }.fill(&text))
        };

        let is_loose = project.stand_in.is_some() || place.existing.is_some_and(|it| it.is_loose);
        ensure!(
            !is_loose || !extras.has_helper(),
            "a generator, a checker or an interactor in Rust needs a binary of a package; \
             for a loose file, name a command in problem.toml, or in --gen and --against"
        );
        let mut files = Vec::new();
        if place.existing.is_none() {
            let text = self.heading.clone() + &fill(self.template)?;
            files.push(NewFile { path: place.source_of(name), text });
        }
        if extras.stress && place.existing.and_then(|solution| solution.test()).is_none() {
            names::validate_test(name, project, place.package)?;
            let path = place.home().join("tests").join(format!("{name}.rs"));
            files.push(NewFile { path, text: fill(templates::STRESS)? });
        }
        let mut new_keys = String::new();
        // Each role is a key of `problem.toml`, a template and the end of a binary's name.
        for (role, is_wanted) in [("checker", extras.checker), ("interactor", extras.interactor)] {
            if !is_wanted {
                continue;
            }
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
            files.push(NewFile { path: place.source_of(&binary), text: fill(role)? });
        }

        let had_settings = settings_file.exists();
        if let Some(solution) = place.existing
            && !solution.samples().exists()
        {
            keep_other_samples(&solution.problem()?, &self.settings)?;
        }
        let mut changes = Vec::new();
        for NewFile { path, text } in files {
            if write_new(&path, text.as_bytes())? {
                place.advise_on_manifest(&path, &text)?;
                changes.push(format!("created {}", project.relative(&path).display()));
            }
        }
        write_new(&settings_file, self.settings.as_bytes())?;
        if !new_keys.is_empty() {
            let text = judge::read_text(&settings_file)?;
            let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            replace_file(&settings_file, format!("{text}{line_end}{new_keys}"))?;
        }
        if !had_settings || !new_keys.is_empty() {
            let verb = if had_settings { "added to" } else { "created" };
            changes.push(format!("{verb} {}", project.relative(&settings_file).display()));
        }
        Ok(changes)
    }
}
