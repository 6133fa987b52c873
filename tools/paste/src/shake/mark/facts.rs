//! Facts that follow from one another, each worked out once.
//!
//! Marking states rules such as "this method stays when its type stays and its name is called". The
//! facts of a rule may come to hold in any order, before or after the rule is stated.

use crate::shake::index::{Id, Index, PerNode};
use proc_macro2::Span;
use std::collections::{BTreeSet, VecDeque};
use std::mem;

/// The place in the solution from which a chain of uses leads to a fact.
pub type Cause = Span;

/// A node's id is the fact that the node stays in the paste. The ids after the last node come from
/// [`Facts::add`], and only their maker knows what they mean.
pub type Fact = Id;

#[derive(Clone, Default)]
struct State {
    /// A fact holds once it has a cause.
    cause: Option<Cause>,
    /// The positions in [`Facts::rules`] of the rules that wait for this fact.
    waiting_rules: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Rule {
    /// How many of the conditions are still waited for.
    missing: usize,
    /// The first condition. The result gets its cause.
    first: Fact,
    result: Fact,
}

pub struct Facts {
    states: PerNode<State>,
    rules: Vec<Rule>,
    /// The facts that have come to hold, and whose waiting rules do not know it yet.
    news: VecDeque<(Fact, Cause)>,
}

impl Facts {
    pub fn new(index: &Index) -> Facts {
        Facts { states: index.per_node(State::default()), rules: Vec::new(), news: VecDeque::new() }
    }

    /// A new fact, which does not hold yet.
    pub fn add(&mut self) -> Fact {
        self.states.push(State::default())
    }

    /// A fact that holds once any of `nodes` stays.
    pub fn any_stays(&mut self, nodes: &BTreeSet<Id>) -> Fact {
        let result = self.add();
        for &id in nodes {
            self.when(&[id], result);
        }
        result
    }

    /// Makes `fact` hold. If it holds already, it keeps its first cause.
    pub fn set(&mut self, fact: Fact, cause: Cause) {
        let state = &mut self.states[fact];
        if state.cause.is_none() {
            state.cause = Some(cause);
            self.news.push_back((fact, cause));
        }
    }

    /// States the rule that `result` holds once all of `conditions` do. There must be at least one.
    pub fn when(&mut self, conditions: &[Fact], result: Fact) {
        let position = self.rules.len();
        let mut rule = Rule { missing: 0, first: conditions[0], result };
        for &condition in conditions {
            let state = &mut self.states[condition];
            if state.cause.is_none() {
                state.waiting_rules.push(position);
                rule.missing += 1;
            }
        }
        self.rules.push(rule);
        self.apply_if_ready(rule);
    }

    /// Applies the rules, and returns the next fact that has come to hold. Each is returned once.
    pub fn next(&mut self) -> Option<(Fact, Cause)> {
        let (fact, cause) = self.news.pop_front()?;
        for position in mem::take(&mut self.states[fact].waiting_rules) {
            self.rules[position].missing -= 1;
            self.apply_if_ready(self.rules[position]);
        }
        Some((fact, cause))
    }

    pub fn stays(&self, id: Id) -> bool {
        self.states[id].cause.is_some()
    }

    /// The byte of the solution from which a chain of uses leads to the node `id`, if that stays.
    pub fn kept_by(&self, id: Id) -> Option<usize> {
        Some(self.states[id].cause?.byte_range().start)
    }

    fn apply_if_ready(&mut self, rule: Rule) {
        if rule.missing == 0
            && let Some(cause) = self.states[rule.first].cause
        {
            self.set(rule.result, cause);
        }
    }
}
