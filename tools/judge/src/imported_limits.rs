//! The limits that Competitive Companion sends, as far as it has read them from the page.

use crate::process::Limits;
use crate::site::SentLimits;
use crate::{Settings, Site};
use std::num::NonZeroU32;

/// What the extension sends where it has read no limits.
const PLACEHOLDER_TIME_MS: u32 = 1000;
const PLACEHOLDER_MEMORY_MB: u32 = 1024;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportedLimits {
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
}

impl ImportedLimits {
    /// Returns what the user must know of the limits.
    pub fn store(&self, settings: &mut Settings, site: Option<&Site>, url: &str) -> Option<String> {
        let factor = if site.is_some_and(|site| site.has_doubled_limits(url)) { 2.0 } else { 1.0 };
        let [time, memory] = [self.time_limit, self.memory_limit]
            .map(|limit| NonZeroU32::new((limit.unwrap_or_default() / factor).ceil() as u32));
        let is_default_memory = memory.map(u32::from) == Some(PLACEHOLDER_MEMORY_MB);
        let are_defaults = is_default_memory && time.map(u32::from) == Some(PLACEHOLDER_TIME_MS);
        let (has_time, has_memory) = match site.map_or(SentLimits::Unknown, |it| it.sent_limits) {
            SentLimits::Both => (true, true),
            SentLimits::Time => (!are_defaults, false),
            SentLimits::Unknown => (!are_defaults, !is_default_memory),
        };
        if has_time && time.is_some() {
            settings.time_limit_ms = time;
        }
        if has_memory && memory.is_some() {
            settings.memory_limit_mb = memory;
        }
        let (sent, least) = (settings.memory_limit_mb?.get(), (Limits::LEAST_MEMORY >> 20) as u32);
        if sent >= least {
            return None;
        }
        settings.memory_limit_mb = NonZeroU32::new(sent + least);
        Some(format!(
            "its memory limit of {sent} MB is raised by {least}, which any Rust program needs"
        ))
    }
}
