//! Facts that follow from one another, each worked out once.
//!
//! Marking states rules such as "this method stays when its type stays and its name is called". The
//! facts of a rule may come to hold in any order, before or after the rule is stated.

use crate::shake::index::{Id, Index, PerNode};
use proc_macro2::Span;
use std::collections::VecDeque;
use std::mem;

/// The place in the solution from which a chain of uses leads to a fact.
pub type Cause = Span;

#[derive(Clone, Copy)]
pub enum Fact {
    /// The node stays in the paste.
    Stays(Id),
    /// A fact from [`Facts::add`], which only its maker knows the meaning of.
    Other(usize),
}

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
    of_nodes: PerNode<State>,
    others: Vec<State>,
    rules: Vec<Rule>,
    /// The facts that have come to hold, and whose waiting rules do not know it yet.
    news: VecDeque<(Fact, Cause)>,
}

impl Facts {
    pub fn new(index: &Index) -> Facts {
        let of_nodes = index.per_node(State::default());
        Facts { of_nodes, others: Vec::new(), rules: Vec::new(), news: VecDeque::new() }
    }

    /// A new fact, which does not hold yet.
    pub fn add(&mut self) -> Fact {
        self.others.push(State::default());
        Fact::Other(self.others.len() - 1)
    }

    /// A fact that holds once any of `nodes` stays.
    pub fn any_stays(&mut self, nodes: &[Id]) -> Fact {
        if let [only] = nodes {
            return Fact::Stays(*only);
        }
        let result = self.add();
        for &id in nodes {
            self.when(&[Fact::Stays(id)], result);
        }
        result
    }

    /// Makes `fact` hold. If it holds already, it keeps its first cause.
    pub fn set(&mut self, fact: Fact, cause: Cause) {
        let state = self.state(fact);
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
            let state = self.state(condition);
            if state.cause.is_none() {
                state.waiting_rules.push(position);
                rule.missing += 1;
            }
        }
        self.rules.push(rule);
        self.apply_if_ready(rule);
    }

    /// Applies the rules, and returns the next node that has come to stay. Each is returned once.
    pub fn next_kept(&mut self) -> Option<(Id, Cause)> {
        loop {
            let (fact, cause) = self.news.pop_front()?;
            for position in mem::take(&mut self.state(fact).waiting_rules) {
                self.rules[position].missing -= 1;
                self.apply_if_ready(self.rules[position]);
            }
            if let Fact::Stays(id) = fact {
                return Some((id, cause));
            }
        }
    }

    /// The cause of each node that stays.
    pub fn causes(&self) -> PerNode<Option<Cause>> {
        self.of_nodes.map(|state| state.cause)
    }

    fn state(&mut self, fact: Fact) -> &mut State {
        match fact {
            Fact::Stays(id) => &mut self.of_nodes[id],
            Fact::Other(position) => &mut self.others[position],
        }
    }

    fn apply_if_ready(&mut self, rule: Rule) {
        if rule.missing == 0
            && let Some(cause) = self.state(rule.first).cause
        {
            self.set(rule.result, cause);
        }
    }
}
