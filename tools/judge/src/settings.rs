//! `samples/<problem>/problem.toml`.

use crate::process::Limits;
use crate::saved;
use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

const DEFAULT_TIME_LIMIT_MS: u32 = 5000;
const DEFAULT_MEMORY_LIMIT_MB: u32 = 1024;
/// The default of the Kattis problem package format.
pub const DEFAULT_PASSES: u32 = 2;
const MOST_PASSES: u32 = 1000;
const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    Tokens,
    Lines,
    Exact,
}

/// How a checker or interactor gets its files and gives its verdict.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Testlib,
    Kattis,
}

/// A number is right if it is within either of these errors.
#[derive(Clone, Copy)]
pub struct Errors {
    pub absolute: f64,
    pub relative: f64,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub url: Option<String>,
    /// The title heads the paste, and tells apart imported problems that share a URL.
    pub title: Option<String>,
    pub judge: Option<String>,
    pub use_crates: Option<bool>,
    pub compare: Option<Compare>,
    pub ignore_case: Option<bool>,
    pub time_limit_ms: Option<NonZeroU32>,
    pub memory_limit_mb: Option<NonZeroU32>,
    /// This stands for each of the two errors that is not given.
    pub tolerance: Option<f64>,
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub checker: Option<String>,
    /// This marks an interactive problem that has no interactor yet.
    pub interactive: Option<bool>,
    pub interactor: Option<String>,
    pub protocol: Option<Protocol>,
    pub validator_flags: Option<String>,
    /// How often a Kattis validator may have the solution run on one case.
    pub validation_passes: Option<u32>,
}

impl Settings {
    pub const FILE: &str = "problem.toml";

    /// The settings in `folder`, or the defaults if it has none.
    pub fn load(folder: &Path) -> Result<Settings> {
        let path = folder.join(Self::FILE);
        let settings: Settings = read_toml(&path)?;
        settings.validate().with_context(|| path.display().to_string())?;
        Ok(settings)
    }

    fn validate(&self) -> Result<()> {
        let errors = [self.tolerance, self.absolute_error, self.relative_error];
        for (key, error) in ["tolerance", "absolute_error", "relative_error"].iter().zip(errors) {
            let Some(error) = error else { continue };
            ensure!(
                error.is_finite() && error >= 0.0,
                "`{key}` must be a number from 0 up, found {error}"
            );
            ensure!(
                self.compare != Some(Compare::Exact),
                "`{key}` cannot go with `compare = \"exact\"`"
            );
        }
        if let Some(tolerance) = self.tolerance {
            let meant = if tolerance < 10.0 { tolerance } else { tolerance.log10() };
            ensure!(
                tolerance <= 1.0,
                "`tolerance = {tolerance}` would pass almost any number; did you mean 1e-{meant:.0}?"
            );
        }
        for (key, name) in [("input_file", &self.input_file), ("output_file", &self.output_file)] {
            let Some(name) = name else { continue };
            ensure!(
                !["", ".", ".."].contains(&name.as_str()) && !name.contains(['/', '\\', ':', '\0']),
                "`{key}` must be a file's name without a folder, found `{}`",
                crate::one_line(name)
            );
            ensure!(self.interactor.is_none(), "`{key}` cannot go with `interactor`");
        }
        let is_kattis = self.protocol == Some(Protocol::Kattis);
        ensure!(
            is_kattis || self.validator_flags.is_none(),
            "`validator_flags` needs `protocol = \"kattis\"`"
        );
        if let Some(passes) = self.validation_passes {
            ensure!(is_kattis, "`validation_passes` needs `protocol = \"kattis\"`");
            ensure!(
                (DEFAULT_PASSES..=MOST_PASSES).contains(&passes),
                "`validation_passes` must be from {DEFAULT_PASSES} to {MOST_PASSES}, found {passes}"
            );
        }
        ensure!(
            !is_kattis || self.checker.is_some() != self.interactor.is_some(),
            "`protocol = \"kattis\"` needs either `checker` or `interactor`"
        );
        Ok(())
    }

    /// This is `None` if numbers are compared as text.
    pub fn errors(&self) -> Option<Errors> {
        let absolute = self.absolute_error.or(self.tolerance);
        let relative = self.relative_error.or(self.tolerance);
        if absolute.is_none() && relative.is_none() {
            return None;
        }
        Some(Errors { absolute: absolute.unwrap_or(0.0), relative: relative.unwrap_or(0.0) })
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true) || self.interactor.is_some()
    }

    /// The values of `checker` and `interactor`, as far as they are given.
    pub fn helpers(&self) -> Vec<&str> {
        self.checker.iter().chain(&self.interactor).map(String::as_str).collect()
    }

    /// The names of the binaries that are this problem's checker and interactor.
    pub fn helper_binaries(&self) -> Vec<&str> {
        self.helpers().into_iter().filter_map(binary_in).collect()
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
    if !path.exists() {
        return Ok(T::default());
    }
    let text = saved::read_text(path)?;
    toml::from_str(&text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {}", path.display(), crate::one_line(error.message()))
    })
}
