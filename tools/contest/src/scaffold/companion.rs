//! Turning what Competitive Companion sends into a problem's files.

use super::site::{is_same_problem, site};
use super::{add_sample, create, names};
use anyhow::Result;
use judge::{Settings, one_line};
use serde::Deserialize;
use std::fs;
use std::num::NonZeroU32;
use workspace::Workspace;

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
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

impl Task {
    /// Writes whatever the workspace lacks of this problem, and says what that was.
    pub fn import(&self, with_stress: bool) -> Result<String> {
        let workspace = Workspace::find()?;
        let site = site(&self.url);
        let name = match self.known_name(&workspace)? {
            Some(name) => name,
            None => names::unused(&names::slug(site.id.as_ref().unwrap_or(&self.name)), &workspace),
        };
        let limit = |value: Option<f64>| NonZeroU32::new(value?.ceil() as u32);
        let mut settings = toml::to_string(&Settings {
            url: Some(self.url.clone()).filter(|url| !url.is_empty()),
            judge: site.judge.map(str::to_owned),
            time_limit_ms: limit(self.time_limit),
            memory_limit_mb: limit(self.memory_limit),
            ..Settings::default()
        })?;
        if self.interactive == Some(true) {
            settings +=
                "# This problem is interactive, so judging it needs: interactor = \"COMMAND\"\n";
        }
        let comments = [&self.name, &self.url]
            .map(|text| format!("// {}", one_line(text)).trim_end().to_owned());
        create(&workspace, &name, &(comments.join("\n") + "\n\n"), &settings, with_stress)?;

        let folder = workspace.root().join("samples").join(&name);
        let cases = judge::find_cases(&folder)?;
        let known: Vec<Vec<u8>> =
            cases.iter().filter_map(|case| fs::read(&case.input).ok()).collect();
        let new = self
            .tests
            .iter()
            .filter(|test| !known.iter().any(|input| input == test.input.as_bytes()));
        let added: Result<Vec<_>> = new
            .map(|test| add_sample(&folder, "", test.input.as_bytes(), test.output.as_bytes()))
            .collect();
        Ok(format!(
            "{name}: {} new of {} samples ({})",
            added?.len(),
            self.tests.len(),
            one_line(&self.name)
        ))
    }

    fn known_name(&self, workspace: &Workspace) -> Result<Option<String>> {
        let samples = workspace.root().join("samples");
        let is_this = |name: &String| {
            // Only the URL counts, so that a slip elsewhere in the file does not hide the problem.
            let settings: toml::Table =
                judge::read_toml(&samples.join(name).join(Settings::FILE)).unwrap_or_default();
            settings
                .get("url")
                .and_then(toml::Value::as_str)
                .is_some_and(|url| is_same_problem(url, &self.url))
        };
        Ok(judge::find_problems(&samples)?.into_iter().find(is_this))
    }
}
