//! The table of sites: the built-in `judges.toml` under the workspace's own. Only this file decides
//! which site a problem is of.

use crate::{Compare, Problem, Settings, Site, one_line, read_toml, unknown};
use anyhow::{Context, Result, anyhow};
use std::collections::BTreeMap;
use std::path::Path;
use toml::{Table, Value};

pub struct Sites(pub Vec<Site>);

impl Sites {
    pub const GENERIC: &str = "generic";

    /// The sites of the workspace at `root`.
    pub fn load(root: &Path) -> Result<Sites> {
        let mut tables: BTreeMap<String, Table> = toml::from_str(include_str!("../judges.toml"))?;
        let file = root.join("judges.toml");
        for (name, keys) in read_toml::<BTreeMap<String, Table>>(&file)? {
            let table = tables.entry(name.to_lowercase()).or_default();
            table.entry("source").or_insert("judges.toml".into());
            merge_tables(table, keys);
        }
        let mut sites = Vec::new();
        for (name, own) in &tables {
            let mut table = tables[Sites::GENERIC].clone();
            merge_tables(&mut table, own.clone());
            let place = || format!("{}: [{name}]", file.display());
            let site = table.try_into().map_err(|error| anyhow!(one_line(&error.to_string())));
            let mut site: Site = site.with_context(place)?;
            if file.exists() {
                site.validate().with_context(place)?;
            }
            site.name = name.clone();
            sites.push(site);
        }
        Ok(Sites(sites))
    }

    pub fn get(&self, name: &str) -> Result<&Site> {
        let found = self.0.iter().find(|site| site.name == name.to_lowercase());
        found.ok_or_else(|| {
            let fault = unknown("judge", name, self.0.iter().map(|site| site.name.as_str()));
            anyhow!("{fault} (for a site that is not listed, `--judge generic` works)")
        })
    }

    /// The site that has the problem at `url`.
    pub fn of_url(&self, url: &str) -> Option<&Site> {
        let claims = self.0.iter().filter_map(|site| Some((site.claim_on(url)?, site)));
        claims.max_by_key(|&(claim, _)| claim).map(|(_, site)| site)
    }

    /// The site that the key `judge` names, or else the one of the URL.
    fn home_of(&self, problem: &Problem) -> Result<Option<&Site>> {
        let Settings { judge, url, .. } = &problem.settings;
        let file = || problem.folder.join(Settings::FILE).display().to_string();
        match judge {
            Some(name) => self.get(name).map(Some).with_context(file),
            None => Ok(url.as_deref().and_then(|url| self.of_url(url))),
        }
    }

    /// The site that `problem` is pasted for. `chosen` is that of `--judge`.
    pub fn for_problem(&self, problem: &Problem, chosen: Option<&str>) -> Result<&Site> {
        match (chosen, self.home_of(problem)?) {
            (None, Some(home)) => Ok(home),
            _ => self.get(chosen.unwrap_or(Sites::GENERIC)),
        }
    }
}

impl Problem {
    /// Mends the URL, and takes the site's way of comparing as far as the problem states none.
    /// `chosen` is the site of `--judge`, which serves a problem that is of no known site.
    pub fn follow_site(&mut self, root: &Path, chosen: Option<&str>) -> Result<()> {
        if self.settings.judge.is_none() && self.settings.url.is_none() && chosen.is_none() {
            return Ok(());
        }
        let sites = Sites::load(root)?;
        let site = match sites.home_of(self)? {
            Some(home) => home,
            None => sites.get(chosen.unwrap_or(Sites::GENERIC))?,
        };
        let (settings, rules) = (&mut self.settings, &site.problem);
        if let (Some(url), Some(title)) = (&mut settings.url, &settings.title) {
            *url = sites.of_url(url).unwrap_or(site).problem_url(url, title);
        }
        settings.ignore_case = settings.ignore_case.or(rules.ignore_case);
        if settings.errors().is_none() || rules.compare != Some(Compare::Exact) {
            settings.compare = settings.compare.or(rules.compare);
        }
        self.is_sites_comparison_known = rules.compare.is_some();
        Ok(())
    }
}

/// Lays `keys` over `table`, key by key at every depth.
pub fn merge_tables(table: &mut Table, keys: Table) {
    for (key, value) in keys {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(keys)) => merge_tables(inner, keys),
            (_, value) => drop(table.insert(key, value)),
        }
    }
}
