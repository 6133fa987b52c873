//! Finding the *suspects*: definitions that were cut, although code near them still has their name.

use super::comparison::{Comparison, Key};
use super::lost::lost_types;
use crate::merge::Unit;
use crate::shake::index::{Id, Kind, Node};
use crate::shake::mark::Reach;
use crate::shake::syntax::Sorts;
use crate::shake::syntax::paths::head;
use crate::text::tokens::{Tokens, for_each_token, words};
use proc_macro2::Delimiter;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The byte of the uncut program at which each suspect starts. `cleared` has the names that rustc has
/// called unused, which need no further look.
pub fn starts(cut: &Comparison, reach: &Reach, cleared: &BTreeSet<String>) -> BTreeSet<usize> {
    let before = cut.before;
    let search = Search { cut, reach, cleared, lost_types: lost_types(cut) };
    let modules = words_by_module(cut);
    let mut pieces_in_use = HashSet::new();
    for id in before.ids().filter(|&id| !cut.is_lost(id)) {
        pieces_in_use.extend(before[id].pieces.iter().copied());
    }

    let mut starts = BTreeSet::new();
    for id in cut.lost().filter(|&id| search.is_suspect(id, &modules)) {
        // What a macro made is marked in the macro's body. That marks all that is made of the same
        // piece, so the piece must not be in use. An entry of a call, whose parent is the root, takes
        // no attribute.
        let can_be_marked =
            |piece: &Id| !pieces_in_use.contains(piece) && before[*piece].parent != Id::ROOT;
        let written = before[id].pieces.iter().copied().find(can_be_marked).unwrap_or(id);
        if let Some(range) = &before[written].range {
            starts.insert(range.start);
        }
    }
    starts
}

struct Search<'a> {
    cut: &'a Comparison<'a>,
    reach: &'a Reach,
    cleared: &'a BTreeSet<String>,
    lost_types: BTreeSet<String>,
}

impl Search<'_> {
    /// `id` is a node of the uncut program that was cut.
    fn is_suspect(&self, id: Id, modules: &[ModuleWords]) -> bool {
        let node = &self.cut.before[id];
        let Some(name) = &node.name else { return false };
        if self.cleared.contains(name) {
            return false;
        }
        match node.kind {
            Kind::Module => false,
            Kind::Member { owner } => {
                let mut users = modules.iter().filter(|code| code.members.contains(name));
                users.any(|code| self.may_use_members_of(owner, code))
            }
            _ => modules.iter().any(|code| self.may_name(node, name, code)),
        }
    }

    /// Whether `code` has `name`, and stands in the module of `node` or has a glob of that module.
    fn may_name(&self, node: &Node, name: &str, code: &ModuleWords) -> bool {
        let home = &self.cut.before[node.module];
        let is_globbed = home.name.as_ref().is_some_and(|home| code.globbed.contains(home));
        let is_near = self.cut.keys_after[code.after] == self.cut.keys_before[node.module];
        let sorts = code.names.get(name).copied().unwrap_or(Sorts::NONE);
        (is_near || is_globbed) && sorts.overlaps(node.sorts)
    }

    /// Whether a call in `code` may have been to a member of the trait or impl `owner`.
    fn may_use_members_of(&self, owner: Id, code: &ModuleWords) -> bool {
        let Comparison { before, after, .. } = *self.cut;
        if let Some(header) = before.impl_header(owner) {
            let type_name = head(&header.self_type).and_then(|mut path| path.pop());
            // The members of a trait's impl are the concern of `wrongly_lost_impl`.
            return header.implemented.is_none()
                && !type_name.is_some_and(|name| self.cleared.contains(&name))
                && self.can_reach(owner, code)
                && words(header.self_type.whole()).is_disjoint(&self.lost_types);
        }
        let Some(trait_name) = &before[owner].name else { return false };
        if self.cleared.contains(trait_name) {
            return false;
        }
        if !self.cut.is_lost(owner) {
            return self.can_reach(owner, code);
        }
        // The whole trait is gone. That matters only to a module that had it by name.
        let had_it = code.before.is_some_and(|old| !before.named(old, trait_name).is_empty());
        had_it && after.named(code.after, trait_name).is_empty()
    }

    /// Whether the unit of `code` depends on that of the node `id`. A cut may drop whole libraries,
    /// which renumbers the rest, so they are compared by key.
    fn can_reach(&self, id: Id, code: &ModuleWords) -> bool {
        let Comparison { before, after, keys_before, keys_after, .. } = self.cut;
        let library = &keys_before[before.unit_root_of(id)];
        let is_that_library = |&unit: &Unit| keys_after[after.unit_roots[unit]] == *library;
        self.reach[after[code.after].unit].iter().any(is_that_library)
    }
}

/// The words of the code that has stayed in one module.
#[derive(Default)]
struct ModuleWords {
    /// The module in the uncut program.
    before: Option<Id>,
    /// The module in the cut program.
    after: Id,
    /// The words after `::`, and the methods after `.`.
    members: HashSet<String>,
    /// The words before `::*`.
    globbed: HashSet<String>,
    /// The other words, with the sorts of thing that each may name.
    names: HashMap<String, Sorts>,
}

fn words_by_module(cut: &Comparison) -> Vec<ModuleWords> {
    let mut modules: HashMap<&Key, ModuleWords> = HashMap::new();
    for id in cut.after.ids() {
        let node = &cut.after[id];
        // What these hold or make has nodes of its own.
        if matches!(node.kind, Kind::Call(_) | Kind::Macro | Kind::Module) {
            continue;
        }
        let code = modules.entry(&cut.keys_after[node.module]).or_default();
        code.after = node.module;
        let is_import = matches!(node.kind, Kind::Use);
        for_each_token(node.tokens.clone(), |tokens, at| {
            code.add(tokens, at, is_import);
        });
    }
    for id in cut.before.ids() {
        // A module comes before the other nodes that share its key.
        if let Some(code) = modules.get_mut(&cut.keys_before[id]) {
            code.before.get_or_insert(id);
        }
    }
    modules.into_values().collect()
}

impl ModuleWords {
    /// Adds the word at `at`, if one stands there.
    fn add(&mut self, tokens: &Tokens, at: usize, is_import: bool) {
        let Some(word) = tokens.word(at) else { return };
        if tokens.is(at + 1, "::") && tokens.is(at + 3, "*") {
            self.globbed.insert(word);
            return;
        }
        // An import of what is gone does not compile, and a function's own name is no use of one.
        if is_import || tokens.follows_word(at, "fn") {
            return;
        }
        let is_called = tokens.is_group(at + 1, Delimiter::Parenthesis);
        if tokens.follows(at, "::") {
            self.members.insert(word);
        } else if tokens.follows(at, ".") {
            if is_called || tokens.is(at + 1, "::") {
                self.members.insert(word);
            }
        } else {
            *self.names.entry(word).or_default() |= if tokens.is(at + 1, "!") {
                Sorts::MACRO
            } else if is_called {
                Sorts::VALUE
            } else {
                Sorts::TYPE | Sorts::CONSTANT
            };
        }
    }
}
