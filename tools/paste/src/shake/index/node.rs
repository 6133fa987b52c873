//! One part of the program that can stay or go.

use crate::merge::Unit;
use crate::shake::syntax::Sorts;
use crate::shake::syntax::mentions::Mentions;
use crate::text::imports::Path;
use proc_macro2::{Span, TokenStream};
use std::cell::OnceCell;
use std::ops::{Index, IndexMut, Range};

/// Names a [`Node`]. Nodes are numbered in the order in which they are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(usize);

/// Every index starts with these four nodes. The last three are places to which a path may lead,
/// and have no code.
impl Id {
    /// The top of the file, which is the solution's own module.
    pub const ROOT: Id = Id(0);
    /// Whatever is outside the paste, such as `std` or a site's crate.
    pub const FOREIGN: Id = Id(1);
    /// Whatever follows the name of a type, such as a variant or an associated function.
    pub const ASSOCIATED: Id = Id(2);
    /// The inside of the function that is being read, and any module that the function declares.
    pub const BLOCK: Id = Id(3);
}

/// One value for each node, indexed by [`Id`].
#[derive(Clone, Default)]
pub struct PerNode<T>(Vec<T>);

impl<T> PerNode<T> {
    /// Adds the value of the next node, and returns that node.
    pub fn push(&mut self, value: T) -> Id {
        self.0.push(value);
        Id(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<T> {
        (0..self.0.len()).map(Id)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> PerNode<U> {
        PerNode(self.0.iter().map(convert).collect())
    }
}

impl<T> Index<Id> for PerNode<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.0[id.0]
    }
}

impl<T> IndexMut<Id> for PerNode<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[id.0]
    }
}

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    /// The name by which code can use the node. An impl or a glob has none. A macro's call is named
    /// after the macro, as in `thread_local!`.
    pub name: Option<String>,
    /// The sorts of thing that the name stands for. An import has none of its own.
    pub sorts: Sorts,
    pub unit: Unit,
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module that the node stands in. The names in its code are looked up there.
    pub module: Id,
    /// The module outside which the node cannot be named.
    pub visible_in: Id,
    /// Whether the node may be missing on the judge, as under a `cfg`.
    pub is_conditional: bool,
    /// The bytes to remove if the node goes. What a macro makes has no bytes of its own: it exists
    /// whenever its parent and its `pieces` do.
    pub range: Option<Range<usize>>,
    /// The nodes of [`Kind::Piece`] from which a macro made this node.
    pub pieces: Vec<Id>,
    /// The node's code. That of a module, trait or impl ends before the braces. A rule has its body.
    pub tokens: TokenStream,
    /// Where the node's keyword stands.
    pub span: Option<Span>,
    /// See [`Node::mentions`].
    pub(super) mentions: OnceCell<Mentions>,
}

impl Node {
    /// What the node's code may refer to.
    pub fn mentions(&self) -> &Mentions {
        let is_plain = self.is_written() && !matches!(self.kind, Kind::Rule);
        let read = if is_plain { Mentions::of_written } else { Mentions::of };
        self.mentions.get_or_init(|| read(self.tokens.clone()))
    }
    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    /// Whether the node stands in the source, and is not made by a macro.
    pub fn is_written(&self) -> bool {
        self.range.is_some()
    }

    /// Whether the node is a leaf of a `use`, or an `extern crate`.
    pub fn is_import_or_glob(&self) -> bool {
        matches!(self.kind, Kind::Import(_) | Kind::Glob(_))
    }
}

#[derive(Default)]
pub enum Kind {
    Module,
    /// A function, constant, static or `extern` block.
    Value,
    /// A struct, union or enum.
    Type {
        variants: Vec<String>,
    },
    /// `type Name = …;`
    Alias,
    Trait,
    Impl,
    /// An item of the trait or impl `owner`. A member without a name stays whenever its owner does.
    /// An associated type counts as such, and so does a method under `#[no_mangle]`.
    Member {
        owner: Id,
    },
    /// A `use` statement. Its children are its leaves: the imports and the globs.
    Use,
    Import(Path),
    Glob(Path),
    /// A `macro_rules!`. Its children are its rules.
    Macro,
    Rule,
    /// Text from which a macro makes items: a [piece](crate::shake::syntax::pieces) of the macro's
    /// body, or an entry of the list in a call.
    Piece,
    /// A macro's call in the place of an item. Its children are the items that it makes.
    Call(Call),
    /// An item that has an effect although nothing names it, such as a `#[global_allocator]`.
    #[default]
    Unnamed,
}

#[derive(Clone, Default)]
pub struct Call {
    pub path: Path,
    /// The macros that the path may mean. If there is more than one, all of them are expanded.
    pub macros: Vec<Id>,
    /// Whether the macro is found by standing above the call, and not through modules and imports.
    pub is_textual: bool,
    /// The rules that matched. The list is empty if the call could not be expanded.
    pub rules: Vec<Id>,
    /// The trait or impl that the call stands in.
    pub owner: Option<Id>,
}
