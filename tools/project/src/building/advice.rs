//! Better advice than rustc's for the first compile errors of a newcomer.

use judge::{Site, Sites};
use std::path::Path;

/// Each text of an error, and the slip that it usually comes of.
const SLIPS: [(&str, &str); 2] = [
    ("This is a bug in `proconio`", "a comma is probably missing between two values of `input!`"),
    (
        "recursion limit reached while expanding `$crate::read_value!`",
        "in `input!`, a list is `[i32; n]`, with a semicolon",
    ),
];

/// The text of an error, with the advice put right.
pub fn amend(mut error: String, root: &Path) -> String {
    if let Some((_, slip)) = SLIPS.iter().find(|(sign, _)| error.contains(sign)) {
        error = format!("{}\nhint: {slip}\n\n", error.trim_end());
    }
    let wanted = error.split_once("`cargo add ").and_then(|(_, rest)| rest.split_once('`'));
    if let Some((name, _)) = wanted
        && let Ok(sites) = Sites::load(root)
        && let Some(listed) = sites
            .0
            .iter()
            .flat_map(Site::listed_crates)
            .find(|listed| judge::name_in_code(listed.name) == name)
    {
        return error.replace(&format!("`cargo add {name}`"), &format!("`{}`", listed.command()));
    }
    error
}
