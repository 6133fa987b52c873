//! Reading `use` statements.

use super::tokens::Tokens;
use proc_macro2::TokenStream;

pub type Path = Vec<String>;

/// Ends the path of a glob.
pub const INSIDE: &str = "*";

/// One leaf of a `use`; a glob has no name.
#[derive(Clone)]
pub struct Import {
    pub name: Option<String>,
    pub path: Path,
}

/// The leaves of the tree after `use`, in order.
pub fn imports(tree: TokenStream) -> Vec<Import> {
    let mut found = Vec::new();
    collect_imports(&Tokens::new(tree), Path::new(), &mut found);
    found
}

/// The leaves of the statement whose `use` stands at `at`.
pub fn imports_at(tokens: &Tokens, at: usize) -> Vec<Import> {
    imports(tokens.stream(at + 1..tokens.statement_end(at)))
}

fn collect_imports(tree: &Tokens, mut path: Path, found: &mut Vec<Import>) {
    for at in 0..tree.len() {
        if let Some(group) = tree.group(at) {
            for branch in Tokens::new(group.stream()).split_at_commas() {
                collect_imports(&branch, path.clone(), found);
            }
            return;
        } else if tree.is(at, "*") {
            path.push(INSIDE.to_owned());
            return found.push(Import { name: None, path });
        } else if tree.is_word(at, "as") {
            return found.push(Import { name: tree.word(at + 1).or(Some("_".to_owned())), path });
        }
        path.extend(tree.word(at).filter(|word| word != "self" || path.is_empty()));
    }
    found.extend(path.last().cloned().map(|name| Import { name: Some(name), path }));
}
