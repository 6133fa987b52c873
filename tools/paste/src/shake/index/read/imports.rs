//! Making nodes of a `use` statement. `use a::{b, c::*};` has three: the statement, the import `b`
//! and the glob `c::*`.

use super::Reader;
use crate::shake::index::node::{Kind, Node};
use crate::shake::syntax::items::Item;
use crate::shake::syntax::paths::OUTSIDE;
use crate::text::imports::{Import, imports};
use crate::text::seals::deeply_unsealed;
use crate::text::tokens::Tokens;
use proc_macro2::TokenStream;
use std::ops::Range;

impl Reader<'_> {
    pub(super) fn read_use(&mut self, tokens: &Tokens, item: &Item, statement: Node) {
        let Node { unit, module, visible_in, is_conditional, span, .. } = statement;
        let tree = deeply_unsealed(tokens.stream(item.keyword + 1..item.last));
        let ranges = if statement.is_written() { leaf_ends(tree.clone()) } else { Vec::new() };
        let parent = self.index.add(statement);

        for (position, Import { name, mut path }) in imports(tree).into_iter().enumerate() {
            if tokens.is(item.keyword + 1, "::") {
                path.insert(0, OUTSIDE.to_owned());
            }
            let id = self.index.add(Node {
                kind: if name.is_some() { Kind::Import(path) } else { Kind::Glob(path) },
                name: name.clone(),
                range: ranges.get(position).cloned(),
                unit,
                parent,
                module,
                visible_in,
                is_conditional,
                span,
                ..Node::default()
            });
            match name {
                // `use Trait as _` hides no other such import. So each gets a name of its own,
                // which no code can spell.
                Some(name) if name == "_" => self.index.bind(format!("_ {id:?}"), id),
                Some(name) => self.index.bind(name, id),
                None => self.index.globs.entry(module).or_default().push(id),
            }
        }
    }
}

/// The bytes of the last word of each leaf of `tree`. rustc underlines that word, among others, when
/// it reports the leaf as unused.
fn leaf_ends(tree: TokenStream) -> Vec<Range<usize>> {
    let mut ends = Vec::new();
    for branch in Tokens::new(tree).split_at_commas() {
        if let Some(group) = branch.group(branch.len() - 1) {
            ends.extend(leaf_ends(group.stream()));
        } else {
            let last_word = branch.indices().rfind(|&at| branch.is_identifier(at));
            // A lone `*` has no word.
            ends.push(branch.range(last_word.unwrap_or(0)));
        }
    }
    ends
}
