//! Filling in a template's variables.

use super::names;
use judge::one_line;
use regex_lite::{Captures, Regex};

/// A comment or a string. The character literal of a quote is there so that it starts no string.
const TEXT: &str = r#"//.*|(?s:/\*.*?\*/)|'\\?"'|"(?s:\\.|[^"\\])*""#;

pub struct Variables<'a> {
    pub name: &'a str,
    /// The title and the URL come from a web page, so they may hold anything.
    pub title: &'a str,
    pub url: &'a str,
}

impl Variables<'_> {
    /// The title and the URL are filled in only within comments and strings, where they stay text.
    pub fn fill(&self, template: &str) -> String {
        let template = template
            .replace("PROBLEM_NAME", self.name)
            .replace("PROBLEM_IDENTIFIER", &names::folded(self.name));
        let [text, variable] =
            [TEXT, "PROBLEM_(TITLE|URL)"].map(|it| Regex::new(it).expect("it is valid"));
        let fill_in = |text: &Captures| {
            let value = |variable: &Captures| {
                harmless(if &variable[1] == "URL" { self.url } else { self.title }, &text[0])
            };
            variable.replace_all(&text[0], value).into_owned()
        };
        text.replace_all(&template, fill_in).into_owned()
    }
}

/// `value` without whatever could end or change the comment or the string `around` it.
fn harmless(value: &str, around: &str) -> String {
    let mut value = one_line(value).replace('"', "'").replace('\\', "/");
    if around.starts_with('"') {
        // Any string may be a format string, in which braces would name a variable.
        return value.replace('{', "(").replace('}', ")");
    }
    if around.starts_with("/*") {
        value = value.replace('*', "x");
        if value.is_empty() || value.ends_with('/') {
            value.push(' ');
        }
    }
    // A comment that starts so would be a doc comment.
    if value.starts_with(['/', '!']) { format!(" {value}") } else { value }
}
