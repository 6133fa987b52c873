//! The samples that other tools store, for a problem that has no `samples/NAME`.
//!
//! cargo-compete writes `testcases/NAME.yml`. `oj` and rust-competitive-helper write pairs of files
//! into `test/` or `tests/`. Editors' plug-ins write beside the source.

use crate::{Solution, files_in, replace_file, rust_files_in};
use anyhow::{Context, Result, bail};
use glob::{Pattern, glob};
use judge::{Case, Compare, NO_ANSWER, Problem, Settings, TestData, one_line};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use yaml_rust2::{Yaml, YamlLoader};

const FOLDERS: [&str; 2] = ["tests", "test"];
pub const NO_CHECKER: &str = "; its checker is not run, so no answer is compared";
const OWN_MATCH: &str = "; the answers that have a `match` of their own are not compared";

/// What cargo-compete's table in the manifest says of one problem.
pub struct CompeteEntry<'a> {
    alias: &'a str,
    pub url: &'a str,
}

impl<'a> Solution<'a> {
    pub fn compete_entry(&self) -> Option<CompeteEntry<'a>> {
        let kind = if self.target.is_bin() || self.is_loose { "bin" } else { "example" };
        for (key, entry) in self.package.metadata["cargo-compete"][kind].as_object()? {
            // The key is the alias if the entry has the name, and the other way round.
            let name = entry["name"].as_str().filter(|_| entry["alias"].is_null());
            let alias = entry["alias"].as_str().unwrap_or(key);
            if name.unwrap_or(key) == self.name {
                let url = entry["problem"].as_str().or(entry["problem"]["url"].as_str())?;
                return Some(CompeteEntry { alias, url });
            }
        }
        None
    }

    /// Where other tools would store this problem's samples, and no other problem's.
    pub fn other_sample_places(&self) -> Vec<PathBuf> {
        let alias = self.compete_entry().map(|entry| entry.alias);
        let mut places = Vec::new();
        let (stem, neighbours) = (self.file_stem(), self.neighbours());
        let is_shared = neighbours.iter().any(|it| it.file_stem().is_some_and(|it| it == stem));
        let own_stem = if is_shared { None } else { Some(stem) };
        for name in [Some(self.name), alias, own_stem].into_iter().flatten() {
            places.push(self.home().join("testcases").join(format!("{name}.yml")));
            places.extend(FOLDERS.map(|folder| self.home().join(folder).join(name)));
        }
        if self.source().is_dir() {
            places.extend(FOLDERS.map(|folder| self.source().join(folder)));
        }
        if neighbours.is_empty() {
            places.extend(FOLDERS.map(|folder| self.home().join(folder)));
        }
        places.extend(self.cph_files());
        places
    }

    /// The sources of the other problems that have the same home.
    fn neighbours(&self) -> Vec<PathBuf> {
        let at_home = self.project.solutions().filter(|it| it.home() == self.home());
        let mut sources: Vec<PathBuf> = at_home.map(|it| it.source().to_owned()).collect();
        if self.is_loose {
            let files =
                rust_files_in(self.home()).into_iter().chain(files_in(&self.home().join("src")));
            sources.extend(files.filter(|file| file.extension().is_some_and(|it| it == "rs")));
        }
        sources.retain(|source| source != self.source());
        sources
    }

    pub(crate) fn take_other_samples(&self, problem: &mut Problem) -> Result<()> {
        let shown = |path: &Path| one_line(&self.project.relative(path).to_string_lossy());
        let is_cph = |place: &PathBuf| place.extension().is_some_and(|it| it == "prob");
        for place in self.other_sample_places().into_iter().filter(|place| !is_cph(place)) {
            let mut remark = format!("the samples are those of {}", shown(&place));
            if place.is_file() {
                remark += &self.read_suite(&place, problem).with_context(|| shown(&place))?;
            } else {
                problem.other_cases = pairs_in(&place)?;
            }
            if place.is_file() || !problem.other_cases.is_empty() {
                problem.remark = Some(remark);
                return Ok(());
            }
        }
        if self.take_cph(problem)? {
            return Ok(());
        }
        problem.other_cases = TestData::beside(self.target.src_path.as_ref())?;
        if !problem.other_cases.is_empty() {
            problem.remark =
                Some(format!("the samples are the pairs beside {}", shown(self.source())));
            return Ok(());
        }
        for folder in FOLDERS.map(|folder| self.home().join(folder)) {
            if !pairs_in(&folder)?.is_empty() {
                problem.remark = Some(format!(
                    "the cases in {} are not used, because they could belong to another problem; \
                     copy this one's to {}",
                    shown(&folder),
                    shown(&problem.folder)
                ));
            }
        }
        Ok(())
    }

    /// Takes the cases and the rules of cargo-compete's `file`. Returns words on what was left out.
    fn read_suite(&self, file: &Path, problem: &mut Problem) -> Result<String> {
        let documents = YamlLoader::load_from_str(&judge::read_text(file)?)?;
        let suite = documents.first().context("the file is empty")?;
        if suite["type"].as_str() == Some("Interactive") {
            problem.settings.interactive = Some(true);
        }
        if let Some(limit) = suite["timelimit"].as_str() {
            let limit = humantime::parse_duration(limit).context("`timelimit`")?;
            problem.settings.time_limit_ms = NonZeroU32::new(limit.as_millis().try_into()?);
        }
        let is_comparable = take_way_of_matching(&suite["match"], &mut problem.settings)?;
        let mut left_out = BTreeSet::new();
        if !is_comparable {
            left_out.insert(NO_CHECKER);
        }

        let folder = self.private_folder("samples");
        for (index, entry) in suite["cases"].as_vec().into_iter().flatten().enumerate() {
            // The name comes from outside, so it is no part of a path.
            let mut case = Case::new(&folder, &(index + 1).to_string());
            let Some(input) = entry["in"].as_str() else {
                bail!("case {} has no text `in`", case.name)
            };
            replace_file(&case.input, input)?;
            match entry["out"].as_str() {
                Some(_) if is_given(&entry["match"]) => {
                    left_out.insert(OWN_MATCH);
                    case.forget_answer();
                }
                Some(output) => replace_file(&case.expected, output)?,
                None => case.forget_answer(),
            }
            let name = entry["name"].as_str().map_or(case.name, str::to_owned);
            problem.other_cases.push(Case { name, ..case });
        }
        for extension in suite["extend"].as_vec().into_iter().flatten() {
            if extension["type"].as_str() == Some("SystemTestCases") {
                left_out.insert("; its `SystemTestCases` are not run");
            } else if is_given(&extension["match"]) {
                left_out.insert(OWN_MATCH);
            }
            problem.other_cases.extend(extended_cases(file, extension)?);
        }
        if !is_comparable {
            problem.other_cases.iter_mut().for_each(Case::forget_answer);
        }
        Ok(left_out.into_iter().collect())
    }
}

fn is_given(value: &Yaml) -> bool {
    !value.is_badvalue() && !value.is_null()
}

/// Returns `false` for a checker, which is a shell script of cargo-compete's own form.
fn take_way_of_matching(way: &Yaml, settings: &mut Settings) -> Result<bool> {
    match way.as_str() {
        Some("Exact") => settings.compare = Some(Compare::Exact),
        Some("Lines") => settings.compare = Some(Compare::Lines),
        Some("SplitWhitespace") => {}
        _ if is_given(&way["Checker"]) => return Ok(false),
        _ if is_given(&way["Float"]) => {
            let number = |it: &Yaml| it.as_f64().or(it.as_i64().map(|whole| whole as f64));
            settings.absolute_error = number(&way["Float"]["absolute_error"]).or(Some(0.0));
            settings.relative_error = number(&way["Float"]["relative_error"]);
        }
        _ if is_given(way) => {
            bail!("`match` is none of Exact, Lines, SplitWhitespace, Float and Checker")
        }
        _ => {}
    }
    Ok(true)
}

/// The cases in the folder that an entry of `extend` names. Files of one case have the same stem.
fn extended_cases(suite: &Path, extension: &Yaml) -> Result<Vec<Case>> {
    let Some(path) = extension["path"].as_str() else { return Ok(Vec::new()) };
    let folder = Pattern::escape(&suite.with_file_name(path).to_string_lossy());
    let matching = |key: &str| -> Result<BTreeMap<String, PathBuf>> {
        let Some(pattern) = extension[key].as_str() else { return Ok(BTreeMap::new()) };
        let files = glob(&format!("{folder}/{}", pattern.trim_start_matches('/')))?.flatten();
        Ok(files.map(|it| (it.file_stem().unwrap_or_default().display().to_string(), it)).collect())
    };
    let mut answers = matching("out")?;
    let mut cases = Vec::new();
    for (name, input) in matching("in")? {
        let answer = answers.remove(&name).filter(|_| !is_given(&extension["match"]));
        let expected = answer.unwrap_or(input.with_file_name(NO_ANSWER));
        cases.push(Case { name, input, expected });
    }
    Ok(cases)
}

/// The cases in a folder that may hold anything else too.
fn pairs_in(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = judge::find_cases(folder)?;
    cases.retain(|case| case.input.exists());
    Ok(cases)
}
