//! A compiler's error, traced back to the line that someone wrote.

use super::{Bundle, Joined};
use crate::rustc;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge::Site;
use std::fmt;

/// Why a bundle does not compile, or is not the same program. Another recipe may mend it.
#[derive(Clone, Debug)]
pub struct Fault {
    pub culprit: Culprit,
    /// The place and the message.
    pub line: String,
    /// Everything that rustc printed about the error.
    pub details: String,
    /// The place and rustc's code for the error, which stay the same when its wording changes.
    pub identity: String,
}

/// Where a fault lies.
#[derive(Clone, Debug, PartialEq)]
pub enum Culprit {
    Solution,
    /// A library that the user wrote.
    OwnLibrary,
    /// Someone else's crate, with its name.
    PublishedCrate(String),
    /// Our build of the site's crates. The user's code is not to blame.
    SiteCrates,
    /// The finished file as a whole. The fault's line is then a complete refusal.
    WholeFile,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.line)
    }
}

impl Fault {
    pub fn new(culprit: Culprit, line: String) -> Fault {
        Fault { culprit, details: line.clone(), identity: line.clone(), line }
    }

    pub(super) fn of(error: &Diagnostic, bundle: &Bundle, joined: &Joined) -> Fault {
        let primary = rustc::primary_span(error);
        let Some(span) = primary.and_then(|span| rustc::in_file(span).last()) else {
            return Fault::new(Culprit::Solution, printable(&error.message));
        };
        let at = span.byte_start as usize;
        let place = bundle.place(&joined.source, at);
        let code = error.code.as_ref().map_or(&error.message, |code| &code.code);
        let identity = format!("{place}: {code}");
        let mut line = format!("{place}: {}", error.message);
        if let Some(label) = primary.and_then(|span| span.label.as_ref()) {
            line += &format!(" ({label})");
        }
        let unit = joined.unit_at(at).unwrap_or_default();
        if bundle.is_own(unit) && bundle.written_in(unit) < Edition::E2021 {
            line += &format!("; {}", crate::refusal::MOVE_ON);
        }
        let library = bundle.library(unit);
        let culprit = match library {
            None => Culprit::Solution,
            Some(library) if library.package.source.is_none() => Culprit::OwnLibrary,
            Some(library) => Culprit::PublishedCrate(library.package.name.to_string()),
        };
        let details = error.rendered.clone().unwrap_or_default();
        Fault { culprit, line: printable(&line), details, identity }
    }

    pub fn refusal(&self, bundle: &Bundle, site: &Site) -> String {
        let (site, edition, line) = (&site.name, bundle.edition_on(site), &self.line);
        match &self.culprit {
            Culprit::Solution | Culprit::OwnLibrary => {
                format!("the file does not compile for {site}, edition {edition}: {line}")
            }
            Culprit::PublishedCrate(name) => format!(
                "cannot paste `{name}`: it does not compile as part of one file for {site}, edition {edition}: {line}"
            ),
            Culprit::SiteCrates => format!(
                "cannot build {site}'s crates here, which is no fault of your solution: {line}"
            ),
            Culprit::WholeFile => line.clone(),
        }
    }
}

/// `text` with its lines, and without other control characters.
fn printable(text: &str) -> String {
    text.lines().map(judge::one_line).collect::<Vec<_>>().join("\n")
}
