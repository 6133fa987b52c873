//! What was cut although the words that remain suggest a use.

use super::{Cut, keys};
use crate::shake::header;
use crate::shake::index::{CONSTANT, FUNCTION, Id, Index, Kind, MACRO, Sorts, TYPE};
use crate::text::tokens::{for_each_level, words};
use proc_macro2::Delimiter;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The words in the code that has stayed in one module.
#[derive(Default)]
struct Words {
    module: Id,
    /// After a `.` or `::`.
    members: HashSet<String>,
    /// The others, with the sorts of thing that each may name.
    names: HashMap<String, Sorts>,
    /// The names before `::*`.
    globbed: HashSet<String>,
}

/// An impl of a trait that has gone while all that it names has stayed, as `Drop` might, or a member
/// that has gone from an impl and not from the trait. No lint could show what uses either.
pub fn lost_impl(cut: &Cut) -> Option<String> {
    let (before, lost_types) = (cut.before, lost_types(cut));
    let is_declared = |&id: &Id| matches!(before[id].kind, Kind::Member { owner } if matches!(before[owner].kind, Kind::Trait));
    let undeclared: HashSet<&str> =
        cut.lost().filter(is_declared).map(|id| &*before[id].name).collect();
    cut.lost().filter(|&id| !before[id].is_conditional).find_map(|id| {
        let owner = match before[id].kind {
            Kind::Impl => id,
            Kind::Member { owner }
                if !cut.is_lost(owner) && !undeclared.contains(&*before[id].name) =>
            {
                owner
            }
            _ => return None,
        };
        let is_whole_library = cut.is_lost(before.unit_roots[before[id].unit]);
        let implemented =
            header::split(before, owner).1.filter(|_| matches!(before[owner].kind, Kind::Impl))?;
        let is_about_kept = words(before[owner].tokens.clone()).is_disjoint(&lost_types);
        (!is_whole_library && (owner != id || is_about_kept)).then(|| {
            let (implemented, of) =
                (implemented.stream(0..implemented.len()), header::title(before, owner));
            format!("the impl of `{implemented}` for `{of}` was cut, or a part of it")
        })
    })
}

fn lost_types(cut: &Cut) -> BTreeSet<String> {
    let is_type = |&id: &Id| match &cut.before[id].kind {
        Kind::Import(path) => path.last() != Some(&cut.before[id].name),
        Kind::Member { .. } => false,
        _ => cut.before[id].sorts & TYPE != 0,
    };
    cut.lost().filter(is_type).map(|id| cut.before[id].name.clone()).collect()
}

/// The names that a pattern may have lost.
pub fn lost_constants(cut: &Cut) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for id in cut.before.ids() {
        let node = &cut.before[id];
        // Though it stays itself, a glob that led to it may have gone.
        if let Kind::Type { variants } = &node.kind {
            names.extend(variants.iter().cloned());
        }
        let is_constant = node.sorts & CONSTANT != 0 && !matches!(node.kind, Kind::Member { .. });
        if is_constant || matches!(node.kind, Kind::Import(_)) && cut.is_lost(id) {
            names.insert(node.name.clone());
        }
    }
    names
}

/// Where each definition starts that was cut though nearby code has its name, and that rustc has
/// not `vouched` to be unused.
pub fn still_named(cut: &Cut, reach: &[Vec<usize>], vouched: &BTreeSet<String>) -> BTreeSet<usize> {
    let (before, after, modules) = (cut.before, cut.after, words_by_module(cut));
    let lost_types = lost_types(cut);
    let old_modules: HashMap<&str, Id> =
        before.ids().rev().map(|id| (&*cut.old_keys[id], id)).collect();
    let is_named = |id: Id, key: &str, code: &Words| {
        let node = &before[id];
        let Kind::Member { owner } = node.kind else {
            let is_near = key == cut.old_keys[node.module]
                || code.globbed.contains(&before[node.module].name);
            return is_near
                && code.names.get(&node.name).is_some_and(|sorts| sorts & node.sorts != 0);
        };
        let library = &before[before.unit_roots[node.unit]].name;
        let is_reached = || {
            reach[after[code.module].unit]
                .iter()
                .any(|&it| after[after.unit_roots[it]].name == *library)
        };
        let has_left_scope = |&old: &Id| {
            let name = &before[owner].name;
            !before.named(old, name).is_empty() && after.named(code.module, name).is_empty()
        };
        code.members.contains(&node.name)
            && !vouched.contains(&before[owner].name)
            && match before[owner].kind {
                Kind::Trait if cut.is_lost(owner) => {
                    old_modules.get(key).is_some_and(has_left_scope)
                }
                Kind::Trait => is_reached(),
                _ => {
                    let (_, implemented, of) = header::split(before, owner);
                    implemented.is_none()
                        && is_reached()
                        && words(of.stream(0..of.len())).is_disjoint(&lost_types)
                }
            }
    };
    let is_suspect = |&id: &Id| {
        !matches!(before[id].kind, Kind::Module)
            && !vouched.contains(&before[id].name)
            && modules.iter().any(|(key, code)| is_named(id, key, code))
    };
    // A mark in a macro's body is on all that is made of it.
    let kept = before.ids().filter(|&id| !cut.is_lost(id));
    let shared: HashSet<Id> = kept.flat_map(|id| before[id].pieces.iter().copied()).collect();
    let start = |id: Id| {
        let is_own = |piece: &&Id| !shared.contains(piece) && before[**piece].parent != Index::ROOT;
        let written = before[id].pieces.iter().find(is_own).map_or(id, |&piece| piece);
        Some(before[written].range.as_ref()?.start)
    };
    cut.lost().filter(is_suspect).filter_map(start).collect()
}

/// By the key of the module.
fn words_by_module(cut: &Cut) -> HashMap<String, Words> {
    let (index, keys) = (cut.after, keys(cut.after));
    let mut modules: HashMap<String, Words> = HashMap::new();
    for node in index.ids().map(|id| &index[id]) {
        // What these make has nodes of its own.
        if matches!(node.kind, Kind::Call(_) | Kind::Macro | Kind::Module) {
            continue;
        }
        let code = modules.entry(keys[node.module].clone()).or_default();
        code.module = node.module;
        for_each_level(node.tokens.clone(), &mut |tokens| {
            for (at, word) in (0..tokens.len()).filter_map(|at| Some((at, tokens.word(at)?))) {
                let is_called = tokens.is_group(at + 1, Delimiter::Parenthesis);
                if tokens.is(at + 1, "::") && tokens.is(at + 3, "*") {
                    code.globbed.insert(word);
                } else if matches!(node.kind, Kind::Use) || tokens.follows_word(at, "fn") {
                } else if tokens.follows(at, "::") || tokens.follows(at, ".") {
                    let is_field =
                        tokens.follows(at, ".") && !is_called && !tokens.is(at + 1, "::");
                    code.members.extend((!is_field).then_some(word));
                } else {
                    let sorts = if is_called { FUNCTION | CONSTANT } else { TYPE | CONSTANT };
                    *code.names.entry(word).or_default() |=
                        if tokens.is(at + 1, "!") { MACRO } else { sorts };
                }
            }
        });
    }
    modules
}
