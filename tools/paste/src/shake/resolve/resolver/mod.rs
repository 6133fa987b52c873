//! Following a path through modules and imports. `globs` has the search for one name in one module.

mod globs;

use crate::shake::index::{Id, Index, Kind, PerNode};
use crate::shake::syntax::Sorts;
use crate::shake::syntax::paths::OUTSIDE;
use crate::text::imports::INSIDE;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::mem;
use std::rc::Rc;

/// Where a path leads. For `a::f`, where the module `a` has `pub use b::f;`, the path passes `a`
/// and the import, and its target is the function in `b`.
#[derive(Default, Clone)]
pub struct Found {
    /// The nodes that the path names on its way. They must stay for the path to resolve.
    pub passed: Vec<Id>,
    /// The definitions that the path may mean. [`Id::FOREIGN`] may be one of them.
    pub targets: BTreeSet<Id>,
}

impl Found {
    fn only(target: Id) -> Found {
        Found { passed: Vec::new(), targets: BTreeSet::from([target]) }
    }

    pub fn extend(&mut self, other: &Found) {
        self.passed.extend(&other.passed);
        self.targets.extend(&other.targets);
    }

    /// Follows `path` from the scope `start`. `step` looks one segment up in one scope. The last
    /// segment must name one of `sorts`.
    pub fn along(
        start: Id,
        path: &[String],
        sorts: Sorts,
        mut step: impl FnMut(Id, &str, Sorts) -> Rc<Found>,
    ) -> Found {
        let mut found = Found::only(start);
        for (position, segment) in path.iter().enumerate() {
            let is_last = position + 1 == path.len();
            let wanted = if is_last { sorts } else { Sorts::MODULE | Sorts::TYPE };
            for scope in mem::take(&mut found.targets) {
                found.extend(&step(scope, segment, wanted));
            }
        }
        found
    }
}

/// This stands for any name that nothing in the paste has. It can only come from the prelude or
/// through a glob of a foreign module, so all such names have one answer.
pub const FOREIGN_NAME: &str = "";

/// The question "what is `name` in the module `scope`, for code in the module `viewer`?"
#[derive(Clone, PartialEq, Eq, Hash)]
struct Query {
    scope: Id,
    name: String,
    viewer: Id,
    sorts: Sorts,
}

#[derive(Clone)]
pub struct Resolver<'a> {
    pub index: &'a Index,
    /// For each import and glob, the definitions that it leads to.
    imported: Rc<PerNode<BTreeSet<Id>>>,
    /// The imports and the rules of macros that are taken not to be there.
    pub ignored: HashSet<Id>,
    /// Whether a name that is not found counts as foreign.
    are_missing_names_foreign: bool,
    /// While an import is being worked out, the nodes that its look-up has read.
    consulted: Option<Vec<Id>>,
    answers: HashMap<Query, Rc<Found>>,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index) -> Resolver<'a> {
        let mut resolver = Resolver {
            index,
            imported: Rc::new(index.per_node(BTreeSet::new())),
            ignored: HashSet::new(),
            are_missing_names_foreign: false,
            consulted: None,
            answers: HashMap::new(),
        };
        // In the first pass, a name may be missing only because its import has not been tried yet.
        resolver.resolve_imports();
        resolver.are_missing_names_foreign = true;
        resolver.resolve_imports();
        resolver
    }

    /// A resolver that does not see the nodes in `ignored`.
    pub fn without(&self, ignored: HashSet<Id>) -> Resolver<'a> {
        Resolver { ignored, answers: HashMap::new(), ..self.clone() }
    }

    /// Fills in `imported`. Imports may depend on each other in any order. So whenever one gains a
    /// target, those that have read it are tried again.
    fn resolve_imports(&mut self) {
        let index = self.index;
        let mut all: Vec<Id> = index.ids().filter(|&id| index[id].is_import_or_glob()).collect();
        // Globs go first. Most imports read globs, and would else be tried again for each.
        all.sort_by_key(|&id| !matches!(index[id].kind, Kind::Glob(_)));
        let mut is_queued: HashSet<Id> = all.iter().copied().collect();
        let mut queue = VecDeque::from(all);
        let mut readers: HashMap<Id, Vec<Id>> = HashMap::new();
        while let Some(id) = queue.pop_front() {
            is_queued.remove(&id);
            self.consulted = Some(Vec::new());
            let targets = self.import(id).targets;
            for read in self.consulted.take().unwrap_or_default() {
                readers.entry(read).or_default().push(id);
            }
            if targets.is_subset(&self.imported[id]) {
                continue;
            }
            Rc::make_mut(&mut self.imported)[id].extend(targets);
            for reader in readers.remove(&id).unwrap_or_default() {
                if is_queued.insert(reader) {
                    queue.push_back(reader);
                }
            }
        }
    }

    /// Where the path of the import or glob `id` leads.
    pub fn import(&mut self, id: Id) -> Found {
        let node = &self.index[id];
        let (Kind::Import(path) | Kind::Glob(path)) = &node.kind else { return Found::default() };
        let mut found = self.path(node.module, path, Sorts::ANY);
        // `use name;` may import a `macro_rules!` that stands above it.
        if let [name] = path.as_slice() {
            for definition in self.textual_macros(node.module, name) {
                found.passed.push(definition);
                found.targets.insert(definition);
            }
        }
        found
    }

    /// What a name that is bound to the node `id` stands for.
    pub fn definitions(&self, id: Id) -> BTreeSet<Id> {
        match self.index[id].kind {
            Kind::Import(_) | Kind::Glob(_) => self.imported[id].clone(),
            // A name is bound to a call only if the call could not be expanded.
            Kind::Call(_) => BTreeSet::from([Id::FOREIGN]),
            _ => BTreeSet::from([id]),
        }
    }

    /// The macros that a bare `name!` in `module` may call without an import: all of that name in
    /// the module's unit.
    pub fn textual_macros(&self, module: Id, name: &str) -> Vec<Id> {
        let mut macros = self.index.macros(name).to_vec();
        macros.retain(|&id| self.index[id].unit == self.index[module].unit);
        macros
    }

    /// Where `path` leads if it is written in `module`.
    pub fn path(&mut self, module: Id, path: &[String], sorts: Sorts) -> Found {
        Found::along(module, path, sorts, |scope, name, sorts| {
            self.step(scope, name, module, sorts)
        })
    }

    /// Looks up in `scope` one segment of a path that is written in the module `viewer`.
    pub fn step(&mut self, scope: Id, name: &str, viewer: Id, sorts: Sorts) -> Rc<Found> {
        let target = match name {
            OUTSIDE => Id::FOREIGN,
            INSIDE | "self" => scope,
            "crate" => Id::ROOT,
            "super" => self.index[scope].module,
            _ if scope == Id::FOREIGN => Id::FOREIGN,
            _ if matches!(self.index[scope].kind, Kind::Module) => {
                return self.seek(scope, name, viewer, sorts);
            }
            _ => Id::ASSOCIATED,
        };
        Rc::new(Found::only(target))
    }

    /// [`step`](Self::step), for a name in a module.
    fn seek(&mut self, scope: Id, name: &str, viewer: Id, sorts: Sorts) -> Rc<Found> {
        let name = String::from(if self.index.is_known(name) { name } else { FOREIGN_NAME });
        // All viewers that share this module with `scope` see the same, and so share one answer.
        let viewer = self.index.common_module(scope, viewer);
        let query = Query { scope, name, viewer, sorts };
        if let Some(answer) = self.answers.get(&query) {
            return answer.clone();
        }
        let answer = Rc::new(self.search(&query));
        // While the imports are being worked out, an answer may still grow.
        if self.consulted.is_none() {
            self.answers.insert(query, answer.clone());
        }
        answer
    }

    /// Whether code in the module `viewer` can name the node `id`.
    pub fn sees(&self, viewer: Id, id: Id) -> bool {
        self.index.contains(self.index[id].visible_in, viewer) && !self.ignored.contains(&id)
    }

    fn note_consulted(&mut self, id: Id) {
        if let Some(consulted) = &mut self.consulted {
            consulted.push(id);
        }
    }
}
