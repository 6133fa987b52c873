//! Every part of the program that can stay or go, whether written out or made by a macro.

mod calls;
mod read;

use crate::text::imports::Path;
use crate::text::source::Source;
use anyhow::Result;
use proc_macro2::{Span, TokenStream};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

pub type Id = usize;

/// The sorts of thing that a name can stand for, as a set.
pub type Sorts = u8;
pub const MODULE: Sorts = 1;
pub const TYPE: Sorts = 2;
pub const FUNCTION: Sorts = 4;
/// Any value that a pattern can name.
pub const CONSTANT: Sorts = 8;
pub const MACRO: Sorts = 16;
pub const ANY: Sorts = 31;

/// Starts a path that surely leaves the paste.
pub const OUTSIDE: &str = "::";

#[derive(Default)]
pub enum Kind {
    Module,
    /// A function, constant, static or `extern` block.
    Value,
    /// A struct, union or enum.
    Type {
        variants: Vec<String>,
    },
    Alias,
    Trait,
    Impl,
    /// An item of the trait or impl `owner`. An associated type has no name here.
    Member {
        owner: Id,
    },
    /// A `use` statement, whose leaves are its children.
    Use,
    Import(Path),
    Glob(Path),
    /// Its rules are its children.
    Macro,
    Rule,
    /// Text in a macro's body or call, from which items are made.
    Piece,
    /// A macro call that stands for items, which are its children.
    Call(Call),
    /// Has an effect without being named, like `#[global_allocator]`.
    #[default]
    Unnamed,
}

#[derive(Default)]
pub struct Call {
    pub path: Path,
    /// The macros that it was taken to call. More than one is a doubt, and all are expanded.
    pub macros: Vec<Id>,
    /// Whether the order of the text settles which macro it calls, so that its path plays no part.
    pub is_textual: bool,
    /// The rules that matched.
    pub rules: Vec<Id>,
    /// The trait or impl that it is in.
    pub owner: Option<Id>,
}

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub sorts: Sorts,
    /// 0 for the solution, then the libraries in order.
    pub unit: usize,
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module in which its names are looked up.
    pub module: Id,
    /// The module outside which it cannot be named.
    pub visible_in: Id,
    /// It may not be there, as under a `cfg`.
    pub is_conditional: bool,
    /// Its own text. What a macro makes has none, and is there when its parent and `pieces` are.
    pub range: Option<Range<usize>>,
    pub pieces: Vec<Id>,
    /// Its code, without that of its children.
    pub tokens: TokenStream,
    pub span: Option<Span>,
}

/// The solution and its libraries as one text.
pub struct Program<'a> {
    pub source: &'a Source,
    /// Where the solution is, and then the inside of each library's module.
    pub places: &'a [Range<usize>],
}

#[derive(Default)]
pub struct Index {
    nodes: Vec<Node>,
    names: HashMap<Id, BTreeMap<String, Vec<Id>>>,
    bound: HashSet<String>,
    globs: HashMap<Id, Vec<Id>>,
    /// `macro_rules` by name; their scope follows the text, not the modules.
    macros: HashMap<String, Vec<Id>>,
    /// By where they start.
    pieces: BTreeMap<usize, Id>,
    /// By their trait or impl and their name.
    members: HashMap<(Id, String), Vec<Id>>,
    pub unit_roots: Vec<Id>,
    /// The nodes of each unit.
    pub units: Vec<Vec<Id>>,
}

impl std::ops::Index<Id> for Index {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Index {
    pub const ROOT: Id = 0;
    /// Whatever is outside the paste.
    pub const FOREIGN: Id = 1;
    /// A variant, or another name after a type's.
    pub const ASSOCIATED: Id = 2;
    /// The scope inside the code being read, and any module that it declares.
    pub const BLOCK: Id = 3;

    pub fn build(program: &Program) -> Result<Index> {
        let node = |kind: Kind, sorts: Sorts| Node { kind, sorts, ..Node::default() };
        let nodes = vec![
            node(Kind::Module, MODULE),
            node(Kind::Unnamed, ANY),
            node(Kind::Unnamed, TYPE | CONSTANT),
            node(Kind::Unnamed, MODULE),
        ];
        let (unit_roots, units) = (vec![Self::ROOT], vec![Vec::new(); program.places.len()]);
        read::all(Index { nodes, unit_roots, units, ..Index::default() }, program)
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

    pub fn macros(&self, name: &str) -> impl Iterator<Item = Id> + use<'_> {
        self.macros.get(name).into_iter().flatten().copied()
    }

    pub fn members(&self, owner: Id, name: &str) -> impl Iterator<Item = Id> + use<'_> {
        self.members.get(&(owner, name.to_owned())).into_iter().flatten().copied()
    }

    pub fn pieces_in(&self, range: Range<usize>) -> impl Iterator<Item = Id> {
        self.pieces.range(range).map(|(_, &id)| id)
    }

    /// `module` and each module around it.
    pub fn outwards(&self, module: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(module), |&id| (id != Self::ROOT).then(|| self[id].module))
    }

    pub fn contains(&self, outer: Id, module: Id) -> bool {
        outer == Self::ROOT || self.outwards(module).any(|each| each == outer)
    }

    /// The innermost module that contains both.
    pub fn around(&self, module: Id, other: Id) -> Id {
        if other == Self::ROOT {
            return other;
        }
        self.outwards(module).find(|&outer| self.contains(outer, other)).unwrap_or(Self::ROOT)
    }

    /// Whether any module or enum has something of this name.
    pub fn is_bound(&self, name: &str) -> bool {
        self.bound.contains(name)
    }

    fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        self.nodes[node.parent].children.push(id);
        self.units[node.unit].push(id);
        if let Kind::Member { owner } = node.kind {
            self.members.entry((owner, node.name.clone())).or_default().push(id);
        }
        if let Kind::Type { variants } = &node.kind {
            self.bound.extend(variants.iter().cloned());
        }
        self.nodes.push(node);
        id
    }

    fn bind(&mut self, name: String, id: Id) {
        self.bind_in(self.nodes[id].module, name, id);
    }

    fn bind_in(&mut self, module: Id, name: String, id: Id) {
        self.bound.insert(name.clone());
        self.names.entry(module).or_default().entry(name).or_default().push(id);
    }
}
