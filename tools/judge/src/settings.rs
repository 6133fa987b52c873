//! `samples/<problem>/problem.toml`.

use crate::process::Limits;
use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;
use std::time::Duration;
use std::{fs, io, path::Path};

const DEFAULT_TIME_LIMIT_MS: u32 = 5000;
const DEFAULT_MEMORY_LIMIT_MB: u32 = 1024;
const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    Tokens,
    Exact,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub url: Option<String>,
    /// Tells apart imported problems that share a URL.
    pub title: Option<String>,
    pub judge: Option<String>,
    pub use_crates: Option<bool>,
    pub compare: Option<Compare>,
    pub ignore_case: Option<bool>,
    pub time_limit_ms: Option<NonZeroU32>,
    pub memory_limit_mb: Option<NonZeroU32>,
    pub tolerance: Option<f64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
}

impl Settings {
    pub const FILE: &str = "problem.toml";

    /// The settings in `folder`, or the defaults if it has none.
    pub fn load(folder: &Path) -> Result<Settings> {
        let path = folder.join(Self::FILE);
        let settings: Settings = read_toml(&path)?;
        if let Some(tolerance) = settings.tolerance {
            let place = path.display();
            ensure!(
                tolerance.is_finite() && tolerance >= 0.0,
                "{place}: `tolerance` must be a number from 0 up, found {tolerance}"
            );
            ensure!(
                settings.compare != Some(Compare::Exact),
                "{place}: `tolerance` cannot go with `compare = \"exact\"`"
            );
        }
        Ok(settings)
    }

    /// The names of the binaries that are this problem's checker and interactor.
    pub fn helper_binaries(&self) -> Vec<&str> {
        self.checker.iter().chain(&self.interactor).filter_map(|text| binary_in(text)).collect()
    }

    pub fn limits(&self) -> Limits {
        let time = self.time_limit_ms.map_or(DEFAULT_TIME_LIMIT_MS, NonZeroU32::get);
        let memory = self.memory_limit_mb.map_or(DEFAULT_MEMORY_LIMIT_MB, NonZeroU32::get);
        Limits {
            time: Duration::from_millis(time.into()),
            memory: u64::from(memory) << 20,
            output: OUTPUT_LIMIT,
        }
    }
}

/// The name of the binary, if a checker or interactor is given as `src/bin/NAME.rs`.
pub(crate) fn binary_in(text: &str) -> Option<&str> {
    text.strip_prefix("src/bin/")?.strip_suffix(".rs")
}

/// Reads a TOML file, with any fault on one line. A missing file gives the default.
pub fn read_toml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        text => text.with_context(|| format!("cannot read {}", path.display()))?,
    };
    toml::from_str(&text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {}", path.display(), crate::one_line(error.message()))
    })
}
