//! All the nodes, and the tables in which they are looked up.

use super::node::{Id, Kind, Node, PerNode};
use crate::merge::PerUnit;
use crate::shake::syntax::Sorts;
use crate::shake::syntax::impls::ImplHeader;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter;
use std::ops::Range;

/// The nodes of each name. One name may have several: a type and a function, or one for each `cfg`.
type Names = BTreeMap<String, Vec<Id>>;

#[derive(Default)]
pub struct Index {
    pub(super) nodes: PerNode<Node>,
    /// The names that each module defines or imports.
    names: HashMap<Id, Names>,
    /// The members of each trait and impl.
    members: HashMap<Id, Names>,
    /// Every name of any module, and every variant of any enum.
    known_names: HashSet<String>,
    /// The globs of each module.
    pub(super) globs: HashMap<Id, Vec<Id>>,
    /// Every `macro_rules!`. The scope of one follows the order of the text, not the modules.
    pub(super) macros: Names,
    /// The pieces, by the byte at which each starts.
    pub(super) pieces: BTreeMap<usize, Id>,
    /// The module of each unit.
    pub unit_roots: PerUnit<Id>,
    pub unit_nodes: PerUnit<Vec<Id>>,
}

impl std::ops::Index<Id> for Index {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Index {
    /// An index with only the nodes that [`Id`] has constants for. `places` has one for each unit.
    pub(super) fn new(places: &PerUnit<Range<usize>>) -> Index {
        let mut nodes = PerNode::default();
        for (id, kind, sorts) in [
            (Id::ROOT, Kind::Module, Sorts::MODULE),
            (Id::FOREIGN, Kind::Unnamed, Sorts::ANY),
            (Id::ASSOCIATED, Kind::Unnamed, Sorts::TYPE | Sorts::CONSTANT),
            (Id::BLOCK, Kind::Unnamed, Sorts::MODULE),
        ] {
            assert_eq!(nodes.push(Node { kind, sorts, ..Node::default() }), id);
        }
        Index { nodes, unit_nodes: places.map(|_, _| Vec::new()), ..Index::default() }
    }

    /// Every node. A parent comes before its children.
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        self.nodes.ids()
    }

    /// A table that has `value` for every node.
    pub fn per_node<T: Clone>(&self, value: T) -> PerNode<T> {
        self.nodes.map(|_| value.clone())
    }

    /// Each name that `module` defines or imports, with its nodes.
    pub fn names(&self, module: Id) -> impl Iterator<Item = (&String, &Vec<Id>)> {
        self.names.get(&module).into_iter().flatten()
    }

    /// What `module` defines or imports as `name`, not counting its globs.
    pub fn named(&self, module: Id, name: &str) -> &[Id] {
        nodes_named(self.names.get(&module), name)
    }

    pub fn members(&self, owner: Id, name: &str) -> &[Id] {
        nodes_named(self.members.get(&owner), name)
    }

    /// Every `macro_rules!` called `name`, in any unit.
    pub fn macros(&self, name: &str) -> &[Id] {
        nodes_named(Some(&self.macros), name)
    }

    pub fn globs(&self, module: Id) -> &[Id] {
        self.globs.get(&module).map_or(&[], Vec::as_slice)
    }

    /// Whether any module or enum has something called `name`.
    pub fn is_known(&self, name: &str) -> bool {
        self.known_names.contains(name)
    }

    /// The pieces that start within the bytes `range`.
    pub fn pieces_in(&self, range: Range<usize>) -> impl Iterator<Item = Id> {
        self.pieces.range(range).map(|(_, &piece)| piece)
    }

    /// The node `id` if it is written out, and else the written call from which it comes.
    pub fn written(&self, mut id: Id) -> Id {
        while !self[id].is_written() && id != Id::ROOT {
            id = self[id].parent;
        }
        id
    }

    /// The module of the unit that holds the node `id`.
    pub fn unit_root_of(&self, id: Id) -> Id {
        self.unit_roots[self[id].unit]
    }

    /// `module`, and each module around it.
    pub fn outwards(&self, module: Id) -> impl Iterator<Item = Id> {
        let around = |&id: &Id| if id == Id::ROOT { None } else { Some(self[id].module) };
        iter::successors(Some(module), around)
    }

    /// Whether `inner` is the module `outer` or lies inside it.
    pub fn contains(&self, outer: Id, inner: Id) -> bool {
        outer == Id::ROOT || self.outwards(inner).any(|module| module == outer)
    }

    /// The innermost module that contains both `first` and `second`.
    pub fn common_module(&self, first: Id, second: Id) -> Id {
        self.outwards(first).find(|&outer| self.contains(outer, second)).unwrap_or(Id::ROOT)
    }

    /// The first line of the node `id`, if it is an impl.
    pub fn impl_header(&self, id: Id) -> Option<ImplHeader> {
        match self[id].kind {
            Kind::Impl => Some(ImplHeader::read(self[id].tokens.clone())),
            _ => None,
        }
    }

    pub(super) fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.push(node);
        let node = &self.nodes[id];
        let (parent, unit) = (node.parent, node.unit);
        match (&node.kind, &node.name) {
            (Kind::Member { owner }, Some(name)) => {
                self.members.entry(*owner).or_default().entry(name.clone()).or_default().push(id);
            }
            (Kind::Type { variants }, _) => self.known_names.extend(variants.iter().cloned()),
            _ => {}
        }
        self.nodes[parent].children.push(id);
        self.unit_nodes[unit].push(id);
        id
    }

    /// Makes `name` lead to the node `id`, in the module where that node stands.
    pub(super) fn bind(&mut self, name: String, id: Id) {
        self.bind_in(self.nodes[id].module, name, id);
    }

    pub(super) fn bind_in(&mut self, module: Id, name: String, id: Id) {
        self.known_names.insert(name.clone());
        self.names.entry(module).or_default().entry(name).or_default().push(id);
    }
}

fn nodes_named<'a>(names: Option<&'a Names>, name: &str) -> &'a [Id] {
    names.and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
}
