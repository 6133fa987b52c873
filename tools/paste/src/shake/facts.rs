//! Facts that follow from one another, each worked out once.

use std::collections::VecDeque;

pub type Fact = usize;

struct Rule {
    missing: usize,
    /// The condition whose cause is handed on.
    first: Fact,
    result: Fact,
}

/// Each fact that holds has a `Cause`.
pub struct Facts<Cause> {
    causes: Vec<Option<Cause>>,
    /// For each fact that does not hold yet, the rules that wait for it.
    waiting: Vec<Vec<usize>>,
    rules: Vec<Rule>,
    news: VecDeque<Fact>,
}

impl<Cause: Clone> Facts<Cause> {
    pub fn new(count: usize) -> Facts<Cause> {
        let (causes, waiting) = (vec![None; count], vec![Vec::new(); count]);
        Facts { causes, waiting, rules: Vec::new(), news: VecDeque::new() }
    }

    pub fn add(&mut self) -> Fact {
        self.causes.push(None);
        self.waiting.push(Vec::new());
        self.causes.len() - 1
    }

    pub fn cause(&self, fact: Fact) -> Option<&Cause> {
        self.causes[fact].as_ref()
    }

    pub fn set(&mut self, fact: Fact, cause: &Cause) {
        if self.causes[fact].is_none() {
            self.causes[fact] = Some(cause.clone());
            self.news.push_back(fact);
        }
    }

    /// Sets `result` once all of `conditions` hold, with the cause of the first.
    pub fn when(&mut self, conditions: &[Fact], result: Fact) {
        let mut rule = Rule { missing: 0, first: conditions[0], result };
        for &condition in conditions.iter().filter(|&&fact| self.causes[fact].is_none()) {
            self.waiting[condition].push(self.rules.len());
            rule.missing += 1;
        }
        self.rules.push(rule);
        self.try_rule(self.rules.len() - 1);
    }

    /// A fact that holds once any of `conditions` does.
    pub fn any(&mut self, conditions: &[Fact]) -> Fact {
        if let [only] = conditions {
            return *only;
        }
        let result = self.add();
        conditions.iter().for_each(|&condition| self.when(&[condition], result));
        result
    }

    /// The oldest fact that has come to hold and has not been handed out, with its cause.
    pub fn next(&mut self) -> Option<(Fact, Cause)> {
        let fact = self.news.pop_front()?;
        for rule in std::mem::take(&mut self.waiting[fact]) {
            self.rules[rule].missing -= 1;
            self.try_rule(rule);
        }
        Some((fact, self.causes[fact].clone()?))
    }

    fn try_rule(&mut self, rule: usize) {
        let Rule { missing, first, result } = self.rules[rule];
        if let Some(cause) = self.causes[first].clone().filter(|_| missing == 0) {
            self.set(result, &cause);
        }
    }
}
