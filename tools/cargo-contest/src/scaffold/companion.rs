//! Turning what Competitive Companion sends into a problem's files.

use super::known::Origin;
use super::place::Place;
use super::samples::add_case;
use super::start::Start;
use super::{Extras, INTERACTIVE_KEY, names, suggest_archive, templates, write_new};
use anyhow::Result;
use judge::{Case, ImportedLimits, Problem, Settings, Sites, one_line};
use project::Project;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    #[serde(flatten)]
    limits: ImportedLimits,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(default)]
    pub batch: Batch,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    /// The input is a file to download, and the output one to upload.
    pattern: Option<String>,
}

/// The problems that one click sends.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Batch {
    pub size: usize,
}

pub struct Imported {
    /// The problem's id.
    pub name: String,
    pub is_new: bool,
    /// The solution, if it is new or archived, so that the user cannot have it at hand.
    pub file_to_open: Option<PathBuf>,
    pub summary: String,
}

impl Task {
    /// Writes whatever the workspace lacks of this problem.
    pub fn import(&self, extras: &Extras) -> Result<Imported> {
        let project = Project::find(&[])?;
        let sites = Sites::load(project.root())?;
        let site = sites.of_url(&self.url);
        let url = site.map_or(self.url.clone(), |site| site.problem_url(&self.url, &self.name));
        let names = site.map_or(Vec::new(), |site| site.problem_names(&url, &self.name));
        let origin = Origin { url: url.clone(), title: Some(self.name.clone()) };
        let place = match origin.find(&project, &sites)? {
            Some(place) => place,
            None => {
                let package = project.current_package()?;
                let wanted = names::slug(names.first().unwrap_or(&self.name));
                Place::named(&project, package, &names::unused(&wanted, &project, package))
            }
        };

        let mut settings = site.map(|site| site.problem.clone()).unwrap_or_default();
        if !url.is_empty() {
            settings.url = Some(url.clone());
        }
        settings.title = Some(self.name.clone());
        settings.judge = site.map(|site| site.name.clone());
        // A tolerance needs tokens.
        if settings.errors().is_some() && settings.compare == Some(judge::Compare::Exact) {
            settings.compare = None;
        }
        let limit_remark = self.limits.store(&mut settings, site, &self.url);
        let remarks = self.set_files(&mut settings);
        let mut heading = String::new();
        for line in [&self.name, &url].into_iter().chain(&remarks) {
            if !one_line(line).is_empty() {
                heading += &format!("// {}\n", one_line(line));
            }
        }
        // A template that was chosen for a whole contest would buffer the questions.
        let is_interactive = self.interactive == Some(true);
        let asked = extras.template.as_deref().unwrap_or(templates::DEFAULT);
        let start = Start {
            heading: heading + "\n",
            settings: toml::to_string(&settings)?
                + if is_interactive { INTERACTIVE_KEY } else { "" },
            template: if is_interactive { templates::INTERACTIVE } else { asked },
            title: &self.name,
            url: &url,
        };
        start.create(&project, &place, extras)?;

        let mut facts = if is_interactive {
            vec![self.keep_dialogue(&place.samples())?]
        } else {
            self.add_samples(&place.samples(), &project)?
        };
        facts.extend(remarks.into_iter().chain(limit_remark));
        let (is_new, mut file_to_open) = (place.existing.is_none(), None);
        if is_new {
            suggest_archive(&project, 1);
            file_to_open = Some(place.source_of(&place.name));
        } else if let Some(solution) = place.existing.filter(|it| it.is_archived) {
            let file = solution.target.src_path.as_std_path();
            facts.push(format!("archived as {}", project.relative(file).display()));
            file_to_open = Some(file.to_owned());
        }
        let name = place.existing.map_or(place.name, |solution| solution.id.to_owned());
        let summary = format!("{name}: {} ({})", facts.join("; "), one_line(&self.name));
        Ok(Imported { name, is_new, file_to_open, summary })
    }

    /// Stores the names of the input and output files, and returns what the user must know of them.
    fn set_files(&self, settings: &mut Settings) -> Vec<String> {
        if self.input.as_ref().is_some_and(|input| input.pattern.is_some()) {
            return vec!["its files are downloaded and uploaded, so use stdin and stdout".into()];
        }
        let streams = [
            ("reads", &self.input, &mut settings.input_file),
            ("writes", &self.output, &mut settings.output_file),
        ];
        let mut remarks = Vec::new();
        for (verb, stream, key) in streams {
            let Some(Stream { file_name: Some(file), .. }) = stream else { continue };
            let file = file.trim();
            // A page may say "standard input" in any words, and those are no file's name.
            let is_plain = |it: char| it.is_ascii_alphanumeric() || "._-".contains(it);
            let is_name = file.starts_with(char::is_alphanumeric) && file.chars().all(is_plain);
            if is_name && !["stdin", "stdout"].contains(&file) {
                *key = Some(file.to_owned());
                remarks.push(format!("{verb} {file}"));
            } else {
                remarks.push(format!("{verb} `{}`, which is not taken for a file", one_line(file)));
            }
        }
        remarks
    }

    /// Adds the samples whose input is new, and returns what the user must know.
    fn add_samples(&self, folder: &Path, project: &Project) -> Result<Vec<String>> {
        let stored = judge::find_cases(folder)?;
        let mut conflicts = Vec::new();
        let mut added = 0;
        for Test { input, output } in &self.tests {
            let same: Vec<&Case> = stored.iter().filter(|it| holds(&it.input, input)).collect();
            if same.iter().any(|case| holds(&case.expected, output)) {
                continue;
            }
            let Some(case) = same.first() else {
                add_case(folder, "", input.as_bytes(), Some(output.as_bytes()))?;
                added += 1;
                continue;
            };
            if write_new(&case.expected, output.as_bytes())? {
                added += 1;
            } else {
                conflicts.push(format!(
                    "{} differs from the answer that was sent, and is kept (to replace it, delete it and click again)",
                    project.relative(&case.expected).display()
                ));
            }
        }
        let mut facts = vec![format!("{added} new of {} samples", self.tests.len())];
        facts.extend(conflicts);
        Ok(facts)
    }

    /// No program could pass half of a dialogue as a sample.
    fn keep_dialogue(&self, folder: &Path) -> Result<String> {
        if self.tests.is_empty() {
            return Ok("interactive".to_owned());
        }
        let example = |Test { input, output }: &Test| {
            format!("The judge says:\n{input}\nThe solution says:\n{output}")
        };
        let examples: Vec<String> = self.tests.iter().map(example).collect();
        write_new(&folder.join(Problem::DIALOGUE), examples.join("\n").as_bytes())?;
        Ok(format!("interactive, with its example in {}", Problem::DIALOGUE))
    }
}

/// Whether `file` has `text`, apart from the space at the ends of lines, which editors change.
fn holds(file: &Path, text: &str) -> bool {
    let Ok(stored) = judge::read_lines(file) else { return false };
    let stored = String::from_utf8_lossy(&stored);
    stored.trim_end().lines().map(str::trim_end).eq(text.trim_end().lines().map(str::trim_end))
}
