//! Making nodes of items.

use super::calls::Expander;
use super::{ANY, CONSTANT, Call, FUNCTION, MACRO, MODULE, OUTSIDE, TYPE};
use super::{Id, Index, Kind, Node, Program, Sorts};
use crate::shake::items::{Item, is_any, opened, split, without_seals};
use crate::text::imports::{Import, imports};
use crate::text::tokens::{Tokens, words};
use anyhow::{Result, bail};
use proc_macro2::{Delimiter, TokenStream};
use std::ops::Range;

/// The attributes that make an item matter although nothing names it.
const EFFECTS: [&str; 6] =
    ["export_name", "global_allocator", "link", "link_section", "no_mangle", "used"];

pub struct Reader<'a> {
    pub index: Index,
    pub program: &'a Program<'a>,
    pub expander: Expander,
}

/// Where items stand.
#[derive(Clone, Copy)]
pub struct Place {
    pub parent: Id,
    pub module: Id,
    /// The trait or impl.
    pub owner: Option<Id>,
    pub is_conditional: bool,
    /// The written call of which they are made, if they are not written themselves.
    pub made_by: Option<Id>,
    /// The entry of a call's list of which they are made.
    pub entry: Option<Id>,
}

pub fn all(index: Index, program: &Program) -> Result<Index> {
    let mut reader = Reader { index, program, expander: Expander::new(program.source.text.len()) };
    let (parent, module) = (Index::ROOT, Index::ROOT);
    let top =
        Place { parent, module, owner: None, is_conditional: false, made_by: None, entry: None };
    if reader.items(program.source.tokens()?, top).is_none() {
        program.source.parse()?;
        bail!("the code holds an item of a kind that `cargo paste` does not know");
    }
    reader.expand_written_calls();
    Ok(reader.index)
}

impl Reader<'_> {
    /// `None` if `code` holds anything but items.
    pub fn items(&mut self, code: TokenStream, mut place: Place) -> Option<()> {
        let tokens = opened(code);
        if has_inner_attribute(&tokens, "cfg") {
            place.is_conditional = true;
            self.index.nodes[place.parent].is_conditional = true;
        }
        if has_inner_attribute(&tokens, "macro_use") {
            self.expander.macro_uses.insert(place.module);
        }
        split(&tokens)?.iter().try_for_each(|item| self.item(&tokens, item, place))
    }

    fn item(&mut self, tokens: &Tokens, item: &Item, place: Place) -> Option<()> {
        let attributes: Vec<Tokens> = item.attributes(tokens).collect();
        if place.made_by.is_some() && attributes.iter().any(is_never_compiled) {
            return Some(());
        }
        let has = |name: &str| attributes.iter().any(|attribute| attribute.is_word(0, name));
        let mut node = self.node(tokens, item, place);
        node.is_conditional |= has("cfg");
        if let Some(bang) = item.bang {
            return self.macro_item(tokens, item, bang, node, place);
        }
        let at = item.keyword + 1 + usize::from(tokens.is_word(item.keyword + 1, "mut"));
        node.name = tokens.word(at).unwrap_or_default();
        (node.kind, node.sorts) = kind_of(tokens, item);
        let has_effect = |attribute: &Tokens| {
            let is_wrapped = is_any(attribute, 0, &["cfg_attr", "unsafe"]);
            is_any(attribute, 0, &EFFECTS)
                || is_wrapped && {
                    let words = words(attribute.stream(0..attribute.len()));
                    EFFECTS.iter().any(|effect| words.contains(*effect))
                }
        };
        let is_unnamed = node.name == "_" || attributes.iter().any(has_effect);
        if let Some(owner) = place.owner {
            if is_unnamed || matches!(node.kind, Kind::Alias) {
                node.name.clear();
            }
            self.index.add(Node { kind: Kind::Member { owner }, ..node });
            return Some(());
        }
        match node.kind {
            Kind::Module | Kind::Trait | Kind::Impl => {
                return self.container(tokens, item, node, place, has("macro_use"));
            }
            Kind::Use => self.use_item(tokens, item, node),
            _ => {
                let mut names = vec![node.name.clone()];
                if let Kind::Import(_) = node.kind {
                    names = Vec::from_iter(tokens.word(item.last - 1));
                } else if let Some(block) = tokens.group(item.keyword) {
                    // Any word of an `extern` block may be a name that it declares.
                    (names, node.is_conditional) = (Vec::from_iter(words(block.stream())), true);
                }
                if is_unnamed && matches!(node.kind, Kind::Value) {
                    node.kind = Kind::Unnamed;
                }
                let id = self.index.add(node);
                names.into_iter().for_each(|name| self.index.bind(name, id));
            }
        }
        Some(())
    }

    /// What all kinds of item have alike.
    fn node(&mut self, tokens: &Tokens, item: &Item, place: Place) -> Node {
        let Place { parent, module, is_conditional, .. } = place;
        let visible_in = match (item.start..item.keyword).find(|&at| tokens.is_word(at, "pub")) {
            None => module,
            Some(at) => match tokens.group(at + 1).filter(|_| at + 1 < item.keyword) {
                None => Index::ROOT,
                Some(limit) => self.module_around(module, &opened(limit.stream())),
            },
        };
        Node {
            unit: self.index[module].unit,
            parent,
            module,
            visible_in,
            is_conditional,
            range: place.made_by.is_none().then(|| item.range(tokens)),
            pieces: self.pieces_of(tokens, item, place),
            tokens: tokens.stream(item.start..item.last + 1),
            span: Some(tokens.0[item.keyword].span()),
            ..Node::default()
        }
    }

    /// The module that the inside of `pub(…)` names.
    fn module_around(&self, module: Id, limit: &Tokens) -> Id {
        let around = Vec::from_iter(self.index.outwards(module));
        let steps = (0..limit.len()).filter_map(|at| limit.word(at));
        let distance = steps.fold(0, |distance: usize, step| match step.as_str() {
            "in" | "self" => distance,
            "super" => distance + 1,
            "crate" => around.len() - 1,
            _ => distance.saturating_sub(1),
        });
        around.get(distance).copied().unwrap_or(Index::ROOT)
    }

    fn container(
        &mut self,
        tokens: &Tokens,
        item: &Item,
        mut node: Node,
        place: Place,
        is_macro_use: bool,
    ) -> Option<()> {
        node.tokens = tokens.stream(item.start..item.last);
        let (id, body) = (self.index.ids().end, tokens.group(item.last));
        let mut inside =
            Place { parent: id, is_conditional: node.is_conditional, entry: None, ..place };
        if let Kind::Module = node.kind {
            inside.module = id;
            let next = self.program.places.get(self.index.unit_roots.len());
            if let (Some(own), Some(next)) = (&node.range, next)
                && own.contains(&next.start)
            {
                node.unit = self.index.unit_roots.len();
                self.index.unit_roots.push(id);
            }
            if is_macro_use {
                self.expander.macro_uses.insert(id);
            }
        } else {
            inside.owner = Some(id);
        }
        let name = (!matches!(node.kind, Kind::Impl)).then(|| node.name.clone());
        self.index.add(node);
        name.into_iter().for_each(|name| self.index.bind(name, id));
        body.map_or(Some(()), |body| self.items(body.stream(), inside))
    }

    fn use_item(&mut self, tokens: &Tokens, item: &Item, node: Node) {
        let Node { unit, module, visible_in, is_conditional, span, .. } = node;
        let tree = without_seals(tokens.stream(item.keyword + 1..item.last));
        let mut ranges = node.range.as_ref().map(|_| leaf_ends(tree.clone())).into_iter().flatten();
        let parent = self.index.add(node);
        for Import { name, mut path } in imports(tree) {
            if tokens.is(item.keyword + 1, "::") {
                path.insert(0, OUTSIDE.to_owned());
            }
            let id = self.index.add(Node {
                kind: if name.is_some() { Kind::Import(path) } else { Kind::Glob(path) },
                name: name.clone().unwrap_or_default(),
                range: ranges.next(),
                ..Node { unit, parent, module, visible_in, is_conditional, span, ..Node::default() }
            });
            match name {
                Some(name) if name == "_" => self.index.bind(format!("_ {id}"), id),
                Some(name) => self.index.bind(name, id),
                None => self.index.globs.entry(module).or_default().push(id),
            }
        }
    }

    fn macro_item(
        &mut self,
        tokens: &Tokens,
        item: &Item,
        bang: usize,
        mut node: Node,
        place: Place,
    ) -> Option<()> {
        let group = (bang..=item.last).find_map(|at| tokens.group(at))?.clone();
        if let Some(name) = tokens.word(bang + 1) {
            let is_exported = tokens.attribute_before(item.keyword, "macro_export").is_some();
            let node = Node { kind: Kind::Macro, name: name.clone(), sorts: MACRO, ..node };
            let id = self.index.add(node);
            self.index.macros.entry(name.clone()).or_default().push(id);
            if is_exported {
                self.index.nodes[id].visible_in = Index::ROOT;
                self.index.bind_in(Index::ROOT, name, id);
            }
            self.define(id, group.stream(), place);
        } else {
            let path = Vec::from_iter((item.keyword..bang).filter_map(|at| tokens.word(at)));
            node.name = format!("{}!", path.last()?);
            node.kind = Kind::Call(Call { path, owner: place.owner, ..Call::default() });
            let inside = Place { is_conditional: node.is_conditional, ..place };
            // What an unknown macro defines may be of any sort, and public.
            let id = self.index.add(Node { sorts: ANY, visible_in: Index::ROOT, ..node });
            self.call(id, group, inside);
        }
        Some(())
    }
}

fn kind_of(tokens: &Tokens, item: &Item) -> (Kind, Sorts) {
    let has_braces = tokens.is_group(item.last, Delimiter::Brace);
    match tokens.word(item.keyword).unwrap_or_default().as_str() {
        "mod" => (Kind::Module, MODULE),
        "fn" => (Kind::Value, FUNCTION),
        "const" | "static" => (Kind::Value, CONSTANT),
        "enum" => (Kind::Type { variants: variants(tokens, item) }, TYPE),
        "struct" | "union" => {
            (Kind::Type { variants: Vec::new() }, if has_braces { TYPE } else { TYPE | CONSTANT })
        }
        "type" => (Kind::Alias, TYPE),
        "trait" => (Kind::Trait, TYPE),
        "impl" => (Kind::Impl, 0),
        "use" => (Kind::Use, 0),
        "crate" if tokens.is_word(item.keyword + 1, "self") => {
            (Kind::Import(vec!["crate".to_owned()]), 0)
        }
        "crate" => (Kind::Import(vec![OUTSIDE.to_owned()]), 0),
        _ => (Kind::Value, FUNCTION | CONSTANT),
    }
}

fn variants(tokens: &Tokens, item: &Item) -> Vec<String> {
    let body = tokens.group(item.last).map(|body| opened(body.stream()).split_at_commas());
    let name = |variant: Tokens| (0..variant.len()).find_map(|at| variant.word(at));
    body.into_iter().flatten().filter_map(name).collect()
}

fn has_inner_attribute(tokens: &Tokens, name: &str) -> bool {
    tokens.inner_attributes().any(|at| tokens.is_attribute(at, name))
}

/// A test, or what the loader found to be configured out.
fn is_never_compiled(attribute: &Tokens) -> bool {
    attribute.is_word(0, "test")
        || attribute.is_word(0, "cfg")
            && attribute.group(1).is_some_and(|it| it.stream().to_string() == "any ()")
}

/// The last word of each leaf of a tree of imports, which rustc points at if the leaf is unused.
fn leaf_ends(tree: TokenStream) -> Vec<Range<usize>> {
    let ends = |branch: Tokens| match branch.group(branch.len() - 1) {
        Some(group) => leaf_ends(group.stream()),
        None => {
            let word = (0..branch.len()).rfind(|&at| branch.word(at).is_some());
            Vec::from([branch.range(word.unwrap_or(0))])
        }
    };
    Tokens::new(tree).split_at_commas().into_iter().flat_map(ends).collect()
}
