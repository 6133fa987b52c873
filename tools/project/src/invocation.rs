//! Naming a command in the way that the user calls it.

use std::env;

const COMMANDS: [&str; 6] = ["archive", "judge", "paste", "round", "scaffold", "stress"];

/// Messages and help name a command by its alias, such as `cargo judge`. The installed program
/// has no aliases, so there this makes it `cargo contest judge`.
pub fn as_typed(text: &str) -> String {
    if is_installed() { without_aliases(text) } else { text.to_owned() }
}

/// Whether this program runs as `cargo contest`, and not through an alias.
pub fn is_installed() -> bool {
    env::var_os("CARGO_CONTEST_ALIAS").is_none()
}

fn without_aliases(text: &str) -> String {
    let mut text = text.to_owned();
    for command in COMMANDS {
        text = text.replace(&format!("cargo {command}"), &format!("cargo contest {command}"));
    }
    text
}
