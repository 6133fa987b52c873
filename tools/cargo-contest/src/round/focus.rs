//! Deciding which problem is the current one.
//!
//! It is the problem that was saved last. But git and "save all" may change several at once, and
//! that says nothing about which one the user is working on.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// Changes that follow each other this closely are taken to be made at once.
const GAP: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Focus {
    pub current: Option<String>,
    burst: Option<Burst>,
}

/// Changes that were made at once.
struct Burst {
    current_before: Option<String>,
    saved: BTreeSet<String>,
    last_at: Instant,
}

impl Focus {
    pub fn note_saves(&mut self, saved: &BTreeSet<String>, now: Instant) {
        self.burst.take_if(|burst| now - burst.last_at > GAP);
        let burst = self.burst.get_or_insert_with(|| Burst {
            current_before: self.current.clone(),
            saved: BTreeSet::new(),
            last_at: now,
        });
        burst.last_at = now;
        burst.saved.extend(saved.iter().cloned());
        let only_saved = if burst.saved.len() == 1 { burst.saved.first() } else { None };
        self.current = only_saved.or(burst.current_before.as_ref()).cloned();
    }

    /// Whether the changes of this moment have touched several problems.
    pub fn is_undecided(&self, now: Instant) -> bool {
        self.burst.as_ref().is_some_and(|it| now - it.last_at <= GAP && it.saved.len() > 1)
    }

    /// Makes the current problem final, once the user has been shown its result.
    pub fn settle(&mut self) {
        self.burst = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The current problem after each step, which is a time in ms and the files that change.
    fn currents(steps: &[(u64, &str)]) -> String {
        let (mut focus, start) = (Focus::default(), Instant::now());
        let step = |&(time, files): &(u64, &str)| {
            let saved = files.split(' ').filter(|it| *it != "lib").map(str::to_owned).collect();
            focus.note_saves(&saved, start + Duration::from_millis(time));
            focus.current.clone().unwrap_or("-".into())
        };
        steps.iter().map(step).collect()
    }

    #[test]
    fn only_a_save_of_one_problem_makes_it_current() {
        assert_eq!(currents(&[(0, "a"), (1000, "b"), (1100, "b"), (2000, "lib")]), "abbb");
        assert_eq!(currents(&[(0, "a"), (1000, "b c"), (2000, "a b"), (3000, "b lib")]), "aaab");
        assert_eq!(currents(&[(0, "a b"), (1000, "b")]), "-b");
    }

    #[test]
    fn a_program_that_writes_one_file_after_another_changes_nothing() {
        assert_eq!(currents(&[(0, "a"), (1000, "b"), (1200, "c"), (1400, "d")]), "abaa");
    }
}
