//! Warning about the user's code that compiles here, and may not on the site's machine.

use crate::merge::Bundle;
use crate::text::tokens::{Tokens, for_each_token, words};
use anyhow::Result;
use judge::Site;

/// A warning for each such line.
pub fn find(bundle: &Bundle, site: &Site) -> Result<Vec<String>> {
    let name = &site.name;
    let mut warnings = Vec::new();
    for source in bundle.own_sources() {
        // Code with a `cfg` has most likely made provision for Windows.
        let needs_windows = site.windows && !words(source.tokens()?).contains("cfg");
        for_each_token(source.tokens()?, |tokens, at| {
            let text = if tokens.is_word(at, "env") && tokens.macro_arguments(at).is_some() {
                format!("`env!` does not compile unless {name} sets that variable")
            } else if needs_windows && is_unix_module(tokens, at) {
                let module = &tokens.0[at];
                format!("{name} is thought to run Windows, which has no `std::os::{module}`")
            } else {
                return;
            };
            warnings.push(format!("{}: {text}", bundle.place(source, tokens.range(at).start)));
        });
    }
    warnings.dedup();
    Ok(warnings)
}

/// Whether the last word of a path such as `os::unix` stands at `at`.
fn is_unix_module(tokens: &Tokens, at: usize) -> bool {
    tokens.is_any_word(at, &["unix", "fd", "linux"])
        && tokens.follows(at, "::")
        && tokens.is_word(at.wrapping_sub(3), "os")
}
