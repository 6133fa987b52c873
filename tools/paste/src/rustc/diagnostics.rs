//! The structured parts of rustc's messages: codes, spans and suggestions.

use super::FILE;
use crate::text::tokens::is_outside_name;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::iter;
use std::ops::Range;
use std::path::Path;

/// Reads what rustc printed under `--error-format=json`. Other lines are skipped.
pub fn parse_diagnostics(stderr: &[u8]) -> Vec<Diagnostic> {
    let lines = stderr.split(|&byte| byte == b'\n');
    lines.filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

/// Whether `diagnostic` has this `code`: a lint's name, or an error's number such as `E0599`.
pub fn is_from(diagnostic: &Diagnostic, code: &str) -> bool {
    diagnostic.code.as_ref().is_some_and(|own| own.code == code)
}

/// The first place that rustc underlines with `^^^`.
pub fn primary_span(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    diagnostic.spans.iter().find(|span| span.is_primary)
}

/// Every word of the source that rustc underlines with `^^^`.
pub fn highlighted_words(diagnostic: &Diagnostic) -> Vec<String> {
    let mut words = Vec::new();
    for span in diagnostic.spans.iter().filter(|span| span.is_primary) {
        for line in &span.text {
            // rustc counts characters, from 1.
            let (start, end) = (line.highlight_start - 1, line.highlight_end - 1);
            let text: String = line.text.chars().take(end).skip(start).collect();
            words.extend(text.split(is_outside_name).map(str::to_owned));
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

pub fn bytes(span: &DiagnosticSpan) -> Range<usize> {
    span.byte_start as usize..span.byte_end as usize
}

/// Whether `span` is in the text given to [`command`](super::command), and not in `std` or in a
/// site's crate.
pub fn is_in_file(span: &DiagnosticSpan) -> bool {
    Path::new(&span.file_name).ends_with(FILE)
}

/// `span` and the macro calls that led to it, innermost first, as far as they are in that text.
pub fn in_file(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    let callers = iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
    callers.filter(|span| is_in_file(span))
}

/// The replacements that `cargo fix` would make or, if `takes_doubtful`, any that rustc suggests.
pub fn fixes(
    diagnostic: &Diagnostic,
    takes_doubtful: bool,
) -> impl Iterator<Item = (&DiagnosticSpan, &str)> {
    let is_taken = move |span: &DiagnosticSpan| match span.suggestion_applicability {
        Some(Applicability::MachineApplicable) => true,
        Some(Applicability::MaybeIncorrect) => takes_doubtful,
        _ => false,
    };
    // Further suggestions are alternatives to the first.
    let first = diagnostic.children.iter().find(move |child| child.spans.iter().any(is_taken));
    let spans = first.into_iter().flat_map(|child| &child.spans);
    spans.filter_map(|span| Some((span, span.suggested_replacement.as_deref()?)))
}
