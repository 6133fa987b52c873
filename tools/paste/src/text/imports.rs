//! Reading `use` statements.

use super::tokens::Tokens;
use proc_macro2::{Span, TokenStream};

/// The segments of a path, without the `::` between them.
pub type Path = Vec<String>;

/// The last segment of a glob's path.
pub const INSIDE: &str = "*";

/// One *leaf* of a `use`. `use a::{b as c, d::*};` has two: `c` with the path `a::b`, and a glob with
/// the path `a::d::*`.
#[derive(Clone)]
pub struct Import {
    /// The name that the leaf brings into scope. A glob has none.
    pub name: Option<String>,
    pub path: Path,
    /// The leaf's last word, or its `*` if it has none. rustc underlines that word, among others,
    /// when it reports the leaf as unused.
    pub span: Span,
}

/// The leaves of `tree`, in order. `tree` is what stands between `use` and `;`.
pub fn imports(tree: TokenStream) -> Vec<Import> {
    let mut found = Vec::new();
    collect_imports(&Tokens::new(tree), Path::new(), &mut found);
    found
}

/// The leaves of the statement whose `use` stands at `at`.
pub fn imports_at(tokens: &Tokens, at: usize) -> Vec<Import> {
    imports(tokens.stream(at + 1..tokens.statement_end(at)))
}

/// `path` has the segments that stand before the braces around `tree`.
fn collect_imports(tree: &Tokens, mut path: Path, found: &mut Vec<Import>) {
    let last_word = tree.indices().rfind(|&at| tree.is_identifier(at)).unwrap_or(0);
    let Some(span) = tree.0.get(last_word).map(|token| token.span()) else { return };
    for at in tree.indices() {
        if let Some(braces) = tree.group(at) {
            for branch in Tokens::new(braces.stream()).split_at_commas() {
                collect_imports(&branch, path.clone(), found);
            }
            return;
        } else if tree.is(at, "*") {
            path.push(INSIDE.to_owned());
            found.push(Import { name: None, path, span });
            return;
        } else if tree.is_word(at, "as") {
            let name = tree.word(at + 1).unwrap_or("_".to_owned());
            found.push(Import { name: Some(name), path, span });
            return;
        }
        // `a::{self}` imports `a` itself, so that `self` is no segment.
        if path.is_empty() || !tree.is_word(at, "self") {
            path.extend(tree.word(at));
        }
    }
    if let Some(name) = path.last().cloned() {
        found.push(Import { name: Some(name), path, span });
    }
}
