//! Every piece of the program that can stay or go on its own.

use super::mentions::Mentions;
use super::outline::{Header, Outline};
use crate::text::imports::{Import, Path, imports};
use crate::text::source::Source;
use crate::text::tokens::{Tokens, name};
use anyhow::Result;
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

pub type Id = usize;

pub enum Kind {
    Module,
    /// A function, constant or static.
    Value,
    ExternCrate,
    /// A struct, union or enum.
    Type {
        variants: Vec<String>,
    },
    Alias(Vec<Path>),
    Trait {
        members: Vec<String>,
    },
    Impl(Header),
    /// An item of a trait or impl. One without a name stays as long as its parent does.
    Member {
        name: Option<String>,
        implements: Option<Path>,
    },
    Import(Path),
    Glob(Path),
    Macro,
    /// A macro call that stands for items.
    Expansion(Outline),
    /// Has an effect without being named, like `#[global_allocator]`.
    Unnamed,
}

pub struct Node {
    /// 0 for the solution, then the libraries in order.
    pub unit: usize,
    /// The module, trait or impl that it is in.
    pub parent: Id,
    /// The module in which its names are looked up.
    pub module: Id,
    pub kind: Kind,
    /// Written without `pub`, so only globs inside its own module see it.
    pub is_private: bool,
    pub range: Range<usize>,
    /// Its code, without that of its children.
    pub tokens: TokenStream,
    /// What a report on sizes calls it; empty if it is not listed there.
    pub label: String,
}

#[derive(Default)]
pub struct Index {
    nodes: Vec<Node>,
    names: HashMap<Id, BTreeMap<String, Vec<Id>>>,
    globs: HashMap<Id, Vec<Id>>,
    /// `macro_rules` by name; their scope follows the text, not the modules.
    pub macros: HashMap<String, Vec<Id>>,
    pub unit_roots: Vec<Id>,
    /// Each `use` with its leaves, in order.
    pub uses: Vec<(syn::ItemUse, Vec<Id>)>,
}

impl std::ops::Index<Id> for Index {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Index {
    pub const ROOT: Id = 0;

    pub fn build(solution: &Source, libraries: &[super::Unit]) -> Result<Index> {
        let mut index = Index::default();
        let units = [("", solution)]
            .into_iter()
            .chain(libraries.iter().map(|each| (each.module, each.source)));
        for (unit, (name, source)) in units.enumerate() {
            let (id, range) = (index.nodes.len(), 0..source.text.len());
            let (tokens, label) = Default::default();
            index.nodes.push(Node {
                unit,
                parent: Self::ROOT,
                module: Self::ROOT,
                kind: Kind::Module,
                is_private: false,
                range,
                tokens,
                label,
            });
            index.unit_roots.push(id);
            if unit > 0 {
                index.bind(Self::ROOT, name.to_owned(), id);
            }
            source.parse()?.items.iter().for_each(|item| index.item(id, item));
        }
        index.outline_expansions();
        Ok(index)
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.nodes.len()
    }

    pub fn names(&self, module: Id) -> impl Iterator<Item = (&String, &Vec<Id>)> {
        self.names.get(&module).into_iter().flatten()
    }

    pub fn named(&self, module: Id, name: &str) -> &[Id] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    pub fn globs(&self, module: Id) -> &[Id] {
        self.globs.get(&module).map_or(&[], Vec::as_slice)
    }

    /// Whether code in `viewer` may use `id`.
    pub fn is_visible(&self, id: Id, viewer: Id) -> bool {
        let mut outwards = std::iter::successors(Some(viewer), |&module| {
            (module != Self::ROOT).then(|| self[module].parent)
        });
        !self[id].is_private || outwards.any(|module| module == self[id].module)
    }

    fn bind(&mut self, module: Id, name: String, id: Id) {
        self.names.entry(module).or_default().entry(name).or_default().push(id);
    }

    fn add(&mut self, parent: Id, kind: Kind, syntax: &impl ToTokens, label: &str) -> Id {
        let mut tokens = syntax.to_token_stream();
        let all = Tokens::new(tokens.clone());
        let range = all.range(0).start..all.range(all.len() - 1).end;
        let has_children = matches!(kind, Kind::Module | Kind::Trait { .. } | Kind::Impl(_));
        let is_private =
            !matches!(kind, Kind::Expansion(_)) && !(0..all.len()).any(|at| all.is_word(at, "pub"));
        if has_children {
            tokens = all.stream(0..all.len() - 1);
        }
        let Node { unit, module, .. } = self[parent];
        let module = if let Kind::Module = self[parent].kind { parent } else { module };
        let label = if has_children { String::new() } else { label.to_owned() };
        self.nodes.push(Node { unit, parent, module, kind, is_private, range, tokens, label });
        self.nodes.len() - 1
    }

    fn item(&mut self, module: Id, item: &syn::Item) {
        use syn::Item;
        let (ident, kind) = match item {
            Item::Use(item) => return self.use_item(module, item),
            Item::Impl(item) => return self.impl_item(module, item),
            Item::Macro(syn::ItemMacro { ident: None, mac, .. }) => {
                let label = format!("{}!", mac.path.to_token_stream());
                self.add(module, Kind::Expansion(Outline::default()), item, &label);
                return;
            }
            Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => (ident, Kind::Macro),
            Item::Mod(item) => (&item.ident, Kind::Module),
            Item::Fn(item) => (&item.sig.ident, value(&item.attrs)),
            Item::Static(item) => (&item.ident, value(&item.attrs)),
            Item::Const(item) if item.ident != "_" => (&item.ident, Kind::Value),
            Item::ExternCrate(item) => {
                (item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias), Kind::ExternCrate)
            }
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => {
                (ident, Kind::Type { variants: Vec::new() })
            }
            Item::Enum(item) => (
                &item.ident,
                Kind::Type {
                    variants: item.variants.iter().map(|variant| name(&variant.ident)).collect(),
                },
            ),
            Item::Type(item) => {
                let mut paths = Mentions::of(item.ty.to_token_stream()).paths;
                paths.retain(|path| {
                    item.generics.type_params().all(|parameter| parameter.ident != path[0])
                });
                (&item.ident, Kind::Alias(paths))
            }
            Item::Trait(item) => (
                &item.ident,
                Kind::Trait { members: item.items.iter().filter_map(trait_member).collect() },
            ),
            _ => {
                self.add(module, Kind::Unnamed, item, "");
                return;
            }
        };
        let id = self.add(module, kind, item, &name(ident));
        self.bind(module, name(ident), id);
        match item {
            Item::Macro(_) => self.macros.entry(name(ident)).or_default().push(id),
            Item::Mod(item) => item
                .content
                .iter()
                .flat_map(|(_, items)| items)
                .for_each(|item| self.item(id, item)),
            Item::Trait(item) => {
                for member in &item.items {
                    self.member(id, &name(ident), trait_member(member), None, member);
                }
            }
            _ => {}
        }
    }

    fn impl_item(&mut self, module: Id, item: &syn::ItemImpl) {
        let tokens = Tokens::new(item.to_token_stream());
        let keyword = (0..tokens.len()).find(|&at| tokens.is_word(at, "impl")).unwrap_or(0);
        let id = self.add(module, Kind::Impl(Header::parse(&tokens, keyword)), item, "");
        let implements: Option<Path> = item
            .trait_
            .as_ref()
            .map(|(path, _)| path.segments.iter().map(|segment| name(&segment.ident)).collect());
        let owner = item.self_ty.to_token_stream().to_string().replace(' ', "");
        for member in &item.items {
            let ident = match member {
                syn::ImplItem::Fn(function) => Some(&function.sig.ident),
                syn::ImplItem::Const(constant) => Some(&constant.ident),
                _ => None,
            };
            self.member(id, &owner, ident.map(name), implements.clone(), member);
        }
    }

    fn member(
        &mut self,
        parent: Id,
        owner: &str,
        name: Option<String>,
        implements: Option<Path>,
        syntax: &impl ToTokens,
    ) {
        let label = name.as_ref().map_or(String::new(), |name| format!("{owner}::{name}"));
        self.add(parent, Kind::Member { name, implements }, syntax, &label);
    }

    fn use_item(&mut self, module: Id, item: &syn::ItemUse) {
        let mut leaves = Vec::new();
        for Import { name, mut path } in imports(item.tree.to_token_stream()) {
            if item.leading_colon.is_some() {
                path.insert(0, "::".to_owned());
            }
            let kind = if name.is_some() { Kind::Import(path) } else { Kind::Glob(path) };
            let id = self.add(module, kind, &item.use_token, "");
            self.nodes[id].is_private = matches!(item.vis, syn::Visibility::Inherited);
            match name {
                Some(name) => self.bind(module, name, id),
                None => self.globs.entry(module).or_default().push(id),
            }
            leaves.push(id);
        }
        self.uses.push((item.clone(), leaves));
    }

    /// Runs last, because a call may come before the index has its macro.
    fn outline_expansions(&mut self) {
        for id in self.ids() {
            if let Kind::Expansion(_) = self[id].kind {
                let bodies = |name: &str| {
                    self.macros
                        .get(name)
                        .into_iter()
                        .flatten()
                        .map(|&each| self[each].tokens.clone())
                        .collect()
                };
                let outline = Outline::of(self[id].tokens.clone(), &bodies);
                outline
                    .defines
                    .iter()
                    .for_each(|name| self.bind(self[id].module, name.clone(), id));
                for name in &outline.macros {
                    self.macros.entry(name.clone()).or_default().push(id);
                }
                self.nodes[id].kind = Kind::Expansion(outline);
            }
        }
    }
}

fn value(attributes: &[syn::Attribute]) -> Kind {
    let has_effect = |attribute: &syn::Attribute| {
        let words = crate::text::tokens::words(attribute.meta.to_token_stream());
        ["global_allocator", "no_mangle", "export_name", "used"]
            .iter()
            .any(|word| words.contains(*word))
    };
    if attributes.iter().any(has_effect) { Kind::Unnamed } else { Kind::Value }
}

fn trait_member(item: &syn::TraitItem) -> Option<String> {
    match item {
        syn::TraitItem::Fn(function) => Some(name(&function.sig.ident)),
        syn::TraitItem::Const(constant) => Some(name(&constant.ident)),
        _ => None,
    }
}
