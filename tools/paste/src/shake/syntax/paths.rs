//! Reading paths such as `a::b::c`.

use crate::text::imports::{Import, Path, imports};
use crate::text::seals::deeply_unsealed;
use crate::text::tokens::Tokens;

/// The first segment of a path that surely leaves the paste, such as `::std::mem`.
pub const OUTSIDE: &str = "::";

/// A path among tokens.
pub struct PathAt {
    pub path: Path,
    /// The index of its last token.
    pub last: usize,
}

/// The path that starts with the word at `at`. The path is empty if no word stands there.
pub fn path_at(tokens: &Tokens, at: usize) -> PathAt {
    let mut path = Vec::from_iter(tokens.word(at));
    let mut last = at;
    // `::` is two tokens.
    while tokens.is(last + 1, "::")
        && let Some(segment) = tokens.word(last + 3)
    {
        path.push(segment);
        last += 3;
    }
    PathAt { path, last }
}

/// The path that starts at `at` with a word or with `::`. A lifetime's name is no path.
pub fn full_path_at(tokens: &Tokens, at: usize) -> Option<PathAt> {
    let is_rooted = tokens.is(at, "::");
    let mut found = path_at(tokens, if is_rooted { at + 2 } else { at });
    if found.path.is_empty() || tokens.follows(at, "'") {
        return None;
    }
    if is_rooted {
        found.path.insert(0, OUTSIDE.to_owned());
    }
    Some(found)
}

/// The leaves of the statement whose `use` stands at `at`. After `use ::`, each starts with [`OUTSIDE`].
pub fn full_imports_at(tokens: &Tokens, at: usize) -> Vec<Import> {
    let mut leaves = imports(deeply_unsealed(tokens.stream(at + 1..tokens.statement_end(at))));
    if tokens.is(at + 1, "::") {
        leaves.iter_mut().for_each(|leaf| leaf.path.insert(0, OUTSIDE.to_owned()));
    }
    leaves
}

/// The path that a type or trait starts with: `Map` in `&'a mut Map<u8>`. A tuple, an array and a
/// macro's call have none.
pub fn head(tokens: &Tokens) -> Option<Path> {
    let is_prefix = |at| {
        tokens.is(at, "&")
            || tokens.is(at, "'")
            || tokens.follows(at, "'")
            || tokens.is_any_word(at, &["dyn", "mut"])
    };
    let start = tokens.indices().find(|&at| !is_prefix(at))?;
    let PathAt { path, last } = full_path_at(tokens, start)?;
    if tokens.is(last + 1, "!") { None } else { Some(path) }
}
