//! What the compiler said during a build.

use super::cargo::Messages;
use cargo_metadata::diagnostic::DiagnosticLevel;

/// The texts have ANSI colours, so print them through `anstream`.
#[derive(Default)]
pub struct Diagnostics {
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
}

impl Diagnostics {
    /// The warnings, and then the errors.
    pub fn in_full(&self) -> String {
        self.warnings.concat() + &self.errors.concat()
    }

    pub(super) fn of(messages: Messages) -> Diagnostics {
        let mut all = Diagnostics::default();
        for said in messages.from_compiler {
            let text = said.message.rendered.unwrap_or(said.message.message);
            match said.message.level {
                DiagnosticLevel::Warning => all.warnings.push(text),
                DiagnosticLevel::Error | DiagnosticLevel::Ice => all.errors.push(text),
                _ => {}
            }
        }
        // Only cargo itself tells of a build script that failed.
        if !messages.is_success && all.errors.is_empty() {
            all.errors.push(messages.stderr);
        }
        all
    }
}
