//! Turning what Competitive Companion sends into a problem's files.

use super::{
    Extras, INTERACTIVE_KEY, Start, add_sample, names, suggest_archive, templates, write_new,
};
use anyhow::Result;
use judge::{Settings, one_line};
use serde::Deserialize;
use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use workspace::{ARCHIVE, SentLimits, Site, Sites, Workspace};

/// What the extension sends where it has read no limits.
const PLACEHOLDER_TIME_MS: u32 = 1000;
const PLACEHOLDER_MEMORY_MB: u32 = 1024;
const DIALOGUE: &str = "dialogue.txt";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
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
    pub name: String,
    /// The solution, unless it was there before.
    pub new_solution: Option<PathBuf>,
    /// The source file of the problem, if it is archived.
    pub archived_solution: Option<PathBuf>,
    pub summary: String,
}

impl Task {
    /// Writes whatever the workspace lacks of this problem.
    pub fn import(&self, extras: &Extras) -> Result<Imported> {
        let workspace = Workspace::find()?;
        let sites = Sites::load(workspace.root())?;
        let site = sites.of_url(&self.url);
        let url = site.map_or(self.url.clone(), |site| site.problem_url(&self.url, &self.name));
        let id = site.and_then(|site| site.problem_name(&url));
        let name = self.known_name(&url, &sites, &workspace)?.unwrap_or_else(|| {
            names::unused(&names::slug(id.as_ref().unwrap_or(&self.name)), &workspace)
        });

        let mut settings = site.map(|site| site.problem.clone()).unwrap_or_default();
        settings.url = Some(url.clone()).filter(|url| !url.is_empty());
        settings.title = id.is_none().then(|| self.name.clone());
        settings.judge = site.map(|site| site.name.clone());
        self.set_limits(&mut settings, site);
        let remarks = self.set_files(&mut settings);
        let heading = [&self.name, &url].into_iter().chain(&remarks);
        let comment = |text: &String| format!("// {}", one_line(text)).trim_end().to_owned() + "\n";
        // A template that was chosen for a whole contest would buffer the questions.
        let is_interactive = self.interactive == Some(true);
        let asked = extras.template.as_deref().unwrap_or(templates::DEFAULT);
        let template = if is_interactive { templates::INTERACTIVE } else { asked };
        let start = Start {
            heading: heading.map(comment).collect::<String>() + "\n",
            settings: toml::to_string(&settings)?
                + if is_interactive { INTERACTIVE_KEY } else { "" },
            template: template.to_owned(),
        };
        let created = start.create(&workspace, &name, extras)?;

        let kept = if is_interactive {
            self.keep_dialogue(&created.samples)?
        } else {
            self.add_samples(&created.samples)?
        };
        let is_archived = created.samples.starts_with(workspace.root().join(ARCHIVE));
        let facts = [kept].into_iter().chain(remarks).chain(is_archived.then(|| "archived".into()));
        let facts = facts.collect::<Vec<_>>().join("; ");
        let summary = format!("{name}: {facts} ({})", one_line(&self.name));
        if created.solution.is_some() {
            suggest_archive(workspace.live().count() + 1);
        }
        let archived = workspace.solution(&name).ok().filter(|solution| solution.is_archived);
        let archived_solution = archived.map(|solution| solution.target.src_path.clone().into());
        Ok(Imported { name, new_solution: created.solution, archived_solution, summary })
    }

    fn set_limits(&self, settings: &mut Settings, site: Option<&Site>) {
        let [time, memory] = [self.time_limit, self.memory_limit]
            .map(|limit| NonZeroU32::new(limit.unwrap_or_default().ceil() as u32));
        let is_default_memory = memory.map(u32::from) == Some(PLACEHOLDER_MEMORY_MB);
        let are_defaults = is_default_memory && time.map(u32::from) == Some(PLACEHOLDER_TIME_MS);
        let (has_time, has_memory) = match site.map_or(SentLimits::Unknown, |it| it.sent_limits) {
            SentLimits::Both => (true, true),
            SentLimits::Time => (!are_defaults, false),
            SentLimits::Unknown => (!are_defaults, !is_default_memory),
        };
        settings.time_limit_ms = time.filter(|_| has_time).or(settings.time_limit_ms);
        settings.memory_limit_mb = memory.filter(|_| has_memory).or(settings.memory_limit_mb);
    }

    /// Returns what the solution's author has to know of them.
    fn set_files(&self, settings: &mut Settings) -> Vec<String> {
        if self.input.as_ref().is_some_and(|input| input.pattern.is_some()) {
            return vec!["its files are downloaded and uploaded, so use stdin and stdout".into()];
        }
        let streams = [
            ("reads", &self.input, &mut settings.input_file),
            ("writes", &self.output, &mut settings.output_file),
        ];
        let remarks = streams.into_iter().filter_map(|(verb, stream, key)| {
            let file = stream.as_ref()?.file_name.as_ref()?.trim();
            // A page may say "standard input" in any words, and those are no file's name.
            let is_plain = |it: char| it.is_ascii_alphanumeric() || "._-".contains(it);
            let is_name = file.starts_with(char::is_alphanumeric) && file.chars().all(is_plain);
            if !is_name || ["stdin", "stdout"].contains(&file) {
                return Some(format!("{verb} `{}`, which is not taken for a file", one_line(file)));
            }
            *key = Some(file.to_owned());
            Some(format!("{verb} {file}"))
        });
        remarks.collect()
    }

    fn add_samples(&self, folder: &Path) -> Result<String> {
        let cases = judge::find_cases(folder)?;
        let known: Vec<_> = cases.iter().filter_map(|case| fs::read(&case.input).ok()).collect();
        let is_new = |test: &&Test| !known.iter().any(|input| input == test.input.as_bytes());
        let mut added = 0;
        for test in self.tests.iter().filter(is_new) {
            add_sample(folder, "", test.input.as_bytes(), test.output.as_bytes())?;
            added += 1;
        }
        Ok(format!("{added} new of {} samples", self.tests.len()))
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
        write_new(&folder.join(DIALOGUE), examples.join("\n").as_bytes())?;
        Ok(format!("interactive, with its example in {DIALOGUE}"))
    }

    /// The problem, live or archived, that came from `url` before.
    fn known_name(
        &self,
        url: &str,
        sites: &Sites,
        workspace: &Workspace,
    ) -> Result<Option<String>> {
        let site = sites.of_url(url);
        let id = site.and_then(|site| site.problem_name(url));
        let has_same_id = |other: &str| {
            let other_site =
                sites.of_url(other).filter(|it| Some(&it.name) == site.map(|it| &it.name));
            id.is_some() && other_site.and_then(|site| site.problem_name(other)) == id
        };
        let mut untitled = None;
        for home in [workspace.root().to_owned(), workspace.root().join(ARCHIVE)] {
            for name in judge::find_problems(&home.join("samples"))? {
                // Only these keys count, so that a slip in another does not hide the problem.
                let file = home.join("samples").join(&name).join(Settings::FILE);
                let settings: toml::Table = judge::read_toml(&file).unwrap_or_default();
                let text = |key: &str| settings.get(key).and_then(toml::Value::as_str);
                let Some(other) = text("url").filter(|other| !other.is_empty()) else { continue };
                if has_same_id(other) || other == url && text("title") == Some(&self.name) {
                    return Ok(Some(name));
                }
                if other == url && text("title").is_none() {
                    untitled.get_or_insert(name);
                }
            }
        }
        Ok(untitled)
    }
}
