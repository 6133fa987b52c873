//! A compiler's error, traced back to the line that someone wrote.

use super::{Bundle, Linted};
use crate::rustc;
use cargo_metadata::diagnostic::Diagnostic;
use workspace::Site;

#[derive(Clone)]
pub struct Fault {
    /// The place and the message.
    pub line: String,
    /// All that rustc printed about it.
    pub details: String,
    /// The crate that it is in, unless the user wrote that.
    pub library: Option<String>,
}

impl Fault {
    pub fn plain(line: String) -> Fault {
        Fault { details: line.clone(), line, library: None }
    }

    pub(super) fn of(error: &Diagnostic, bundle: &Bundle, linted: &Linted) -> Fault {
        let primary = error.spans.iter().find(|span| span.is_primary);
        let Some(span) = primary.and_then(|span| rustc::in_file(span).last()) else {
            return Fault::plain(judge::one_line(&error.message));
        };
        let at = span.byte_start as usize;
        let label = primary
            .and_then(|span| span.label.as_ref())
            .map_or(String::new(), |label| format!(" ({label})"));
        let library =
            linted.unit_at(at).and_then(|unit| bundle.libraries.get(unit.checked_sub(1)?));
        let package =
            library.map(|library| library.package).filter(|package| package.source.is_some());
        Fault {
            line: judge::one_line(&format!(
                "{}: {}{label}",
                bundle.place(&linted.joined, at),
                error.message
            )),
            details: error.rendered.clone().unwrap_or_default(),
            library: package.map(|package| package.name.to_string()),
        }
    }

    pub fn refusal(&self, bundle: &Bundle, site: &Site) -> String {
        let (site, edition, line) = (&site.name, bundle.edition, &self.line);
        match &self.library {
            Some(name) => format!(
                "cannot paste `{name}`: it does not compile as part of one file for {site}, edition {edition}: {line}"
            ),
            None => format!("the file does not compile for {site}, edition {edition}: {line}"),
        }
    }
}
