//! Making nodes of a `use` statement. `use a::{b, c::*};` has three: the statement, the import `b`
//! and the glob `c::*`.

use super::Reader;
use crate::shake::index::node::{Kind, Node};
use crate::shake::syntax::items::Item;
use crate::shake::syntax::paths::full_imports_at;
use crate::text::imports::Import;
use crate::text::tokens::Tokens;

impl Reader<'_> {
    pub(super) fn read_use(&mut self, tokens: &Tokens, item: &Item, statement: Node) {
        let Node { unit, module, visible_in, is_conditional, .. } = statement;
        let is_written = statement.is_written();
        let parent = self.index.add(statement);
        for Import { name, path, span } in full_imports_at(tokens, item.keyword) {
            let id = self.index.add(Node {
                kind: if name.is_some() { Kind::Import(path) } else { Kind::Glob(path) },
                name: name.clone(),
                range: is_written.then(|| span.byte_range()),
                unit,
                parent,
                module,
                visible_in,
                is_conditional,
                span: Some(span),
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
