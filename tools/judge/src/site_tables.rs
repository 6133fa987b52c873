//! The table of sites as TOML: the built-in `judges.toml` under the workspace's own.
//!
//! The table is read here, because a site's way of comparing holds under `cargo test` too.

use crate::{Compare, Settings, read_toml};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::Path;
use toml::{Table, Value};

pub const GENERIC_SITE: &str = "generic";

/// Every key of every site, for the workspace at `root`.
pub fn site_tables(root: &Path) -> Result<BTreeMap<String, Table>> {
    let mut sites: BTreeMap<String, Table> = toml::from_str(include_str!("../judges.toml"))?;
    for (name, keys) in read_toml::<BTreeMap<String, Table>>(&root.join("judges.toml"))? {
        let site = sites.entry(name).or_default();
        site.entry("source").or_insert("judges.toml".into());
        merge_tables(site, keys);
    }
    let generic = sites[GENERIC_SITE].clone();
    for site in sites.values_mut() {
        let own = std::mem::replace(site, generic.clone());
        merge_tables(site, own);
    }
    Ok(sites)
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

impl Settings {
    /// Takes the way of comparing from the problem's site, as far as the problem does not state it.
    /// `chosen` is the site of `--judge`, which serves a problem that names none.
    pub fn follow_site(&mut self, root: &Path, chosen: Option<&str>) -> Result<()> {
        let Some(name) = self.judge.as_deref().or(chosen) else { return Ok(()) };
        let Some(mut site) = site_tables(root)?.remove(name) else { return Ok(()) };
        let rules =
            site.remove("problem").context("every site inherits `problem` from [generic]")?;
        let rules: Settings = rules.try_into().with_context(|| format!("judges.toml: [{name}]"))?;
        self.ignore_case = self.ignore_case.or(rules.ignore_case);
        if self.tolerance.is_none() || rules.compare != Some(Compare::Exact) {
            self.compare = self.compare.or(rules.compare);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_follows_its_site_whose_keys_are_merged_one_by_one() {
        let root = tempfile::tempdir().unwrap();
        std::fs::write(root.path().join("judges.toml"), "uva.problem.ignore_case = true").unwrap();
        for (text, compare, ignore_case) in [
            ("judge = 'uva'", Some(Compare::Exact), Some(true)),
            ("judge = 'uva'\ntolerance = 0.1", None, Some(true)),
            ("judge = 'luogu'", Some(Compare::Lines), None),
            ("judge = 'luogu'\ncompare = 'tokens'", Some(Compare::Tokens), None),
            ("judge = 'kattis'", None, Some(true)),
            ("judge = 'kattis'\nignore_case = false", None, Some(false)),
        ] {
            let mut settings: Settings = toml::from_str(text).unwrap();
            settings.follow_site(root.path(), None).unwrap();
            assert_eq!((settings.compare, settings.ignore_case), (compare, ignore_case), "{text}");
        }
    }
}
