//! The table of sites: the built-in `judges.toml` under the workspace's own.

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use toml::Table;

/// The oldest compiler that the lib and its crates are tested with.
const OLDEST_RUST: (u32, u32) = (1, 75);

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    C,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    #[serde(skip)]
    pub name: String,
    pub language: Language,
    /// A version, `none` or `unknown`.
    pub rust: String,
    pub edition: String,
    pub rustc_flags: Vec<String>,
    /// Variables that the site sets for its compiler and for the program.
    pub environment: BTreeMap<String, String>,
    /// Each is a name, then the exact version and the features where they are known.
    pub crates: Vec<String>,
    pub size_limit: usize,
    pub size_warning: Option<usize>,
    pub c_flags: Vec<String>,
    pub windows: bool,
    pub note: String,
    pub source: String,
}

impl Site {
    pub fn rust_version(&self) -> Option<(u32, u32)> {
        let mut numbers = self.rust.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    }

    fn validate(&self) -> Result<()> {
        let Site { edition, rust, .. } = self;
        ensure!(
            ["2021", "2024"].contains(&&**edition),
            "`edition` must be 2021 or 2024, found `{edition}`"
        );
        ensure!(
            self.rust_version().is_some() || ["none", "unknown"].contains(&&**rust),
            "`rust` must be a version, `none` or `unknown`, found `{rust}`"
        );
        Ok(())
    }

    /// What the user should know before sending `language` to this site.
    pub fn warnings(&self, language: Language) -> Vec<String> {
        let Site { name, rust, note, .. } = self;
        let is_rust = language == Language::Rust;
        let is_old = self.rust_version().is_some_and(|version| version < OLDEST_RUST);
        let (major, minor) = OLDEST_RUST;
        [
            (!note.is_empty(), format!("{name}: {note}")),
            (is_rust && rust == "none", format!("{name} takes no Rust; use --lang c")),
            (
                is_rust && is_old,
                format!(
                    "{name}'s Rust {rust} is too old: the lib needs {major}.{minor}; use --lang c"
                ),
            ),
            (!is_rust, "this file carries machine code, which some contests ban".to_owned()),
            (
                !is_rust && self.windows,
                format!("{name} is thought to run Windows, where this file stops with an #error"),
            ),
        ]
        .into_iter()
        .filter_map(|(applies, warning)| applies.then_some(warning))
        .collect()
    }
}

pub struct Sites(pub Vec<Site>);

impl Sites {
    pub const GENERIC: &str = "generic";

    pub fn load(root: &Path) -> Result<Sites> {
        let path = root.join("judges.toml");
        let mut tables: BTreeMap<String, Table> = toml::from_str(include_str!("../judges.toml"))?;
        for (name, keys) in judge::read_toml::<BTreeMap<String, Table>>(&path)? {
            let table = tables.entry(name).or_default();
            table.entry("source").or_insert("judges.toml".into());
            table.extend(keys);
        }
        let complete = |name: &String, keys: &Table| -> Result<Site> {
            let mut table = tables[Self::GENERIC].clone();
            table.extend(keys.clone());
            let site: Site =
                table.try_into().map_err(|error| anyhow!(judge::one_line(&error.to_string())))?;
            site.validate()?;
            Ok(Site { name: name.clone(), ..site })
        };
        let sites = tables.iter().map(|(name, keys)| {
            complete(name, keys).with_context(|| format!("{}: [{name}]", path.display()))
        });
        Ok(Sites(sites.collect::<Result<_>>()?))
    }

    pub fn get(&self, name: &str) -> Result<&Site> {
        let names = self.0.iter().map(|site| site.name.as_str());
        let found = self.0.iter().find(|site| site.name == name);
        found.ok_or_else(|| crate::unknown("judge", name, names))
    }
}
