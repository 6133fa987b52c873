//! What the compiler said during a build.

use super::cargo::Messages;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

const NO_MAIN_FUNCTION: &str = "E0601";

/// The texts have ANSI colours, so print them through `anstream`.
#[derive(Default)]
pub struct Diagnostics {
    pub warnings: Vec<String>,
    /// The errors, without those that only follow from a syntax error under `#[fastout]`.
    pub errors: Vec<String>,
}

impl Diagnostics {
    /// The warnings, and then the errors.
    pub fn in_full(&self) -> String {
        self.warnings.concat() + &self.errors.concat()
    }

    pub(super) fn of(messages: Messages) -> Diagnostics {
        let mut all = Diagnostics::default();
        let mut syntax_errors = Vec::new();
        for said in &messages.from_compiler {
            let diagnostic = &said.message;
            let list = match diagnostic.level {
                DiagnosticLevel::Warning => &mut all.warnings,
                DiagnosticLevel::Error | DiagnosticLevel::Ice => {
                    if follows_from(&syntax_errors, diagnostic) {
                        continue;
                    }
                    if diagnostic.code.is_none() {
                        syntax_errors.push(diagnostic);
                    }
                    &mut all.errors
                }
                _ => continue,
            };
            list.push(diagnostic.rendered.as_ref().unwrap_or(&diagnostic.message).clone());
        }
        // Only cargo itself tells of a build script that failed.
        if !messages.is_success && all.errors.is_empty() {
            all.errors.push(messages.stderr);
        }
        all
    }
}

/// `#[fastout]` parses its function a second time. On a syntax error it repeats that error in its
/// own words, and it drops the function, so that rustc then misses `main`.
fn follows_from(syntax_errors: &[&Diagnostic], error: &Diagnostic) -> bool {
    let Some(place) = error.spans.first() else { return false };
    let mut earlier = syntax_errors.iter().flat_map(|earlier| &earlier.spans);
    earlier.any(|earlier| {
        let is_same_file = earlier.file_name == place.file_name;
        match &error.code {
            Some(code) => is_same_file && code.code == NO_MAIN_FUNCTION,
            None => is_same_file && earlier.line_start == place.line_start,
        }
    })
}
