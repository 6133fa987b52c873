//! What the table of sites says of one site, and of a problem's URL.

use crate::{Settings, one_line};
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The first Rust with edition 2021, which is the oldest edition that a paste is written in.
const OLDEST_RUST: (u32, u32) = (1, 56);
/// vjudge mirrors other sites' problems, at `/problem/SITE-KEY`.
const VJUDGE: [&str; 2] = ["vjudge.net", "vjudge.net.cn"];

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    C,
}

/// Which of the limits that Competitive Companion sends it has read from the page.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum SentLimits {
    Both,
    Time,
    Unknown,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    #[serde(skip)]
    pub name: String,
    /// Each host stands for its subdomains too.
    hosts: Vec<String>,
    /// What vjudge calls the site.
    vjudge: Vec<String>,
    /// Like `names`, for the problems that another site shows and forwards to this one.
    forwarded: BTreeMap<String, String>,
    /// From a pattern in a problem's URL to the problem's name.
    names: BTreeMap<String, String>,
    /// From a pattern in a problem's title to the problem's name.
    titles: BTreeMap<String, String>,
    /// For a URL that does not name its problem in the usual way. The pattern is looked for in
    /// "URL TITLE", and its replacement is the end of the problem's own URL.
    list_pages: BTreeMap<String, String>,
    pub sent_limits: SentLimits,
    /// Patterns in the URLs for which the extension sends twice the real limits.
    doubled_limits: Vec<String>,
    /// What an import's `problem.toml` starts with.
    pub problem: Settings,
    pub language: Language,
    /// A version, `none` or `unknown`.
    pub rust: String,
    pub edition: String,
    /// Further editions that the site offers.
    pub other_editions: Vec<String>,
    pub rustc_flags: Vec<String>,
    /// Variables that the site sets for its compiler and for the program.
    pub environment: BTreeMap<String, String>,
    /// Each entry is a crate's name, then the exact version and the features where they are known.
    pub crates: Vec<String>,
    /// The crates that are known to use neither stdin nor stdout.
    pub quiet_crates: Vec<String>,
    pub size_limit: usize,
    pub size_warning: Option<usize>,
    pub c_flags: Vec<String>,
    pub windows: bool,
    /// Whether the lines of the site's input may end with CRLF.
    pub crlf: bool,
    /// Patterns in the URLs to which the cph-submit extension can submit.
    browser_urls: Vec<String>,
    /// The replacement is the end of the URL of the problem's submit page.
    submit_pages: BTreeMap<String, String>,
    pub note: String,
    pub source: String,
}

/// An entry of [`Site::crates`] that has a version.
pub struct ListedCrate<'a> {
    pub name: &'a str,
    pub version: &'a str,
    pub features: Vec<&'a str>,
}

/// What code most likely calls a package: `ac-library-rs` is `ac_library`.
pub fn name_in_code(package: &str) -> String {
    package.trim_end_matches("-rs").replace('-', "_")
}

impl ListedCrate<'_> {
    pub fn command(&self) -> String {
        let command = format!("cargo add {}@{}", self.name, self.version);
        if self.features.is_empty() {
            command
        } else {
            format!("{command} --features {}", self.features.join(","))
        }
    }
}

impl Site {
    pub fn listed_crates(&self) -> impl Iterator<Item = ListedCrate<'_>> {
        self.crates.iter().filter_map(|entry| {
            let mut words = entry.split_whitespace();
            Some(ListedCrate {
                name: words.next()?,
                version: words.next()?,
                features: words.collect(),
            })
        })
    }

    pub fn rust_version(&self) -> Option<(u32, u32)> {
        let mut numbers = self.rust.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    }

    pub fn is_too_old(&self) -> bool {
        self.rust_version().is_some_and(|version| version < OLDEST_RUST)
    }

    /// The names that the site gives a problem, with the best one first. Two problems of one site
    /// are the same if they share a name. The names are in lower case, since a URL's case can vary.
    pub fn problem_names(&self, url: &str, title: &str) -> Vec<String> {
        let url = &self.problem_url(url, title);
        let matches = match first_match(&self.forwarded, url) {
            Some(forwarded) => [Some(forwarded), None],
            None => [first_match(&self.titles, title), first_match(&self.names, url)],
        };
        matches.into_iter().flatten().map(|found| found.replacement.to_lowercase()).collect()
    }

    /// The problem's own URL, where only the title tells which problem `url` means.
    pub fn problem_url(&self, url: &str, title: &str) -> String {
        with_new_end(&self.list_pages, &format!("{url} {title}")).unwrap_or(url.to_owned())
    }

    pub fn needs_title(&self, url: &str) -> bool {
        self.problem_url(url, "A. Any title") != url
    }

    /// The page on which the problem at `url` is submitted. On most sites that is its own page.
    pub fn submit_page(&self, url: &str) -> String {
        with_new_end(&self.submit_pages, url).unwrap_or(url.to_owned())
    }

    pub fn has_doubled_limits(&self, url: &str) -> bool {
        any_matches(&self.doubled_limits, url)
    }

    pub fn is_served_by_browser(&self, url: &str) -> bool {
        any_matches(&self.browser_urls, url)
    }

    /// How closely `url` matches: the length of the host's name that it ends with.
    pub(crate) fn claim_on(&self, url: &str) -> Option<usize> {
        if first_match(&self.forwarded, url).is_some() {
            return Some(usize::MAX);
        }
        let (_, rest) = url.split_once("://")?;
        let (host, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let host = format!(".{}", host.split(':').next()?.to_lowercase());
        let claim = |known: &str| {
            host.ends_with(&format!(".{}", known.to_lowercase())).then_some(known.len())
        };
        let origin = path.strip_prefix("/problem/").and_then(|key| key.split('-').next());
        let mut hosts: Vec<&str> = self.hosts.iter().map(String::as_str).collect();
        if self.vjudge.iter().any(|name| Some(name.as_str()) == origin) {
            hosts.extend(VJUDGE);
        }
        hosts.into_iter().filter_map(claim).max()
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let Site { edition, other_editions, rust, hosts, names, titles, list_pages, .. } = self;
        for edition in other_editions.iter().chain([edition]) {
            ensure!(
                ["2018", "2021", "2024"].contains(&&**edition),
                "`edition` must be 2018, 2021 or 2024, found `{edition}`"
            );
        }
        for host in hosts {
            ensure!(
                !host.is_empty() && !host.contains(['/', ':']),
                "`hosts` takes names such as `codeforces.com`, found `{}`",
                one_line(host)
            );
        }
        let forms = [names, titles, list_pages, &self.forwarded, &self.submit_pages];
        let lists = self.doubled_limits.iter().chain(&self.browser_urls);
        for pattern in forms.into_iter().flat_map(BTreeMap::keys).chain(lists) {
            Regex::new(pattern).with_context(|| format!("in `{}`", one_line(pattern)))?;
        }
        ensure!(
            self.rust_version().is_some() || ["none", "unknown"].contains(&&**rust),
            "`rust` must be a version, `none` or `unknown`, found `{rust}`"
        );
        Ok(())
    }

    /// What the user should know before sending `language` to this site.
    pub fn warnings(&self, language: Language) -> Vec<String> {
        let Site { name, rust, note, .. } = self;
        let mut warnings = Vec::new();
        if !note.is_empty() {
            warnings.push(format!("{name}: {note}"));
        }
        if language == Language::C {
            warnings.push("this file carries machine code, which some contests ban".to_owned());
            if self.windows {
                warnings.push(format!(
                    "{name} is thought to run Windows, where this file stops with an #error"
                ));
            }
        } else if rust == "none" {
            warnings.push(format!("{name} takes no Rust; use --lang c"));
        } else if self.is_too_old() {
            warnings.push(format!(
                "{name}'s Rust {rust} is too old for edition 2021, in which the file is written; use --lang c"
            ));
        }
        warnings
    }
}

struct Match<'a> {
    /// The text that stands before the match.
    before: &'a str,
    /// The pattern's replacement, with the matched groups filled in.
    replacement: String,
}

/// Tries each pattern of `forms` on `text`, in sorted order.
fn first_match<'a>(forms: &BTreeMap<String, String>, text: &'a str) -> Option<Match<'a>> {
    forms.iter().find_map(|(pattern, template)| {
        let found = Regex::new(pattern).ok()?.captures(text)?;
        let mut replacement = String::new();
        found.expand(template, &mut replacement);
        Some(Match { before: &text[..found.get(0)?.start()], replacement })
    })
}

fn with_new_end(forms: &BTreeMap<String, String>, text: &str) -> Option<String> {
    first_match(forms, text).map(|found| found.before.to_owned() + &found.replacement)
}

fn any_matches(patterns: &[String], text: &str) -> bool {
    patterns.iter().any(|pattern| Regex::new(pattern).is_ok_and(|regex| regex.is_match(text)))
}
