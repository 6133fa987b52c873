//! Making nodes of macros, of their calls, and of the items that the calls stand for.

use super::{Place, Reader, Reading, Unreadable, WaitingCall};
use crate::shake::index::node::{Call, Id, Kind, Node};
use crate::shake::syntax::Sorts;
use crate::shake::syntax::items::Item;
use crate::shake::syntax::pieces::{self, Piece};
use crate::text::expand::{MAX_DEPTH, Output, Rule};
use crate::text::imports::Path;
use crate::text::seals::unsealed;
use crate::text::tokens::{Tokens, words};
use proc_macro2::{Group, TokenTree};
use std::mem;
use std::ops::Range;
impl Reader<'_> {
    /// Reads `macro_rules! name {…}` or `path!(…)`, whose `!` stands at `bang`.
    pub(super) fn read_macro_or_call(
        &mut self,
        tokens: &Tokens,
        item: &Item,
        bang: usize,
        node: Node,
        place: Place,
    ) -> Reading {
        let brackets = (bang..=item.last).find_map(|at| tokens.group(at));
        let brackets = brackets.ok_or(Unreadable)?.clone();
        if let Some(name) = tokens.word(bang + 1) {
            let is_exported = tokens.attribute_before(item.keyword, "macro_export").is_some();
            self.add_macro(name, node, &brackets, is_exported);
            return Ok(());
        }

        let path: Path = (item.keyword..bang).filter_map(|at| tokens.word(at)).collect();
        let place = Place { is_conditional: node.is_conditional, ..place };
        let id = self.index.add(Node {
            name: Some(format!("{}!", path.last().ok_or(Unreadable)?)),
            kind: Kind::Call(Call { path, owner: place.owner, ..Call::default() }),
            // If the macro is unknown, what it defines may be of any sort, and public.
            sorts: Sorts::ANY,
            visible_in: Id::ROOT,
            ..node
        });
        if place.is_made {
            self.expand(id, &brackets, place);
        } else {
            self.waiting_calls.push(WaitingCall { id, arguments: brackets, place });
        }
        Ok(())
    }

    fn add_macro(&mut self, name: String, node: Node, braces: &Group, is_exported: bool) {
        let (unit, module, is_written) = (node.unit, node.module, node.is_written());
        let node =
            Node { kind: Kind::Macro, name: Some(name.clone()), sorts: Sorts::MACRO, ..node };
        let id = self.index.add(node);
        self.index.macros.entry(name.clone()).or_default().push(id);
        if is_exported {
            self.index.nodes[id].visible_in = Id::ROOT;
            self.index.bind_in(Id::ROOT, name, id);
        }
        let rules = Rule::all(braces);
        for rule in &rules {
            self.index.add(Node {
                kind: Kind::Rule,
                range: is_written.then(|| rule.range.clone()),
                tokens: TokenTree::from(rule.body.clone()).into(),
                unit,
                parent: id,
                module,
                ..Node::default()
            });
        }
        self.rules.insert(id, rules.into());
    }

    pub(super) fn expand_waiting_calls(&mut self) {
        for WaitingCall { id, arguments, place } in mem::take(&mut self.waiting_calls) {
            self.expand(id, &arguments, Place { is_made: true, ..place });
        }
    }

    /// Adds the items that the call `id` makes, as its children.
    fn expand(&mut self, id: Id, arguments: &Group, place: Place) {
        let mut call = self.with_candidates(id);
        let is_conditional = place.is_conditional || call.macros.len() > 1;
        let inside = Place { parent: id, is_conditional, ..place };
        self.depth += 1;
        let is_understood =
            self.depth <= MAX_DEPTH && self.expand_with_each(&mut call, arguments, inside).is_ok();
        self.depth -= 1;
        if call.rules.is_empty() && place.owner.is_none() {
            self.bind_arguments(id, arguments);
        }
        if !is_understood {
            call.rules.clear();
        }
        self.index.nodes[id].kind = Kind::Call(call);
    }

    /// Expands `call` with the first matching rule of each of its macros, and notes those rules in it.
    fn expand_with_each(&mut self, call: &mut Call, arguments: &Group, place: Place) -> Reading {
        let tokens = Tokens::new(arguments.stream());
        for candidate in &call.macros {
            for (number, rule) in self.rules[candidate].clone().iter().enumerate() {
                let Some(bindings) = rule.pattern.bind(&tokens) else { continue };
                let rule_id = self.index[*candidate].children[number];
                call.rules.push(rule_id);
                if self.index[rule_id].is_written() && self.index[rule_id].children.is_empty() {
                    self.add_pieces(rule_id, pieces::of(rule));
                }
                let outputs = rule.template.expand(&bindings, &mut self.fuel).ok_or(Unreadable)?;
                // With fewer entries, the call might match an earlier rule or another candidate.
                let may_lose_entries = number == 0 && call.macros.len() == 1;
                self.read_outputs(outputs, arguments, may_lose_entries, place)?;
                break;
            }
        }
        Ok(())
    }

    /// Reads the expansion of a call as items. If each output is whole items that come from one
    /// entry of the call's list, the entries can be cut one by one.
    fn read_outputs(
        &mut self,
        outputs: Vec<Output>,
        arguments: &Group,
        may_lose_entries: bool,
        place: Place,
    ) -> Reading {
        let is_whole = |output: &Output| {
            output.entry.is_some() && Item::all(&unsealed(output.code.clone())).is_some()
        };
        if !outputs.iter().all(is_whole) {
            let code = outputs.into_iter().map(|output| output.code).collect();
            return self.read_items(code, Place { entry: None, ..place });
        }
        // In a macro's body, a `$(…)*` among the arguments makes other entries for each call.
        let is_repeated = self.program.source.text[arguments.span().byte_range()].contains("$(");
        for output in outputs {
            let mut entry = None;
            if may_lose_entries && !is_repeated {
                entry = output.entry.and_then(|entry| self.entry_piece(arguments, &entry));
            }
            self.read_items(output.code, Place { entry, ..place })?;
        }
        Ok(())
    }

    /// Binds the names that a call may define although it could not be expanded. A macro from outside
    /// the paste may define any word that it is given.
    fn bind_arguments(&mut self, call: Id, arguments: &Group) {
        self.index.nodes[call].is_conditional = true;
        if !self.index[call].is_named("thread_local!") {
            for word in words(arguments.stream()) {
                self.index.bind(word, call);
            }
            return;
        }
        let tokens = Tokens::new(arguments.stream());
        for at in tokens.indices() {
            if tokens.follows_word(at, "static")
                && let Some(name) = tokens.word(at)
            {
                self.index.bind(name, call);
            }
        }
    }

    /// The call `id`, with the macros that it may mean. Paths cannot be resolved until all items are
    /// known. So a macro that does not stand above the call is guessed from its name. Marking checks
    /// that guess later.
    fn with_candidates(&self, id: Id) -> Call {
        let Kind::Call(call) = &self.index[id].kind else {
            unreachable!("only calls are expanded")
        };
        let path = &call.path;
        let named = self.index.macros(&path[path.len() - 1]);
        if path.len() == 1 {
            let mut above = named.to_vec();
            above.retain(|&each| self.is_in_textual_scope(each, id));
            above.sort_by_key(|&each| self.rank(each));
            // A macro hides those before it, unless a `cfg` may take it away.
            let is_certain = |&each: &Id| !self.index[each].is_conditional;
            if let Some(last_certain) = above.iter().rposition(is_certain) {
                let macros = above.split_off(last_certain);
                return Call { macros, is_textual: true, ..call.clone() };
            }
        }
        // `crate::itertools::chain!` most likely means a macro of that library.
        let is_of_a_named_library = |&each: &Id| {
            let library = &self.index[self.index.unit_root_of(each)];
            path.iter().any(|segment| library.is_named(segment))
        };
        let mut macros = named.to_vec();
        if macros.iter().any(is_of_a_named_library) {
            macros.retain(is_of_a_named_library);
        }
        Call { macros, ..call.clone() }
    }

    /// Orders macros and calls as they would stand in the text if every call were expanded.
    fn rank(&self, id: Id) -> [Id; 2] {
        [self.index.written(id), id]
    }

    /// Whether the macro `definition` stands above `call`, and its scope has not ended there.
    fn is_in_textual_scope(&self, definition: Id, call: Id) -> bool {
        let mut around = self.index.outwards(self.index[definition].module);
        let scope = around.find(|module| !self.macro_use_modules.contains(module));
        self.index[definition].unit == self.index[call].unit
            && self.rank(definition) < self.rank(call)
            && self.index.contains(scope.unwrap_or(Id::ROOT), self.index[call].module)
    }

    /// The pieces from which a macro made `item`.
    pub(super) fn pieces_of(&mut self, tokens: &Tokens, item: &Item, place: Place) -> Vec<Id> {
        let mut pieces = Vec::new();
        if place.is_made
            && let Some(&piece) = self.pieces_by_keyword.get(&tokens.range(item.keyword).start)
        {
            // In `fn f() $body fn g() {}`, the two functions looked like one piece. That piece
            // holds more than this item, so it loses its range and cannot be cut.
            let item_end = tokens.range(item.last).end;
            self.index.nodes[piece].range.take_if(|range| range.end != item_end);
            pieces.push(piece);
        }
        pieces.extend(place.entry);
        pieces
    }

    fn add_pieces(&mut self, parent: Id, pieces: Vec<Piece>) {
        for Piece { range, keyword, inside } in pieces {
            let id = self.add_piece(parent, range);
            if let Some(keyword) = keyword {
                self.pieces_by_keyword.insert(keyword, id);
            }
            self.add_pieces(id, inside);
        }
    }

    fn add_piece(&mut self, parent: Id, range: Range<usize>) -> Id {
        let start = range.start;
        let unit = self.program.unit_at(start).unwrap_or_default();
        let node = Node { kind: Kind::Piece, unit, parent, range: Some(range), ..Node::default() };
        let id = self.index.add(node);
        self.index.pieces.insert(start, id);
        id
    }

    /// The piece for an entry of a call's list, if the entry is written out between the call's
    /// brackets. Its parent is the root, since one entry in a macro's body serves many calls.
    fn entry_piece(&mut self, arguments: &Group, entry: &[TokenTree]) -> Option<Id> {
        let brackets = arguments.span().byte_range();
        let start = entry.first()?.span().byte_range().start;
        let end = entry.last()?.span().byte_range().end;
        let is_inside = brackets.start < start && end < brackets.end;
        if !is_inside || self.program.source.text.get(start..end)?.contains('$') {
            return None;
        }
        let known = self.index.pieces.get(&start).copied();
        Some(known.unwrap_or_else(|| self.add_piece(Id::ROOT, start..end)))
    }
}
