//! What the user's code can notice of being one file on another machine.

use crate::merge::Bundle;
use crate::text::source::Source;
use crate::text::tokens::{Tokens, words};
use anyhow::Result;
use proc_macro2::TokenStream;
use workspace::Site;

const PLACE_MACROS: [&str; 4] = ["column", "file", "line", "module_path"];
/// No judge reads what these print.
const UNJUDGED: [&str; 9] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "eprint",
    "eprintln",
    "panic",
    "unreachable",
];

/// A warning for each such line.
pub fn find(bundle: &Bundle, site: &Site) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for source in bundle.own_sources() {
        let needs_windows = site.windows && !words(source.tokens()?).contains("cfg");
        Finder { bundle, source, site, needs_windows, warnings: &mut warnings }
            .walk(source.tokens()?);
    }
    warnings.dedup();
    Ok(warnings)
}

struct Finder<'a> {
    bundle: &'a Bundle<'a>,
    source: &'a Source,
    site: &'a Site,
    /// The site runs Windows, and the code makes no provision for that.
    needs_windows: bool,
    warnings: &'a mut Vec<String>,
}

impl Finder<'_> {
    fn walk(&mut self, stream: TokenStream) {
        let tokens = Tokens::new(stream);
        for at in 0..tokens.len() {
            if let Some(group) = tokens.group(at) {
                let is_unjudged = tokens.is_macro_arguments(at)
                    && UNJUDGED.iter().any(|name| tokens.is_word(at - 2, name));
                if !is_unjudged {
                    self.walk(group.stream());
                }
            } else if let Some(difference) = self.difference(&tokens, at) {
                let place = self.bundle.place(self.source, tokens.range(at).start);
                self.warnings.push(format!("{place}: {difference}"));
            }
        }
    }

    fn difference(&self, tokens: &Tokens, at: usize) -> Option<String> {
        let (word, site) = (tokens.word(at)?, &self.site.name);
        let is_macro = tokens.macro_arguments(at).is_some();
        let follows =
            |prefix: &str| tokens.follows(at, "::") && tokens.is_word(at.wrapping_sub(3), prefix);
        let is_type_name =
            word.starts_with("type_name") && (tokens.is(at + 1, "::") || follows("any"));
        if is_macro && PLACE_MACROS.contains(&&*word)
            || is_type_name
            || word == "caller" && follows("Location")
        {
            Some(format!("`{word}` gives another value in the paste than under `cargo run`"))
        } else if is_macro && word == "env" {
            Some(format!("`env!` does not compile unless {site} sets that variable"))
        } else if self.needs_windows && follows("os") && ["unix", "fd", "linux"].contains(&&*word) {
            Some(format!("{site} is thought to run Windows, which has no `std::os::{word}`"))
        } else {
            None
        }
    }
}
