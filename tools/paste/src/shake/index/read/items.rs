//! Making nodes of ordinary items.

use super::{Place, Reader, Reading, Unreadable};
use crate::merge::Unit;
use crate::shake::index::node::{Id, Kind, Node};
use crate::shake::syntax::Sorts;
use crate::shake::syntax::items::Item;
use crate::shake::syntax::paths::OUTSIDE;
use crate::text::seals::unsealed;
use crate::text::tokens::{Tokens, words};
use proc_macro2::{Delimiter, Group, TokenStream};
use std::collections::BTreeSet;

/// The attributes that make an item matter although nothing names it.
const EFFECTS: [&str; 6] =
    ["export_name", "global_allocator", "link", "link_section", "no_mangle", "used"];

impl Reader<'_> {
    pub(super) fn read_items(&mut self, code: TokenStream, mut place: Place) -> Reading {
        let tokens = unsealed(code);
        if has_inner_attribute(&tokens, "cfg") {
            place.is_conditional = true;
            self.index.nodes[place.parent].is_conditional = true;
        }
        if has_inner_attribute(&tokens, "macro_use") {
            self.macro_use_modules.insert(place.module);
        }
        for item in Item::all(&tokens).ok_or(Unreadable)? {
            self.read_item(&tokens, &item, place)?;
        }
        Ok(())
    }

    fn read_item(&mut self, tokens: &Tokens, item: &Item, place: Place) -> Reading {
        let attributes = item.attributes(tokens);
        if place.is_made && attributes.iter().any(is_never_compiled) {
            return Ok(());
        }
        let mut node = self.start_node(tokens, item, place);
        node.is_conditional |= attributes.iter().any(|each| each.is_word(0, "cfg"));
        if let Some(bang) = item.bang {
            return self.read_macro_or_call(tokens, item, bang, node, place);
        }
        (node.kind, node.sorts) = kind_of(tokens, item);
        node.name = name_of(tokens, item);
        let works_unnamed = node.is_named("_") || attributes.iter().any(has_effect);

        if let Some(owner) = place.owner {
            if works_unnamed || matches!(node.kind, Kind::Alias) {
                node.name = None;
            }
            self.index.add(Node { kind: Kind::Member { owner }, ..node });
            return Ok(());
        }
        match node.kind {
            Kind::Module | Kind::Trait | Kind::Impl => {
                return self.read_container(tokens, item, node, place);
            }
            Kind::Use => self.read_use(tokens, item, node),
            Kind::Value if works_unnamed => {
                self.add_and_bind(tokens, item, Node { kind: Kind::Unnamed, ..node });
            }
            _ => self.add_and_bind(tokens, item, node),
        }
        Ok(())
    }

    /// A node with the fields that all kinds of item fill in alike.
    fn start_node(&mut self, tokens: &Tokens, item: &Item, place: Place) -> Node {
        Node {
            unit: self.index[place.module].unit,
            parent: place.parent,
            module: place.module,
            visible_in: self.visibility(tokens, item, place.module),
            is_conditional: place.is_conditional,
            range: if place.is_made { None } else { Some(item.range(tokens)) },
            pieces: self.pieces_of(tokens, item, place),
            tokens: tokens.stream(item.start..item.last + 1),
            span: Some(tokens.0[item.keyword].span()),
            ..Node::default()
        }
    }

    /// The module outside which `item`, which stands in `module`, cannot be named.
    fn visibility(&self, tokens: &Tokens, item: &Item, module: Id) -> Id {
        let keyword = (item.start..item.keyword).find(|&at| tokens.is_word(at, "pub"));
        let Some(at) = keyword else { return module };
        match tokens.group(at + 1) {
            Some(limit) if at + 1 < item.keyword => self.limit_of_visibility(limit, module),
            _ => Id::ROOT,
        }
    }

    /// The module that the brackets of `pub(…)` name. It is always `module` or one around it, so it
    /// is enough to count the steps outwards.
    fn limit_of_visibility(&self, limit: &Group, module: Id) -> Id {
        let outwards: Vec<Id> = self.index.outwards(module).collect();
        let path = unsealed(limit.stream());
        let mut distance = 0;
        for at in path.indices() {
            match path.word(at).as_deref() {
                None | Some("in" | "self") => {}
                Some("super") => distance += 1,
                Some("crate") => distance = outwards.len() - 1,
                Some(_) => distance = distance.saturating_sub(1),
            }
        }
        outwards.get(distance).copied().unwrap_or(Id::ROOT)
    }

    /// Adds an item that has no children, and puts its names into its module.
    fn add_and_bind(&mut self, tokens: &Tokens, item: &Item, mut node: Node) {
        let mut names = BTreeSet::new();
        if let Kind::Import(_) = node.kind {
            // `extern crate a;` binds `a`, and `extern crate a as b;` binds `b`.
            names.extend(tokens.word(item.last - 1));
        } else if let Some(block) = tokens.group(item.keyword) {
            // Any word of an `extern` block may be a name that it declares, but none surely is.
            names = words(block.stream());
            node.is_conditional = true;
        } else {
            names.extend(node.name.clone());
        }
        let id = self.index.add(node);
        for name in names {
            self.index.bind(name, id);
        }
    }

    /// Adds a module, trait or impl, and then the items inside it.
    fn read_container(
        &mut self,
        tokens: &Tokens,
        item: &Item,
        mut node: Node,
        place: Place,
    ) -> Reading {
        node.tokens = tokens.stream(item.start..item.last);
        let is_module = matches!(node.kind, Kind::Module);
        let library = if is_module { self.library_inside(&node) } else { None };
        node.unit = library.unwrap_or(node.unit);
        let (name, is_conditional) = (node.name.clone(), node.is_conditional);

        let id = self.index.add(node);
        if let Some(name) = name {
            self.index.bind(name, id);
        }
        if library.is_some() {
            self.index.unit_roots.push(id);
        }
        if is_module && item.attributes(tokens).iter().any(|each| each.is_word(0, "macro_use")) {
            self.macro_use_modules.insert(id);
        }

        let Some(body) = tokens.group(item.last) else { return Ok(()) };
        let mut inside = Place { parent: id, is_conditional, entry: None, ..place };
        if is_module {
            inside.module = id;
        } else {
            inside.owner = Some(id);
        }
        self.read_items(body.stream(), inside)
    }

    /// The next library of the bundle, if `module` is the one that holds its code.
    fn library_inside(&self, module: &Node) -> Option<Unit> {
        let next = self.index.unit_roots.libraries.len();
        let start = self.program.places.libraries.get(next)?.start;
        if module.range.as_ref()?.contains(&start) { Some(Unit::Library(next)) } else { None }
    }
}

fn kind_of(tokens: &Tokens, item: &Item) -> (Kind, Sorts) {
    match tokens.word(item.keyword).as_deref() {
        Some("mod") => (Kind::Module, Sorts::MODULE),
        Some("fn") => (Kind::Value, Sorts::FUNCTION),
        Some("const" | "static") => (Kind::Value, Sorts::CONSTANT),
        Some("enum") => (Kind::Type { variants: variants(tokens, item) }, Sorts::TYPE),
        Some("struct" | "union") => {
            // `struct Unit;` and `struct Pair(u8, u8);` also define a value.
            let has_braces = tokens.is_group(item.last, Delimiter::Brace);
            let sorts = if has_braces { Sorts::TYPE } else { Sorts::TYPE | Sorts::CONSTANT };
            (Kind::Type { variants: Vec::new() }, sorts)
        }
        Some("type") => (Kind::Alias, Sorts::TYPE),
        Some("trait") => (Kind::Trait, Sorts::TYPE),
        Some("impl") => (Kind::Impl, Sorts::NONE),
        Some("use") => (Kind::Use, Sorts::NONE),
        Some("crate") => {
            // This is `extern crate`.
            let start = if tokens.is_word(item.keyword + 1, "self") { "crate" } else { OUTSIDE };
            (Kind::Import(vec![start.to_owned()]), Sorts::NONE)
        }
        // This is an `extern` block.
        _ => (Kind::Value, Sorts::VALUE),
    }
}

fn name_of(tokens: &Tokens, item: &Item) -> Option<String> {
    let is_extern_block = tokens.group(item.keyword).is_some();
    if is_extern_block || tokens.is_any_word(item.keyword, &["impl", "use"]) {
        return None;
    }
    let is_mutable = tokens.is_word(item.keyword + 1, "mut");
    tokens.word(if is_mutable { item.keyword + 2 } else { item.keyword + 1 })
}

fn variants(tokens: &Tokens, item: &Item) -> Vec<String> {
    let Some(body) = tokens.group(item.last) else { return Vec::new() };
    let first_word = |variant: &Tokens| variant.indices().find_map(|at| variant.word(at));
    unsealed(body.stream()).split_at_commas().iter().filter_map(first_word).collect()
}

fn has_inner_attribute(tokens: &Tokens, name: &str) -> bool {
    tokens.inner_attributes().any(|at| tokens.is_attribute(at, name))
}

/// Whether `attribute` is one of [`EFFECTS`], perhaps wrapped as in `unsafe(no_mangle)`.
fn has_effect(attribute: &Tokens) -> bool {
    if attribute.is_any_word(0, &["cfg_attr", "unsafe"]) {
        let inside = words(attribute.whole());
        return EFFECTS.into_iter().any(|effect| inside.contains(effect));
    }
    attribute.is_any_word(0, &EFFECTS)
}

/// Whether `attribute` is `test` or `cfg(any())`. The loader writes the second for a false `cfg`.
fn is_never_compiled(attribute: &Tokens) -> bool {
    let is_false = |condition: &Group| condition.stream().to_string() == "any ()";
    attribute.is_word(0, "test")
        || attribute.is_word(0, "cfg") && attribute.group(1).is_some_and(is_false)
}
