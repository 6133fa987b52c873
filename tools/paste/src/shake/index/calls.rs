//! Making nodes of the items that macro calls stand for.

use super::read::{Place, Reader};
use super::{Id, Index, Kind, Node};
use crate::shake::expand::{Output, Rule};
use crate::shake::items::{Item, opened, split};
use crate::shake::pieces::{self, Piece};
use crate::text::tokens::{Tokens, words};
use proc_macro2::{Group, TokenStream, TokenTree};
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

/// rustc's own limit.
const MAX_DEPTH: usize = 128;
/// Expansion stops after this many tokens, and as many more for each byte of the program.
const FUEL: (usize, usize) = (1 << 20, 4);

type Rules = LazyCell<Vec<Rule>, Box<dyn FnOnce() -> Vec<Rule>>>;

#[derive(Default)]
pub struct Expander {
    /// The modules under `#[macro_use]`.
    pub macro_uses: HashSet<Id>,
    rules: HashMap<Id, Rc<Rules>>,
    /// For each macro and call, its rank in the text once all is expanded.
    ranks: HashMap<Id, (Id, Id)>,
    written_calls: Vec<(Id, Group, Place)>,
    /// The rules whose pieces are known.
    split: HashSet<Id>,
    /// Pieces, by where their keyword starts.
    keywords: HashMap<usize, Id>,
    fuel: usize,
    depth: usize,
}

impl Expander {
    pub fn new(bytes: usize) -> Expander {
        Expander { fuel: FUEL.0 + FUEL.1 * bytes, ..Expander::default() }
    }
}

impl Reader<'_> {
    pub fn define(&mut self, id: Id, body: TokenStream, place: Place) {
        let tokens = Tokens::new(body);
        for at in Rule::places(&tokens) {
            let Node { unit, module, .. } = self.index[id];
            let range = || tokens.range(at.start).start..tokens.range(at.end - 1).end;
            self.index.add(Node {
                kind: Kind::Rule,
                range: place.made_by.is_none().then(range),
                tokens: tokens.stream(at.start + 3..at.start + 4),
                ..Node { unit, parent: id, module, ..Node::default() }
            });
        }
        self.expander.ranks.insert(id, (place.made_by.unwrap_or(id), id));
        self.expander.rules.insert(id, Rc::new(Rules::new(Box::new(move || Rule::all(&tokens)))));
    }

    /// A written call waits until every written macro is known.
    pub fn call(&mut self, id: Id, arguments: Group, place: Place) {
        self.expander.ranks.insert(id, (place.made_by.unwrap_or(id), id));
        match place.made_by {
            None => self.expander.written_calls.push((id, arguments, place)),
            Some(_) => self.expand(id, &arguments, place),
        }
    }

    pub fn expand_written_calls(&mut self) {
        for (id, arguments, place) in std::mem::take(&mut self.expander.written_calls) {
            self.expand(id, &arguments, Place { made_by: Some(id), ..place });
        }
    }

    /// The pieces of which `item` is made.
    pub fn pieces_of(&mut self, tokens: &Tokens, item: &Item, place: Place) -> Vec<Id> {
        let keyword = place.made_by.map(|_| tokens.range(item.keyword).start);
        let own = keyword.and_then(|keyword| self.expander.keywords.get(&keyword)).copied();
        if let Some(piece) = own.map(|id| &mut self.index.nodes[id]) {
            // A variable has ended the item early, so the piece holds more than this.
            piece.range.take_if(|range| range.end != tokens.range(item.last).end);
        }
        own.into_iter().chain(place.entry).collect()
    }

    fn expand(&mut self, id: Id, arguments: &Group, mut place: Place) {
        let (macros, is_textual) = self.candidates(id);
        place.is_conditional |= macros.len() > 1;
        let mut rules = Vec::new();
        let mut is_understood = self.expander.depth < MAX_DEPTH;
        self.expander.depth += 1;
        for &each in &macros {
            let inside = Place { parent: id, ..place };
            is_understood = is_understood
                && self
                    .expand_with(each, macros.len() == 1, arguments, inside, &mut rules)
                    .is_some();
        }
        self.expander.depth -= 1;
        if rules.is_empty() && place.owner.is_none() {
            self.bind_arguments(id, arguments);
        }
        if let Kind::Call(call) = &mut self.index.nodes[id].kind {
            (call.macros, call.is_textual) = (macros, is_textual);
            call.rules = if is_understood { rules } else { Vec::new() };
        }
    }

    /// Adds the rule of `id` that matches, if one does, to `matched`. `None` if it makes no items.
    fn expand_with(
        &mut self,
        id: Id,
        is_only: bool,
        arguments: &Group,
        place: Place,
        matched: &mut Vec<Id>,
    ) -> Option<()> {
        let (rules, tokens) = (self.expander.rules[&id].clone(), Tokens::new(arguments.stream()));
        let bind = |(number, rule): (usize, &Rule)| Some((number, rule.bind(&tokens)?));
        let Some((number, bindings)) = rules.iter().enumerate().find_map(bind) else {
            return Some(());
        };
        let rule = self.index[id].children[number];
        matched.push(rule);
        if self.index[rule].range.is_some() && self.expander.split.insert(rule) {
            self.add_pieces(rule, pieces::of(&rules[number]));
        }
        // With fewer entries, the call might match an earlier rule, or that of another candidate.
        let text = &self.program.source.text[arguments.span().byte_range()];
        let is_cuttable = number == 0 && is_only && !text.contains("$(");
        let outputs = rules[number].expand(&bindings, &mut self.expander.fuel)?;
        whole_items(outputs).into_iter().try_for_each(|Output { code, entry }| {
            let entry =
                entry.filter(|_| is_cuttable).and_then(|it| self.entry_piece(arguments, &it));
            self.items(code, Place { entry, ..place })
        })
    }

    /// A macro from outside the paste may define any word that it is given.
    fn bind_arguments(&mut self, call: Id, arguments: &Group) {
        self.index.nodes[call].is_conditional = true;
        let tokens = Tokens::new(arguments.stream());
        let statics = (0..tokens.len()).filter(|&at| tokens.follows_word(at, "static"));
        let names = match self.index[call].name.as_str() {
            "thread_local!" => statics.filter_map(|at| tokens.word(at)).collect(),
            _ => words(arguments.stream()),
        };
        names.into_iter().for_each(|name| self.index.bind(name, call));
    }

    /// The macros that the call may mean, and whether the order of the text settles it. If not,
    /// they are found by name, which is checked once paths can be resolved.
    fn candidates(&self, id: Id) -> (Vec<Id>, bool) {
        let (index, ranks) = (&self.index, &self.expander.ranks);
        let Kind::Call(call) = &index[id].kind else { return Default::default() };
        let mut named =
            Vec::from_iter(call.path.last().into_iter().flat_map(|it| index.macros(it)));
        let is_in_scope = |each: &Id| {
            let mut scopes = index.outwards(index[*each].module);
            let scope = scopes.find(|scope| !self.expander.macro_uses.contains(scope));
            ranks[each] < ranks[&id] && index.contains(scope.unwrap_or_default(), index[id].module)
        };
        let is_own = |each: &Id| index[*each].unit == index[id].unit;
        let mut above = Vec::from_iter(named.iter().copied().filter(is_own).filter(is_in_scope));
        above.sort_by_key(|each| ranks[each]);
        if call.path.len() == 1
            && let Some(last) = above.iter().rposition(|&each| !index[each].is_conditional)
        {
            return (above.split_off(last), true);
        }
        let is_on_path =
            |each: &Id| call.path.contains(&index[index.unit_roots[index[*each].unit]].name);
        if named.iter().any(is_on_path) {
            named.retain(is_on_path);
        }
        (named, false)
    }

    fn add_pieces(&mut self, parent: Id, pieces: Vec<Piece>) {
        for Piece { range, keyword, inside } in pieces {
            let id = self.add_piece(parent, range);
            self.expander.keywords.extend(keyword.map(|keyword| (keyword, id)));
            self.add_pieces(id, inside);
        }
    }

    fn add_piece(&mut self, parent: Id, range: Range<usize>) -> Id {
        let unit = self.program.places.partition_point(|place| place.end <= range.start);
        let start = range.start;
        let node = Node { kind: Kind::Piece, unit, parent, range: Some(range), ..Node::default() };
        let id = self.index.add(node);
        self.index.pieces.insert(start, id);
        id
    }

    /// The piece for an entry of a call's list, if it is written out between the call's brackets.
    fn entry_piece(&mut self, arguments: &Group, entry: &[TokenTree]) -> Option<Id> {
        let (text, call) = (&self.program.source.text, arguments.span().byte_range());
        let range = entry.first()?.span().byte_range().start..entry.last()?.span().byte_range().end;
        let is_inside = call.start < range.start && range.end < call.end;
        if !is_inside || text.get(range.clone())?.contains('$') {
            return None;
        }
        let known = self.index.pieces.get(&range.start).copied();
        known.or_else(|| Some(self.add_piece(Index::ROOT, range)))
    }
}

/// Joins the outputs, unless each of them is whole items.
fn whole_items(outputs: Vec<Output>) -> Vec<Output> {
    let is_whole = |it: &Output| it.entry.is_some() && split(&opened(it.code.clone())).is_some();
    if outputs.iter().all(is_whole) {
        return outputs;
    }
    vec![Output { code: outputs.into_iter().map(|output| output.code).collect(), entry: None }]
}
